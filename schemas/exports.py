"""One line of `spades export`. `services.replays.export_lines` reads what is inside its objects."""

from typing import Any

from marshmallow.validate import Length, Regexp

from schemas.base import Json, Strict, Value, refusal
from schemas.cuts import Cut
from schemas.fields import Choice, Items, Object, Text, Whole
from schemas.games import GAME_ID
from schemas.words import BySeat

EXPORT_FORMAT = "spades-export"
EXPORT_VERSION = 3

_LONGEST_LOG = 100_000


class _Entry(Value[str]):
    """Text taken exactly as it is."""

    def read(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        raise refusal("text", value)


class _AnyObject(Value[Json]):
    def read(self, value: Any) -> Json:
        if isinstance(value, dict):
            return value
        raise refusal("an object", value)


class _Review(Strict):
    request = _AnyObject(required=True)
    parts = Items(_AnyObject(), _LONGEST_LOG, required=True, validate=Length(min=1))


class ExportedGame(Strict):
    format = Choice([EXPORT_FORMAT], required=True)
    format_version = Whole(1, EXPORT_VERSION, required=True)
    id = Text(100, required=True, validate=Regexp(GAME_ID, error="Must be at most 64 letters, digits, - and _."))
    access = _AnyObject(required=True)
    run = _AnyObject()
    app_data = _AnyObject(load_default=dict)
    cuts = BySeat(Cut())
    review = Object(_Review)
    log = Items(_Entry(), _LONGEST_LOG, required=True, validate=Length(min=1))

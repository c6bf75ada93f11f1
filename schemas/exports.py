"""One line of `spades export`."""

from typing import Any

from marshmallow.validate import Length, Regexp

from schemas.base import Strict, Value, refusal
from schemas.fields import Choice, Items, Object, Text, Whole
from schemas.games import GAME_ID

EXPORT_FORMAT = "spades-export"
EXPORT_VERSION = 1

_LONGEST_LOG = 100_000


class _Entry(Value[str]):
    """Text taken exactly as it is."""

    def read(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        raise refusal("text", value)


class _Access(Strict):
    secret = Text(100, required=True)
    tokens = Items(Text(100, allow_none=True), 4, required=True, validate=Length(equal=4))
    invites = Items(Text(100, allow_none=True), 4, required=True, validate=Length(equal=4))


class ExportedGame(Strict):
    format = Choice([EXPORT_FORMAT], required=True)
    format_version = Whole(EXPORT_VERSION, EXPORT_VERSION, required=True)
    id = Text(100, required=True, validate=Regexp(GAME_ID, error="Must be at most 64 letters, digits, - and _."))
    access = Object(_Access, required=True)
    log = Items(_Entry(), _LONGEST_LOG, required=True, validate=Length(min=1))

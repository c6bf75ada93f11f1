"""One line of `spades export`."""

from typing import Any

import orjson
from marshmallow import ValidationError, post_load
from marshmallow.validate import Length, Regexp

from engine.hosted.app_data import NO_APP_DATA, AppData, Seating
from engine.hosted.game import Access, Game
from schemas.base import Json, Strict, Value, refusal
from schemas.fields import Choice, Items, Object, Text, Whole
from schemas.games import GAME_ID

EXPORT_FORMAT = "spades-export"
EXPORT_VERSION = 1  # of a line that needs nothing later, so that the release before can import it
_LATEST_VERSION = 2
_ACCESS_IN_VERSION_1 = ("secret", "tokens", "invites")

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


class _Access(Strict):
    secret = Text(100, required=True)
    tokens = Items(Text(100, allow_none=True), 4, required=True, validate=Length(equal=4))
    invites = Items(Text(100, allow_none=True), 4, required=True, validate=Length(equal=4))
    revoked = Items(Whole(0), 4, validate=Length(equal=4))
    used = Items(Whole(0, 3), 4)
    kept = Items(Whole(0, 3), 4)
    earlier = Text(100, validate=Regexp(GAME_ID))
    later = Text(100, validate=Regexp(GAME_ID))

    @post_load
    def _build(self, data: Json, **_options: Any) -> Access:
        fields: Json = {name: tuple(value) if isinstance(value, list) else value for name, value in data.items()}
        return Access(**fields)


class _Seating(Strict):
    seat = Whole(0, 3, required=True)
    seq = Whole(0, required=True)
    player = _Entry(required=True, allow_none=True)


class _AppData(Strict):
    seatings = Items(Object(_Seating), _LONGEST_LOG, required=True)
    metadata = _Entry(required=True)

    @post_load
    def _build(self, data: Json, **_options: Any) -> AppData:
        try:
            _AnyObject().read(orjson.loads(data["metadata"]))
        except ValueError:
            raise ValidationError("Must be the text of a JSON object.", "metadata") from None
        return AppData(tuple(Seating(**seating) for seating in data["seatings"]), data["metadata"])


class _Review(Strict):
    request = _AnyObject(required=True)
    parts = Items(_AnyObject(), _LONGEST_LOG, required=True, validate=Length(min=1))


class ExportedGame(Strict):
    format = Choice([EXPORT_FORMAT], required=True)
    format_version = Whole(EXPORT_VERSION, _LATEST_VERSION, required=True)
    id = Text(100, required=True, validate=Regexp(GAME_ID, error="Must be at most 64 letters, digits, - and _."))
    access = Object(_Access, required=True)
    app_data = Object(_AppData, load_default=NO_APP_DATA)
    review = Object(_Review)
    log = Items(_Entry(), _LONGEST_LOG, required=True, validate=Length(min=1))


_ACCESS, _APP_DATA = _Access(), _AppData()


def export_json(game: Game, log: list[str], review: Json | None = None) -> Json:
    access = _access_json(game.access)
    later = ({"app_data": _app_data_json(game.app_data)} if game.setup.app else {}) | (
        {"review": review} if review else {}
    )
    version = _LATEST_VERSION if later or len(access) > len(_ACCESS_IN_VERSION_1) else EXPORT_VERSION
    return {"format": EXPORT_FORMAT, "format_version": version, "id": game.id, "access": access, **later, "log": log}


def is_exportable(game: Game) -> bool:
    """Whether what a game keeps outside its log is in a shape that could be imported again."""
    try:
        _ACCESS.load(_access_json(game.access))
        _APP_DATA.load(_app_data_json(game.app_data))
    except ValidationError:
        return False
    return True


def _access_json(access: Access) -> Json:
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in access._asdict().items()
        if name in _ACCESS_IN_VERSION_1 or value != Access._field_defaults[name]
    }


def _app_data_json(data: AppData) -> Json:
    return {"seatings": [seating._asdict() for seating in data.seatings], "metadata": data.metadata}

"""A game as one line of an export, and back. docs/formats.md gives the fields."""

from contextlib import suppress
from typing import Any

import orjson
from marshmallow import ValidationError

from engine.hosted.app_data import AppData
from engine.hosted.fair_deals import CUT
from engine.hosted.game import Access, Game
from engine.hosted.runs import Run
from schemas.base import Json, faults
from schemas.cuts import cuts_json
from schemas.exports import EXPORT_FORMAT, EXPORT_VERSION, ExportedGame
from store.codec import in_current_format
from store.fields import check, dumps, read
from store.old_formats import OLD_VERSIONS, upgrade_access

_READER = ExportedGame()


class BadExport(ValueError):
    """A line that cannot be imported, or stored games that could not be exported."""


def export_json(game: Game, log: list[str], review: Json | None = None) -> Json:
    line: Json = {"format": EXPORT_FORMAT, "format_version": EXPORT_VERSION, "id": game.id}
    line["access"] = _plain(game.access)
    if game.run:
        line["run"] = _plain(game.run)
    if game.setup.app:
        line["app_data"] = _plain(game.app_data)
    if any(game.cuts):
        line["cuts"] = cuts_json(game.cuts)
    if review:
        line["review"] = review
    return line | {"log": in_current_format(log)}


def parse_line(line: bytes | str) -> Any:
    try:
        text = line.decode() if isinstance(line, bytes) else line
        return orjson.loads(text.removeprefix("\ufeff"))
    except ValueError as error:
        raise BadExport(f"Not a whole line of JSON in UTF-8: {error}.") from None


def read_game(parsed: Any) -> Json:
    """The line's fields in the current format, whichever it was written in, with an Access, AppData and Run."""
    try:
        line: Json = _READER.load(parsed)
        access = upgrade_access(line["access"]) if line["format_version"] in OLD_VERSIONS else line["access"]
        built: Json = {"access": _read_access(access), "app_data": _read_app_data(line["app_data"])}
        built["run"] = _read_run(line.get("run")) if built["access"].run else None
    except ValidationError as error:
        path, message = next(faults(error.messages))
        raise BadExport(f"Not an exported game. {f'{path}: ' if path else ''}{message}") from None
    except ValueError as error:
        raise BadExport(f"Not an exported game. {error}") from None
    return line | built | {"log": in_current_format(line["log"])}


def is_exportable(game: Game) -> bool:
    """Whether what a game keeps outside its log is in a shape that could be imported again."""
    try:
        _read_access(_plain(game.access))
        _read_app_data(_plain(game.app_data))
        if game.access.run:
            _read_run(_plain(game.run))
    except ValueError:
        return False
    return len(game.cuts) == 4 and all(cut is None or CUT.fullmatch(str(cut)) for cut in game.cuts)


def _plain(value: object) -> Any:
    return orjson.loads(dumps(value))


def _read_access(stored: Json) -> Access:
    check(Access, stored, "access")
    return read(Access, stored)


def _read_run(stored: Any) -> Run:
    check(Run, stored, "run")
    if (run := read(Run, stored)).revision < 1:
        raise ValueError("run.revision: Must be at least 1.")
    return run


def _read_app_data(stored: Json) -> AppData:
    check(AppData, stored, "app_data")
    data = read(AppData, stored)
    if any(seating.seat not in range(4) for seating in data.seatings):
        raise ValueError("app_data.seatings: A seat must be from 0 to 3.")
    with suppress(ValueError):
        if isinstance(orjson.loads(data.metadata), dict):
            return data
    raise ValueError("app_data.metadata: Must be the text of a JSON object.")

"""Every stored game to and from JSON Lines, one game in memory at a time. docs/formats.md gives the format."""

from collections.abc import Iterator
from typing import Any

import orjson
from marshmallow import ValidationError

from engine.hosted.game import Access, Game, new_game
from schemas.base import faults
from schemas.exports import EXPORT_FORMAT, EXPORT_VERSION, ExportedGame
from services.hosting.drafts import Draft, save
from services.replays.audit import audit
from services.runtime.wiring import Services
from store.codec import decode_records, decode_setup
from store.errors import DamagedGame

_READER = ExportedGame()
_IDS_NAMED = 10


class BadExport(ValueError):
    """A line that cannot be imported, or stored games that could not be exported."""


def export_games(services: Services) -> Iterator[bytes]:
    """One line for each game. A damaged game does not keep the others out: BadExport is raised after them."""
    damaged: list[str] = []
    count = 0
    for game_id in services.games.ids():
        try:
            game = services.games.load(game_id)
            if game:
                yield _line(game, services.games.raw_log(game))
        except DamagedGame:
            damaged, count = [*damaged, game_id][:_IDS_NAMED], count + 1
    if damaged:
        raise BadExport(f"Unreadable games were left out, {count} in all, among them {', '.join(damaged)}.")


def _line(game: Game, log: list[str]) -> bytes:
    if len(log) != game.version + 1:
        raise DamagedGame(f"The log of game {game.id} is incomplete.")
    decode_records(log[1:], 1, decode_setup(log[0]))  # a line that could not be imported is no backup
    head = {"format": EXPORT_FORMAT, "format_version": EXPORT_VERSION, "id": game.id}
    return orjson.dumps(head | {"access": game.access._asdict(), "log": log}, option=orjson.OPT_APPEND_NEWLINE)


def import_game(services: Services, line: bytes | str) -> bool:
    """Whether anything was stored. A stored game is only ever extended, and only by a later copy of itself."""
    exported = _read(line)
    game_id, log, access = exported["id"], exported["log"], exported["access"]
    try:
        setup = decode_setup(log[0])
        blank = new_game(game_id, setup, Access(access["secret"], tuple(access["tokens"]), tuple(access["invites"])))
        records = decode_records(log[1:], 1, setup)
        game = audit(blank, records)
        while True:
            stored = services.games.load(game_id)
            if stored and not _is_same_game(stored, services.games.raw_log(stored), game, log):
                raise BadExport(f"Game {game_id}: a different game, or another course of it, is stored under this id.")
            if stored and stored.version >= game.version:
                return False
            draft = Draft(stored or blank)
            draft.game, draft.records = game, records[draft.before.version :]
            if save(services, draft):
                return True
    except DamagedGame as error:
        raise BadExport(f"Game {game_id}: {error}") from None


def _is_same_game(stored: Game, stored_log: list[str], game: Game, log: list[str]) -> bool:
    shared = min(len(stored_log), len(log))
    return stored.access.secret == game.access.secret and stored_log[:shared] == log[:shared]


def _read(line: bytes | str) -> Any:
    try:
        text = line.decode() if isinstance(line, bytes) else line
        return _READER.load(orjson.loads(text.removeprefix("\ufeff")))
    except ValidationError as error:
        path, message = next(faults(error.messages))
        raise BadExport(f"Not an exported game. {f'{path}: ' if path else ''}{message}") from None
    except ValueError as error:
        raise BadExport(f"Not a whole line of JSON in UTF-8: {error}.") from None

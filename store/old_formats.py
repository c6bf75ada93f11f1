"""Reads format versions 1 and 2, which earlier releases wrote, by rewriting their JSON in the shape of today's.

The entries of a log after its setup are the same in every version.
"""

from collections.abc import Iterable
from functools import reduce
from typing import Any

from engine.hosted.game import Game, evolve, new_game
from engine.hosted.records import Record

OLD_VERSIONS = (1, 2)

_Fields = dict[str, Any]

# Those formats stored these as arrays, in this order.
_OCCUPANT = ("kind", "name", "level", "away")
_START = ("scores", "bags", "hand_number", "deal", "moves")
_SETUP = ("created", "rules", "seats", "dealer", "level", "seed", "turn_seconds", "hints", "public")
_ACCESS = ("secret", "tokens", "invites")
_HAND = ("scores", "bags", "hand_number", "dealer", "deal", "bids", "plays")
_HAND_SINCE_2 = ("blind", "looked", "passes")
_PROGRESS = ("status", "version", "updated", "since", "timeouts", "undo_points")
_SEATING = ("seat", "seq", "player")


def _named(names: tuple[str, ...], values: list[Any]) -> _Fields:
    return dict(zip(names, values, strict=True))


def _seats(seats: list[Any]) -> list[_Fields]:
    return [_named(_OCCUPANT, seat) for seat in seats]


def upgrade_setup(setup: _Fields) -> _Fields:
    start = {"start": _named(_START, setup["start"])} if "start" in setup else {}
    return setup | {"seats": _seats(setup["seats"])} | start


def upgrade_access(access: _Fields) -> _Fields:
    """From a snapshot or an export."""
    upgraded = {name: field for name, field in access.items() if name not in ("earlier", "later")}
    upgraded["linked"] = True
    if links := [access[name] for name in ("earlier", "later") if access.get(name)]:
        upgraded["links"] = links
    if previous_id := str(access.get("secret")).partition(".")[2]:  # a rematch's secret ended with it
        upgraded["previous_id"] = previous_id
    return upgraded | {"keeps_invited": True} if "kept" in access else upgraded


def upgrade_app_data(app_data: list[Any]) -> _Fields:
    seatings, metadata = app_data
    return {"seatings": [_named(_SEATING, seating) for seating in seatings], "metadata": metadata}


def upgrade_snapshot(version: int, parts: list[Any]) -> _Fields:
    """`parts` follow the revision and the version. Version 2 ends with an object of all that it added."""
    setup, access, seats, hand, progress, history, rematch_id = parts[:7]
    added: _Fields = parts[7] if version == 2 else {"setup": {}, "hand": [[], [], ""]}
    game = {
        "setup": upgrade_setup(_named(_SETUP, setup) | added["setup"]),
        "access": upgrade_access(_named(_ACCESS, access) | added.get("access", {})),
        "hand": _named(_HAND, hand) | _named(_HAND_SINCE_2, added["hand"]),
        **_named(_PROGRESS, progress),
        "history": history,
        "rematch_id": rematch_id,
        **added.get("table", {}),
    }
    if seats is not None:
        game["seats"] = _seats(seats)
    if "app" in added:
        game["app_data"] = upgrade_app_data(added["app"])
    game.pop("has_voted", None)
    if "winner_by_resignation" in game:  # there were always two sides
        game["resigned"] = 1 - game.pop("winner_by_resignation")
    return game


def lacks_attendance(game: Game) -> bool:
    """An app's game needs it for its results, and only the log can supply it to an old snapshot."""
    return game.setup.app is not None and not game.attendance


def with_attendance(game: Game, records: Iterable[Record]) -> Game:
    return game._replace(attendance=reduce(evolve, records, new_game(game.id, game.setup, game.access)).attendance)

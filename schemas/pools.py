"""Rating pools: their names, and the options that a rated game may not have."""

import re
from typing import Any

from marshmallow import ValidationError

from engine.cards import SEATS
from schemas.base import Json
from schemas.fields import Text

RATED_TURN_SECONDS = 30

_LONGEST_NAME = 64
_USABLE_IN_A_PATH = re.compile(r"(?!\.\.?\Z)[^/]+")


class PoolName(Text):
    def __init__(self, **options: Any) -> None:
        doc = "A name that the app chooses, such as `ranked`. The game is rated there. Apps only."
        super().__init__(_LONGEST_NAME, **{"doc": doc} | options)

    def read(self, value: Any) -> str:
        name = super().read(value)
        if not _USABLE_IN_A_PATH.fullmatch(name):
            raise ValidationError("Must be usable in a URL's path: no /, and not . or ..")
        return name


def as_rated(game: Json) -> Json:
    """The options of a new game that has a pool.

    Hints, undo and a rematch are turned off and not refused, since generated clients send their defaults.
    """
    for name in ("seed", "position"):
        if game.get(name) is not None:
            raise ValidationError({name: ["Nobody may choose a rated game's cards. Leave out either it or `pool`."]})
    players = {seat: player for seat, player in game.get("players", {}).items() if player is not None}
    for seat, kind in enumerate(game["seats"]):
        if kind == "human" and seat not in players:
            raise ValidationError({f"players.{SEATS[seat]}": ["Required, since every person in a pool is rated."]})
        if list(players.values()).count(players.get(seat)) > 1:
            raise ValidationError({f"players.{SEATS[seat]}": ["A player may have only one seat in a rated game."]})
    clock = game["turn_seconds"] or RATED_TURN_SECONDS
    return game | {"hints": False, "undo": False, "rematch": False, "turn_seconds": clock}

"""How a game changes its players' ratings, by OpenSkill's Bradley-Terry model on a scale like Elo's."""

from collections.abc import Collection, Sequence
from math import log, sqrt
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from engine.sides import Sides

# A side's strength is the sum of its ratings, and its odds against another are e^(difference / ODDS_SCALE).
# So two partners who are each 400 points better than their opponents win ten games for each one that they lose.
ODDS_SCALE = 2 * 400 / log(10)
# From matches between the levels, as docs/ranked-play.md describes. Regular is set level with a new player.
CPU_RATINGS = {"casual": 1245.0, "regular": 1500.0, "sharp": 1819.0}

_DRIFT = 8.0  # how far a player's strength may move between two games, so that a rating never freezes
_LEAST_LOSS_FOR_QUITTING = 2.0  # so that it shows after rounding, however hopeless the game was


class Rating(NamedTuple):
    mean: float
    deviation: float

    @property
    def score(self) -> int:
        """What a leaderboard is ordered by. It follows from the whole numbers that the leaderboard shows."""
        return round(self.mean) - 2 * round(self.deviation)


NEW_PLAYER = Rating(1500.0, 200.0)


class Record(NamedTuple):
    """A player's figures in one pool."""

    rating: Rating = NEW_PLAYER
    games: int = 0
    wins: int = 0


class Ranked(NamedTuple):
    player: str
    pool: str
    rank: int  # equal scores share the better rank
    record: Record


class Change(NamedTuple):
    """What one game did to a player, in the whole numbers that are shown."""

    rating: int
    change: int


# By default the library shrinks deviations slowly, as suits games with many sides. `gamma` turns that off.
_MODEL = BradleyTerryFull(beta=ODDS_SCALE / sqrt(2), tau=_DRIFT, gamma=lambda *_: 1.0)


def cpu_rating(level: str) -> Rating:
    return Rating(CPU_RATINGS[level], 0.0)


def rate(before: Sequence[Rating], sides: Sides, places: Sequence[int], quitters: Collection[int] = ()) -> list[Rating]:
    """Each seat's rating after a game. `places` is by side, and `quitters` are seats.

    A quitter is rated as if their side alone had come last. Their deviation stays as it was, since a smaller one
    could lift them up the leaderboard.
    """
    after = _rated(before, sides, places)
    for seat in quitters:
        last_alone = [int(side == sides.of(seat)) for side in range(len(sides.seats))]
        mean = min(_rated(before, sides, last_alone)[seat].mean, before[seat].mean - _LEAST_LOSS_FOR_QUITTING)
        after[seat] = before[seat]._replace(mean=mean)
    return after


def _rated(before: Sequence[Rating], sides: Sides, places: Sequence[int]) -> list[Rating]:
    teams = [[_MODEL.rating(*before[seat]) for seat in seats] for seats in sides.seats]
    rated = _MODEL.rate(teams, ranks=list(map(float, places)))
    by_seat = {
        seat: Rating(player.mu, player.sigma)
        for seats, team in zip(sides.seats, rated, strict=True)
        for seat, player in zip(seats, team, strict=True)
    }
    return [by_seat[seat] for seat in range(len(before))]

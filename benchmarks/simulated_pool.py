"""Simulated players in a pool, paired and rated by the service's own functions, with plain Elo beside them."""

import random
from math import inf, log
from typing import NamedTuple

import numpy as np

from engine.ranking.pairing import Ticket, pair
from engine.ranking.ratings import CPU_RATINGS, NEW_PLAYER, ODDS_SCALE, rate
from engine.sides import Sides, places

_ELO_K = 32
_LONGEST_WAIT_MS = 15_000


class Correlations(NamedTuple):
    """Spearman's rank correlation of the players' true strengths with their ratings, and with their Elo ratings."""

    rating: float
    elo: float


def simulate(sides: Sides, players: int, games_each: int, seed: int) -> Correlations:
    """Strengths are spread evenly from Casual's rating to Sharp's, so the odds are those of the levels' matches."""
    chance = random.Random(seed)
    strengths = [chance.uniform(CPU_RATINGS["casual"], CPU_RATINGS["sharp"]) for _ in range(players)]
    ratings, elos = [NEW_PLAYER] * players, [NEW_PLAYER.mean] * players
    for _ in range(games_each):
        for seated in _round_of_tables([rating.mean for rating in ratings], chance):
            by_side = [[seated[seat] for seat in seats] for seats in sides.seats]
            # Adding Gumbel noise to each side's strength gives any two sides the odds that ODDS_SCALE describes.
            luck = [-ODDS_SCALE * log(chance.expovariate(1)) for _ in by_side]
            played = [sum(strengths[each] for each in side) + luck[index] for index, side in enumerate(by_side)]
            result = places([round(1000 * value) for value in played])
            for player, rating in zip(seated, rate([ratings[each] for each in seated], sides, result), strict=True):
                ratings[player] = rating
            _update_elo(elos, by_side, result)
    means = [rating.mean for rating in ratings]
    return Correlations(_rank_correlation(strengths, means), _rank_correlation(strengths, elos))


def _round_of_tables(means: list[float], chance: random.Random) -> list[list[int]]:
    """Everyone takes a ticket within a few seconds, and waits until they have a table."""
    waiting = {
        str(player): Ticket(str(player), -chance.randrange(_LONGEST_WAIT_MS), inf, rating=mean)
        for player, mean in enumerate(means)
    }
    seated, now = [], 0
    while len(waiting) >= 4:
        tables, again_at = pair(list(waiting.values()), now, CPU_RATINGS)
        seated += [[int(waiting.pop(ticket.id).id) for ticket in table.seats if ticket] for table in tables]
        now = again_at or now
    return seated


def _update_elo(elos: list[float], by_side: list[list[int]], result: tuple[int, ...]) -> None:
    """A side counts at its players' mean. With four sides, each has three results, which share the one K."""
    means = [sum(elos[player] for player in side) / len(side) for side in by_side]
    for own, side in enumerate(by_side):
        surprises = [
            (result[own] < result[other]) - 1 / (1 + 10 ** ((means[other] - means[own]) / 400))
            for other in range(len(by_side))
            if other != own
        ]
        for player in side:
            elos[player] += _ELO_K * sum(surprises) / len(surprises)


def _rank_correlation(first: list[float], second: list[float]) -> float:
    return float(np.corrcoef(np.argsort(np.argsort(first)), np.argsort(np.argsort(second)))[0, 1])

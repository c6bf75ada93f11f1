import random

import pytest

from benchmarks.simulated_pool import simulate
from engine.ranking.ratings import NEW_PLAYER, Rating, cpu_rating, rate
from engine.sides import CUTTHROAT, PARTNERSHIPS, places


def changes(before, *result):
    return [round(new.mean - old.mean) for old, new in zip(before, rate(before, *result), strict=True)]


def test_equal_players_gain_and_lose_by_their_places():
    north, east, south, west = changes([NEW_PLAYER] * 4, PARTNERSHIPS, (2, 1))
    assert east == west == -north == -south > 0
    north, east, south, west = changes([NEW_PLAYER] * 4, CUTTHROAT, (4, 2, 1, 2))
    assert south == -north > east == west == 0


def test_a_draw_favours_the_weaker_side():
    north, east, *_ = changes([NEW_PLAYER, Rating(1900, 100)] * 2, PARTNERSHIPS, (1, 1))
    assert north > 0 > east


def test_beating_stronger_cpus_is_worth_more():
    def gain(level):
        return changes([NEW_PLAYER, cpu_rating(level), cpu_rating("regular"), cpu_rating(level)], PARTNERSHIPS, (1, 2))[
            0
        ]

    assert 0 < gain("casual") < gain("regular") < gain("sharp")


@pytest.mark.parametrize("sides", [PARTNERSHIPS, CUTTHROAT])
def test_a_quitter_always_falls_and_nobody_else_is_touched(sides):
    chance = random.Random(1)
    for _ in range(300):
        before = [Rating(chance.uniform(0, 3000), chance.uniform(30, 200)) for _ in range(4)]
        result, quitters = places([chance.randrange(3) for _ in sides.names]), chance.sample(range(4), 2)
        stayed = rate(before, sides, result)
        for seat, after in enumerate(rate(before, sides, result, quitters)):
            if seat in quitters:
                assert after.score < before[seat].score
                assert after.mean <= stayed[seat].mean + 1e-6
            else:
                assert after == stayed[seat]


@pytest.mark.parametrize("sides", [PARTNERSHIPS, CUTTHROAT])
def test_ratings_find_the_players_strengths(sides):
    assert simulate(sides, players=200, games_each=50, seed=1).rating >= 0.8

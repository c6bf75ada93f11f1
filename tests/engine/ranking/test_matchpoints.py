import random

import pytest

from engine.ranking.contests import Score, standings
from engine.ranking.matchpoints import matchpoints
from engine.rules import Rules


def test_worked_cases():
    assert matchpoints([], 2) == []
    assert matchpoints([[5, -5]], 2) == [50]
    assert matchpoints([[10, 0], [10, 5], [-3, 9]], 2) == [37.5, 62.5, 50]
    assert matchpoints([[1, 0], [2], []], 2) == [25, 50, 0]  # alone in hand 2, and two entries cut short


def test_it_agrees_with_comparing_every_pair():
    rng = random.Random(1)
    for _ in range(200):
        hands = rng.randint(1, 6)
        entries = [[rng.randint(-2, 2) for _ in range(rng.randint(0, hands))] for _ in range(rng.randint(1, 8))]
        for entry, percentage in zip(entries, matchpoints(entries, hands), strict=True):
            total = 0
            for hand, own in enumerate(entry):
                others = [other[hand] for other in entries if other is not entry and hand < len(other)]
                total += sum((own > other) + (own == other) / 2 for other in others) / len(others) if others else 0.5
            assert percentage == pytest.approx(100 * total / hands)


def test_standings_compare_a_side_with_its_own_kind_and_count_quitters_and_the_erased_without_rewarding_them():
    scores = [
        Score("quit", 0, [90], True),
        Score("erased", 0, [60], False),
        Score("a", 0, [30], False),
        Score("b", 0, [30], False),
        Score("b", 1, [-30], False),
    ]
    players = {("quit", 2): "q", ("a", 0): "a1", ("a", 2): "a2", ("b", 2): "b", ("b", 1): "east"}
    rows = [
        (*place[:3], place.points, round(place.matchpoints)) for place in standings(Rules(max_hands=1), scores, players)
    ]
    assert rows == [(1, "b", 1, -30, 50), (2, "a", 0, 30, 17), (2, "b", 0, 30, 17), (4, "quit", 0, 90, 0)]

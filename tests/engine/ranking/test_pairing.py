import random
from math import inf

import pytest

from engine.ranking.pairing import Ticket, pair
from engine.ranking.ratings import CPU_RATINGS


def ticket(name, at=0, bots_after=inf, **more):
    return Ticket(name, 1000 * at, 1000 * (at + bots_after), player=name, **more)


def sides(tickets, at, cpu_ratings=None):
    """Each table as its two sides, with `-` for a CPU: "ab cd"."""
    tables = [
        [each.id if each else "-" for each in table.seats] for table in pair(tickets, 1000 * at, cpu_ratings).tables
    ]
    return [" ".join(sorted("".join(sorted(seats[first::2])) for first in (0, 1))) for seats in tables]


def test_outside_a_pool_the_four_oldest_meet():
    tickets = [ticket(name, at) for at, name in enumerate("abcdefg")]
    assert pair(tickets[:3], 10**9) == ([], None)
    assert sides(tickets[::-1], 7) == ["ad bc"]


@pytest.mark.parametrize(
    ("others", "at", "tables", "again_at"),
    [
        ([], 14, [], 15_000),
        ([], 15, ["-- -a"], None),
        ([ticket("b", 5, 15)], 15, [], 20_000),  # a waits for company
        ([ticket("b", 5, 15)], 20, ["-a -b"], None),
        ([ticket("b", 5, 60)], 15, ["-- -a"], 65_000),  # but not for long
        ([ticket("b", 5)], 15, ["-- -a"], None),
    ],
)
def test_cpus_join_only_those_who_have_waited_their_own_time(others, at, tables, again_at):
    tickets = [ticket("a", 0, 15), *others]
    assert (sides(tickets, at), pair(tickets, 1000 * at).again_at) == (tables, again_at)


def test_cpus_play_at_the_oldest_tickets_level():
    tickets = [ticket("a", 1, 0, level="casual"), ticket("b", 0, 2, level="sharp")]
    assert [table.level for table in pair(tickets, 2000).tables] == ["sharp"]


def test_partners_wait_for_each_other_and_sit_together():
    a, b, c, d = (ticket(name, 2, 0, partner=partner) for name, partner in ("ab", "ba", "cd", "dc"))
    assert sides([a, c], 99) == []
    assert sides([a, b], 99) == ["-- ab"]
    assert sides([ticket("x"), a, c, b, d], 2) == ["ab cd"]
    assert sides([ticket("x"), ticket("y", 1), ticket("z", 1.5), a, b], 2) in (["ab xy"], ["ab xz"])


def test_in_a_pool_near_ratings_meet_first_and_sides_are_balanced():
    ratings = {"a": 1500, "w": 1900, "b": 1510, "x": 1980, "c": 1590, "y": 1910, "d": 1540, "z": 1950}
    tickets = [ticket(name, rating=rating) for name, rating in ratings.items()]
    assert sorted(sides(tickets, 100, CPU_RATINGS)) == ["ac bd", "wx yz"]


def test_the_range_widens_with_the_wait():
    tickets = [ticket(name, rating=rating) for name, rating in zip("abcd", (1500, 1500, 1500, 1850), strict=True)]
    assert pair(tickets, 9000, CPU_RATINGS) == ([], 10_000)
    assert len(pair(tickets, 10_000, CPU_RATINGS).tables) == 1


@pytest.mark.parametrize("seed", range(4))
def test_any_line_is_seated_by_the_rules_and_leaves_no_table_unmade(seed):
    chance = random.Random(seed)
    for _ in range(150):
        tickets = []
        for number in range(chance.randrange(14)):
            names = [f"{number}{letter}" for letter in chance.choice(("a", "a", "ab"))]
            for name, partner in zip(names, names[::-1] if names[1:] else [None], strict=True):
                rating, wait = chance.choice((1500, chance.gauss(1500, 200))), chance.choice((0, 15, 60, inf))
                tickets.append(ticket(name, chance.randrange(20), wait, rating=rating, partner=partner))
        now = chance.choice((20_000, 10**6))
        tables, again_at = pair(tickets, now, CPU_RATINGS)
        seated = [each for table in tables for each in table.seats if each]
        assert len(seated) == len(set(seated))
        assert again_at is None or again_at > now
        for table in tables:
            for seat, each in enumerate(table.seats):
                assert not each or all(table.seats) or each.bots_at <= now
                assert not each or not each.partner or table.seats[seat - 2].player == each.partner
        if now == 10**6:  # every range now covers everyone
            left = set(tickets) - set(seated)
            assert len(left) < 4
            assert all(each.bots_at == inf or each.partner for each in left)

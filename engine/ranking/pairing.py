"""Which waiting tickets sit together, and where. It reads no clock and no storage."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from math import inf
from typing import NamedTuple

from engine.cards import EAST, NORTH, SEATS, SOUTH, WEST

# In a pool, a ticket accepts ratings this far from its own, and further with each second that it waits.
FIRST_RANGE = 100
RANGE_PER_SECOND = 25
# A ticket that is ready for CPUs waits this much longer for people who will be ready by then.
COMPANY_WAIT_MS = 15_000

_WIDENING_STEP_MS = 1000
_SEATS_BY_AGE = (SOUTH, NORTH, WEST, EAST)  # the first two are partners, and so are the last two


class Ticket(NamedTuple):
    id: str
    created: int  # milliseconds since the epoch
    bots_at: float  # from when it accepts CPUs; infinite if it never does
    level: str = "regular"
    rating: float = 0.0  # the same for every ticket outside a pool
    player: str | None = None
    partner: str | None = None


class Table(NamedTuple):
    seats: tuple[Ticket | None, ...]  # None is a CPU
    level: str


class Pairing(NamedTuple):
    tables: list[Table]
    again_at: int | None  # when waiting alone may change the result for the tickets that are left


class _Party(NamedTuple):
    """One ticket, or two partners. Parties sort by rating, and then by age."""

    rating: float
    created: int
    tickets: tuple[Ticket, ...]
    bots_at: float


def pair(tickets: Sequence[Ticket], now: int, cpu_ratings: Mapping[str, float] | None = None) -> Pairing:
    """`tickets` all ask for the same kind of table. `cpu_ratings`, by level, is given in a pool.

    Tables of four people are made first: the oldest ticket takes the nearest ratings in its range. CPUs then fill
    tables for those who are left and have waited long enough.
    """
    full, left = _tables_of_people(sorted(_parties(tickets), key=lambda party: party.created), now)
    short, left = _tables_with_cpus(left, now)
    times = [party.bots_at for party in left if now < party.bots_at < inf]
    if len({party.rating for party in left}) > 1:
        times.append(now + _WIDENING_STEP_MS)
    return Pairing([_seated(parties, cpu_ratings) for parties in full + short], int(min(times)) if times else None)


def _parties(tickets: Sequence[Ticket]) -> Iterator[_Party]:
    """A ticket whose partner is missing belongs to no party, and so goes on waiting."""
    first_to_come: dict[tuple[str | None, str | None], Ticket] = {}
    for ticket in tickets:
        if ticket.partner is None:
            yield _Party(ticket.rating, ticket.created, (ticket,), ticket.bots_at)
        elif other := first_to_come.pop((ticket.partner, ticket.player), None):
            rating, created = (other.rating + ticket.rating) / 2, min(other.created, ticket.created)
            yield _Party(rating, created, (other, ticket), max(other.bots_at, ticket.bots_at))
        else:
            first_to_come[ticket.player, ticket.partner] = ticket


def _range(party: _Party, now: int) -> float:
    return FIRST_RANGE + RANGE_PER_SECOND * max(now - party.created, 0) / 1000


def _nearest_first(parties: Iterable[_Party], to: _Party, now: int) -> list[_Party]:
    """Those within the range of `to`. The older of two equally near parties comes first."""
    widest = _range(to, now)
    others = (party for party in parties if party is not to and abs(party.rating - to.rating) <= widest)
    return sorted(others, key=lambda party: (abs(party.rating - to.rating), party.created))


def _tables_of_people(oldest_first: list[_Party], now: int) -> tuple[list[list[_Party]], list[_Party]]:
    """The tables, and the parties that are left."""
    by_size = {size: sorted(party for party in oldest_first if len(party.tickets) == size) for size in (1, 2)}
    tables, seated = [], set[str]()

    def neighbours(size: int, of: _Party) -> list[_Party]:
        middle = bisect_left(by_size[size], (of.rating,))
        return _nearest_first(by_size[size][max(middle - len(SEATS), 0) : middle + len(SEATS)], of, now)

    for party in oldest_first:
        if party.tickets[0].id in seated:
            continue
        singles, pairs, free = neighbours(1, party), neighbours(2, party), len(SEATS) - len(party.tickets)
        ways = [way for way in (singles[:free], pairs[:1] + singles[: free - 2]) if _size(way) == free]
        if ways:
            table = [party, *min(ways, key=lambda way: max((abs(p.rating - party.rating), p.created) for p in way))]
            tables.append(table)
            for member in table:
                seated.add(member.tickets[0].id)
                same_size = by_size[len(member.tickets)]
                del same_size[bisect_left(same_size, member)]
    return tables, [party for party in oldest_first if party.tickets[0].id not in seated]


def _tables_with_cpus(parties: list[_Party], now: int) -> tuple[list[list[_Party]], list[_Party]]:
    """The tables, and the parties that are left. `parties` are few: no four of them are near each other."""
    tables, held, left = [], [], sorted(parties, key=lambda party: party.bots_at)
    while left and left[0].bots_at <= now:
        table = [first := left[0]]
        ready_by = max(now, first.bots_at + COMPANY_WAIT_MS)
        for other in _nearest_first(left, first, now):
            if other.bots_at <= ready_by and _size([*table, other]) <= len(SEATS):
                table.append(other)
        left = [party for party in left if party not in table]
        if all(party.bots_at <= now for party in table):
            tables.append(table)
        else:
            held += table
    return tables, held + left


def _size(parties: list[_Party]) -> int:
    return sum(len(party.tickets) for party in parties)


def _seated(parties: list[_Party], cpu_ratings: Mapping[str, float] | None) -> Table:
    """Of the three ways to make two sides, the most even one that keeps partners together."""
    people = sorted(chain.from_iterable(party.tickets for party in parties), key=lambda ticket: ticket.created)
    level = people[0].level
    # Outside a pool a CPU counts for less than a person, which shares the people between the sides.
    cpu_rating = cpu_ratings[level] if cpu_ratings else people[0].rating - 1
    a, b, c, d = (people[place] if place < len(people) else None for place in range(len(SEATS)))

    def keeps_partners(order: tuple[Ticket | None, ...]) -> bool:
        return all(len({order.index(ticket) // 2 for ticket in party.tickets}) == 1 for party in parties)

    def imbalance(order: tuple[Ticket | None, ...]) -> float:
        ratings = [ticket.rating if ticket else cpu_rating for ticket in order]
        return abs(sum(ratings[:2]) - sum(ratings[2:]))

    best = min(filter(keeps_partners, ((a, d, b, c), (a, c, b, d), (a, b, c, d))), key=imbalance)
    return Table(tuple(best[_SEATS_BY_AGE.index(seat)] for seat in range(len(SEATS))), level)

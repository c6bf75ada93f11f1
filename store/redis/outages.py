"""When the service was last down, as a gap in the pulse that the turns workers keep in Redis."""

from typing import NamedTuple

from store.redis.connections import Database
from store.redis.scripts import script

_KEY = "spades:pulse"
_SHORTEST_OUTAGE_MS = 2000
_BETWEEN_BEATS_MS = 500  # a durable Redis syncs every write, so most calls write nothing


class Outage(NamedTuple):
    ended_ms_ago: int
    length_ms: int


def beat(database: Database) -> None:
    """Notes that the service is up."""
    database.run(script("pulse"), [_KEY], [_SHORTEST_OUTAGE_MS, _BETWEEN_BEATS_MS, 1])


def last_outage(database: Database) -> Outage | None:
    outage = Outage(*database.run(script("pulse"), [_KEY], [_SHORTEST_OUTAGE_MS, _BETWEEN_BEATS_MS, 0]))
    return outage if outage.length_ms else None

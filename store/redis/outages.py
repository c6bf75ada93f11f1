"""When the service was last down, as a gap in the pulse that the turns workers keep in Redis."""

from typing import NamedTuple

from store.redis.connections import Database

_KEY = "spades:pulse"
_SHORTEST_OUTAGE_MS = 2000
_BETWEEN_BEATS_MS = 500  # a durable Redis syncs every write, so most calls write nothing

# Redis's own clock is used, since the workers' may differ. A pulse that has stopped is an outage that is not over.
_CHECK = """
local shortest, between, beating = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3] == '1'
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local last, ended, length = unpack(redis.call('HMGET', KEYS[1], 'last', 'ended', 'length'))
local gap = last and now - last or 0
if gap >= shortest then ended, length = now, gap end
if beating and (not last or math.abs(gap) >= between) then
    redis.call('HSET', KEYS[1], 'last', now, 'ended', ended or 0, 'length', length or 0)
end
return {now - (ended or 0), tonumber(length or 0)}
"""


class Outage(NamedTuple):
    ended_ms_ago: int
    length_ms: int


def beat(database: Database) -> None:
    """Notes that the service is up."""
    database.run(_CHECK, [_KEY], [_SHORTEST_OUTAGE_MS, _BETWEEN_BEATS_MS, 1])


def last_outage(database: Database) -> Outage | None:
    outage = Outage(*database.run(_CHECK, [_KEY], [_SHORTEST_OUTAGE_MS, _BETWEEN_BEATS_MS, 0]))
    return outage if outage.length_ms else None

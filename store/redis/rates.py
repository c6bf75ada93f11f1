"""Request counts that all API processes share."""

from typing import NamedTuple

from store.errors import StorageUnavailable
from store.redis.connections import Database

_ADD = """
local count = redis.call('INCRBY', KEYS[1], ARGV[1])
if redis.call('PTTL', KEYS[1]) < 0 then redis.call('EXPIRE', KEYS[1], ARGV[2]) end
return {count, redis.call('PTTL', KEYS[1])}
"""


class SharedCount(NamedTuple):
    total: int
    seconds_left: float


class RateCounters:
    def __init__(self, url: str) -> None:
        self._database = Database(url)

    def add(self, name: str, amount: int, window_seconds: int) -> SharedCount | None:
        """The total of the window that began with the first request; None if Redis cannot say."""
        try:
            total, milliseconds = self._database.run(_ADD, [f"spades:rate:{name}"], [amount, window_seconds])
        except StorageUnavailable:
            return None
        return SharedCount(total, milliseconds / 1000)

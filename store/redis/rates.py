"""Request counts that all API processes share."""

from typing import NamedTuple

from store.errors import StorageUnavailable
from store.redis.connections import Database
from store.redis.scripts import script


class SharedCount(NamedTuple):
    total: int
    seconds_left: float


class RateCounters:
    def __init__(self, url: str) -> None:
        self._database = Database(url)

    def add(self, name: str, amount: int, window_seconds: int) -> SharedCount | None:
        """The total of the window that began with the first request; None if Redis cannot say."""
        key = f"spades:rate:{name}"
        try:
            total, milliseconds = self._database.run(script("count_requests"), [key], [amount, window_seconds])
        except StorageUnavailable:
            return None
        return SharedCount(total, milliseconds / 1000)

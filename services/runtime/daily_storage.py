"""Each address's daily allowance of stored bytes, so that no one anonymous caller can fill the service."""

from collections.abc import Sequence

from limits import RateLimitItemPerDay

from engine.hosted.game import Game
from engine.hosted.records import Moved, Record
from services.errors import RateLimited
from services.runtime.callers import caller
from services.runtime.rates import SharedCounts
from services.runtime.settings import Settings
from store.codec import encode_record

_COUNTER = "stored"
_BYTES_AROUND_AN_ENTRY = 2
_BYTES_OF_A_MOVE = 10  # moves are most of a log and all about this long, so they are not encoded again
_BYTES_OF_A_NEW_GAME = 2000  # an estimate of its setup, snapshot, keys and index entries


class DailyStorage:
    """Past the allowance an address creates nothing new. Its games go on until it has stored twice as much."""

    def __init__(self, settings: Settings) -> None:
        self._megabytes = settings.daily_stored_mb
        self._allowance = self._megabytes << 20
        self._limit = RateLimitItemPerDay(2 * self._allowance)
        self._counts = SharedCounts(settings.jobs_url) if settings.rate_limit else None

    def add(self, size: int) -> None:
        """Counts bytes that have just been stored against the caller."""
        if self._counts and (address := _address()):
            self._counts.spend(self._limit, size, _COUNTER, address)

    def add_save(self, game: Game, records: Sequence[Record]) -> None:
        """Counts a save that has just added `records` to the game."""
        if self._counts and records and _address():
            entries = sum(_size_of(record, game) for record in records)
            self.add(entries + (_BYTES_OF_A_NEW_GAME if game.revision == 1 else 0))

    def check(self, *, creating: bool) -> None:
        if not (self._counts and (address := _address())):
            return
        stored, wait = self._counts.spent(self._limit, _COUNTER, address)
        if stored >= (self._allowance if creating else self._limit.amount):
            raise RateLimited(
                f"One address may store {self._megabytes} MB of games a day. Try again in {wait} s.", wait
            )


def _size_of(record: Record, game: Game) -> int:
    if isinstance(record.fact, Moved):
        return _BYTES_OF_A_MOVE
    return len(encode_record(record, game.setup)) + _BYTES_AROUND_AN_ENTRY


def _address() -> str | None:
    """None for an app, which its operator trusts, and for work that no request caused."""
    name = caller.get()
    return name if name and not name.startswith("app:") else None

"""Request counts for Flask-Limiter: kept in each process, and pooled through Redis whenever it answers."""

import threading
import time
from dataclasses import dataclass
from typing import ClassVar

from limits.storage import Storage

from store.rates import RateCounters

_PATIENCE_SECONDS = 0.05
_REST_SECONDS = 2.0
_SHARES_A_WINDOW = 100
_SWEEP_SECONDS = 60


@dataclass(slots=True)
class _Window:
    ends: float
    batch: int
    count: int = 0  # of every process, as far as this one knows
    unshared: int = 0


class SharedCounts(Storage):
    """A process reports each hundredth of a limit as it is spent, and learns the total in return.

    So a limit under 200 is exact, and a larger one can be passed by about 2% for each process. While Redis is
    down or slow, each process enforces the limit alone.
    """

    STORAGE_SCHEME: ClassVar = ["spades"]  # type: ignore[misc]
    URI = "spades://"

    def __init__(self, uri: str, redis_url: str) -> None:
        super().__init__(uri)
        self._counters = RateCounters(redis_url)
        self._windows: dict[str, _Window] = {}
        self._lock = threading.Lock()
        self._alone_until = 0.0
        self._next_sweep = 0.0

    @property
    def base_exceptions(self) -> tuple[type[Exception], ...]:
        return ()

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        now = time.time()
        with self._lock:
            window = self._windows.get(key)
            if window is None or window.ends <= now:
                window = self._open(key, now, expiry)
            first = window.count == 0
            window.count += amount
            window.unshared += amount
            count, unshared = window.count, window.unshared
            if count > _limit_of(key) or now < self._alone_until or (unshared < window.batch and not first):
                return count
            window.unshared = 0
        total: list[int] = []
        sharing = threading.Thread(target=self._share, args=(key, window, unshared, expiry, total), daemon=True)
        sharing.start()
        sharing.join(_PATIENCE_SECONDS)
        if not total:
            self._alone_until = time.time() + _REST_SECONDS
        return max([count, *total])

    def get(self, key: str) -> int:
        window = self._windows.get(key)
        return window.count if window and window.ends > time.time() else 0

    def get_expiry(self, key: str) -> float:
        window = self._windows.get(key)
        return window.ends if window else time.time()

    def check(self) -> bool:
        return True

    def reset(self) -> None:
        self._windows.clear()

    def clear(self, key: str) -> None:
        self._windows.pop(key, None)

    def _open(self, key: str, now: float, expiry: int) -> _Window:
        if now >= self._next_sweep:
            self._windows = {name: window for name, window in self._windows.items() if window.ends > now}
            self._next_sweep = now + _SWEEP_SECONDS
        window = self._windows[key] = _Window(now + expiry, max(1, _limit_of(key) // _SHARES_A_WINDOW))
        return window

    def _share(self, key: str, window: _Window, amount: int, expiry: int, total: list[int]) -> None:
        """Runs in a thread, since no socket timeout covers a stalled name lookup."""
        if shared := self._counters.add(key, amount, expiry):
            with self._lock:
                window.count = max(window.count, shared.total + window.unshared)
                window.ends = min(window.ends, time.time() + shared.seconds_left)
            total.append(shared.total)


def _limit_of(key: str) -> int:
    """The library ends each key with the limit's amount, multiple and unit."""
    return int(key.rsplit("/", 3)[1])

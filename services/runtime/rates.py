"""Rate limits: counted in each process, and added up in Redis whenever it answers."""

import math
import threading
import time
from dataclasses import dataclass

from limits import RateLimitItem

from store.redis.rates import RateCounters

_PATIENCE_SECONDS = 0.05
_REST_SECONDS = 2.0
_SHARES_A_WINDOW = 100
_SWEEP_SECONDS = 60


@dataclass(slots=True)
class _Window:
    ends: float
    count: int = 0  # of every process, as far as this one knows
    unshared: int = 0  # counted here, and not yet added to the total in Redis

    @property
    def seconds_left(self) -> int:
        return max(1, math.ceil(self.ends - time.time()))


class SharedCounts:
    """A process adds its count to Redis each time that it has grown by 1% of the limit, and gets the total back.

    So a limit under 200 is exact, and a larger one can be exceeded by about 2% for each process. While Redis is
    down or slow, each process enforces the limit alone.
    """

    def __init__(self, redis_url: str) -> None:
        self._counters = RateCounters(redis_url)
        self._windows: dict[str, _Window] = {}
        self._lock = threading.Lock()
        self._alone_until = 0.0
        self._next_sweep = 0.0

    def spend(self, limit: RateLimitItem, cost: int, *caller: str) -> int:
        """Counts `cost` against the caller. Returns 0 if that is within the limit, or else the seconds to wait."""
        key = limit.key_for(*caller)
        window = self._window(key, limit.get_expiry())
        if self._add(key, window, limit, cost) <= limit.amount:
            return 0
        return window.seconds_left

    def spent(self, limit: RateLimitItem, *caller: str) -> tuple[int, int]:
        """The caller's count as far as this process knows it, and the seconds until it starts again."""
        window = self._windows.get(limit.key_for(*caller))
        return (window.count, window.seconds_left) if window and window.ends > time.time() else (0, 0)

    def _window(self, key: str, seconds: int) -> _Window:
        now = time.time()
        with self._lock:
            if now >= self._next_sweep:
                self._windows = {name: window for name, window in self._windows.items() if window.ends > now}
                self._next_sweep = now + _SWEEP_SECONDS
            window = self._windows.get(key)
            if window is None or window.ends <= now:
                window = self._windows[key] = _Window(now + seconds)
            return window

    def _add(self, key: str, window: _Window, limit: RateLimitItem, cost: int) -> int:
        """The window's count, of every process, once `cost` is added."""
        with self._lock:
            first = window.count == 0
            window.count += cost
            window.unshared += cost
            count, unshared = window.count, window.unshared
            worth_sharing = first or unshared >= limit.amount // _SHARES_A_WINDOW
            if count > limit.amount or time.time() < self._alone_until or not worth_sharing:
                return count
            window.unshared = 0
        total: list[int] = []
        arguments = (key, window, unshared, limit.get_expiry(), total)
        sharing = threading.Thread(target=self._share, args=arguments, daemon=True)
        sharing.start()
        sharing.join(_PATIENCE_SECONDS)
        if not total:
            self._alone_until = time.time() + _REST_SECONDS
        return max([count, *total])

    def _share(self, key: str, window: _Window, amount: int, expiry: int, total: list[int]) -> None:
        """Runs in a thread, since no socket timeout covers a stalled name lookup."""
        if shared := self._counters.add(key, amount, expiry):
            with self._lock:
                window.count = max(window.count, shared.total + window.unshared)
                window.ends = min(window.ends, time.time() + shared.seconds_left)
            total.append(shared.total)

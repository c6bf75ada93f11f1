"""How much each caller may use: its rates, and its open streams. An app has limits of its own."""

import math
import threading
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from limits import parse

from services.errors import RateLimited
from services.runtime import metrics
from services.runtime.rates import SharedCounts
from services.runtime.settings import Settings

Rate = Literal["default", "create", "search"]

# Of a process's streams, so that no one caller can take them all.
_ADDRESS_SHARE = 0.2
_APP_SHARE = 0.8
_COUNTED = {"default": "requests", "create": "requests that create something", "search": "Sharp searches"}


class Limits(NamedTuple):
    rates: Mapping[Rate, str]
    streams: int | None = None  # None: a share of the process's


class Allowances:
    def __init__(self, settings: Settings, apps: Mapping[str, Limits]) -> None:
        rates: dict[Rate, str] = {
            "default": settings.rate_limit_default,
            "create": settings.rate_limit_create,
            "search": settings.rate_limit_search,
        }
        by_app: dict[str | None, Limits] = {None: Limits(rates)} | dict(apps.items())
        self._rates = {(app, rate): parse(text) for app, each in by_app.items() for rate, text in each.rates.items()}
        self._most_streams = {
            app: each.streams or math.ceil(settings.max_streams * (_APP_SHARE if app else _ADDRESS_SHARE))
            for app, each in by_app.items()
        }
        self._counts = SharedCounts(settings.jobs_url) if settings.rate_limit else None
        self._streams: Counter[str] = Counter()
        self._streams_lock = threading.Lock()

    def spend(self, caller: str, app: str | None, rate: Rate, cost: int) -> None:
        if not self._counts or not cost:
            return
        limit = self._rates[app, rate]
        # No request costs more than half of a limit, so a low limit never shuts out a large request for good.
        if wait := self._counts.spend(limit, min(cost, max(1, limit.amount // 2)), rate, caller):
            raise RateLimited(f"The limit for {_COUNTED[rate]} is {limit}. Try again in {wait} s.", wait)

    def hold_stream(self, caller: str, app: str | None) -> Callable[[], None]:
        """Returns the function that releases it."""
        most = self._most_streams[app]
        with self._streams_lock:
            if self._counts and self._streams[caller] >= most:
                raise RateLimited(
                    f"{'This app' if app else 'One address'} may hold {most} streams and long polls open."
                )
            self._streams[caller] += 1
            metrics.streams_changed(app or "", 1)

        def release() -> None:
            with self._streams_lock:
                self._streams[caller] -= 1
                if not self._streams[caller]:
                    del self._streams[caller]
                metrics.streams_changed(app or "", -1)

        return release

"""Who may call, and how often: service keys and rate limits."""

import hmac
import ipaddress
import math
import threading
from collections import Counter
from collections.abc import Callable
from typing import Literal
from wsgiref.types import WSGIEnvironment

from limits import parse_many

from services.errors import RateLimited, Unauthorized
from services.runtime.rates import SharedCounts
from services.runtime.settings import Settings

Rate = Literal["default", "create", "search"]

_SHARE_OF_STREAMS = 0.2
_COUNTED = {"default": "requests", "create": "requests that create something", "search": "Sharp searches"}


class Gate:
    def __init__(self, settings: Settings) -> None:
        self._keys = [key.encode() for key in settings.api_keys]
        self._streams: Counter[str] = Counter()
        self._streams_lock = threading.Lock()
        self._streams_an_address = math.ceil(settings.max_streams * _SHARE_OF_STREAMS)
        self._limits = {
            "default": parse_many(settings.rate_limit_default),
            "create": parse_many(settings.rate_limit_create),
            "search": parse_many(settings.rate_limit_search),
        }
        self._counts = SharedCounts(settings.jobs_url) if settings.rate_limit else None

    def check_key(self, environ: WSGIEnvironment) -> None:
        if not self._keys:
            return
        given = environ.get("HTTP_X_API_KEY", "").strip().encode("latin-1", "replace")
        if not given:
            raise Unauthorized("This route needs a service key. Send it in the X-API-Key header.")
        if not any(hmac.compare_digest(given, key) for key in self._keys):
            raise Unauthorized("The X-API-Key header holds no key of this service.")

    def charge(self, environ: WSGIEnvironment, rate: Rate, cost: int = 1) -> None:
        if not self._counts or not cost:
            return
        client = _client(environ.get("REMOTE_ADDR") or "")
        for limit in self._limits[rate]:
            # No request costs more than half of a limit, so a low limit never shuts out a large request for good.
            if wait := self._counts.spend(limit, min(cost, max(1, limit.amount // 2)), rate, client):
                raise RateLimited(f"The limit for {_COUNTED[rate]} is {limit}. Try again in {wait} s.", wait)

    def hold_stream(self, environ: WSGIEnvironment) -> Callable[[], None]:
        """Counts a stream or long poll against its address, until the function that this returns is called."""
        client = _client(environ.get("REMOTE_ADDR") or "")
        with self._streams_lock:
            if self._counts and self._streams[client] >= self._streams_an_address:
                raise RateLimited(f"One address may hold {self._streams_an_address} streams and long polls open.")
            self._streams[client] += 1

        def release() -> None:
            with self._streams_lock:
                self._streams[client] -= 1
                if not self._streams[client]:
                    del self._streams[client]

        return release


def _client(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to call from."""
    if ":" not in address:
        return address
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:  # some proxies forward an IPv4 address with its port
        return address.rpartition(":")[0]
    return str(parsed.ipv4_mapped or ipaddress.IPv6Address(int(parsed) >> 64 << 64))

"""Lets pages on other origins call the API. Credentials travel in headers, so cookies are never allowed."""

from collections.abc import Iterable
from wsgiref.types import WSGIEnvironment

Headers = list[tuple[str, str]]

_EXPOSED = ("Access-Control-Expose-Headers", "Location, Retry-After, X-Request-Id")
_VARIES = ("Vary", "Origin")
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE"),
    # The wildcard does not cover Authorization, and some older browsers do not know it.
    (
        "Access-Control-Allow-Headers",
        "Authorization, Content-Type, Idempotency-Key, Last-Event-ID, X-API-Key, X-Request-Id, *",
    ),
    ("Access-Control-Max-Age", "7200"),
]


class Cors:
    """A table of fixed headers. Working them out for each request costs half as much as Flask itself."""

    def __init__(self, origins: Iterable[str]) -> None:
        self._allowed = {origin.lower(): ("Access-Control-Allow-Origin", origin.lower()) for origin in origins}
        self._anyone = self._allowed.get("*")

    def headers(self, environ: WSGIEnvironment) -> Headers:
        if self._anyone:
            headers = [self._anyone, _EXPOSED]
        elif allowed := self._allowed.get(environ.get("HTTP_ORIGIN", "")):
            headers = [allowed, _EXPOSED, _VARIES]
        else:
            return [_VARIES]
        return headers + _PREFLIGHT if environ["REQUEST_METHOD"] == "OPTIONS" else headers

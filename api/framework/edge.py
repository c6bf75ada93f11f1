"""What every request passes through: its id, the headers that every answer has, one log line and the metrics."""

import os
import re
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from api.framework.cors import Cors, Headers
from services.runtime import logs, metrics

_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
_USABLE_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_NO_SNIFFING = ("X-Content-Type-Options", "nosniff")
# Answers depend on the caller's key or token and on the moment, so no cache may keep one unless its route says so.
_NO_CACHING = ("Cache-Control", "no-store")


class Edge:
    """WSGI middleware, which costs less than Flask's hooks. A stream is timed until its headers."""

    def __init__(self, app: WSGIApplication, cors: Cors) -> None:
        self._app, self._cors = app, cors

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        given = environ.get("HTTP_X_REQUEST_ID")
        request_id = given if given and _USABLE_ID.fullmatch(given) else os.urandom(8).hex()
        logs.request_id.set(request_id)

        def start(status: str, headers: Headers, exc_info: Any = None, /) -> Any:
            _record(environ, int(status[:3]), time.perf_counter() - started)
            added = [("X-Request-Id", request_id), _NO_SNIFFING, *self._cors.headers(environ)]
            if "Cache-Control" not in dict(headers):
                added.append(_NO_CACHING)
            return start_response(status, headers + added, exc_info)

        return self._app(environ, start)


def _record(environ: WSGIEnvironment, status: int, seconds: float) -> None:
    # The route's pattern stands in for the path and query, which may hold a token or an invite.
    request = environ["werkzeug.request"]
    route = request.url_rule.rule if request.url_rule else "unmatched"
    method = request.method if request.method in _METHODS else "OTHER"
    metrics.request_answered(method, route, status, seconds)
    line = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 2)}
    line["client"] = request.remote_addr
    if app := environ.get("spades.app"):
        line["app"] = app
    if status >= 400:
        line["code"] = environ.get("spades.code")
    elif request.view_args and "player" not in request.view_args:  # an app's id for a player is never logged
        line["arguments"] = request.view_args
    logs.request_answered(line)

"""Gunicorn's gevent worker, with a prompt graceful shutdown and the service's own form of error."""

import secrets
import time
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any

import gevent
import orjson
from gevent.event import Event
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.http import errors
from gunicorn.sock import ssl_context
from gunicorn.util import close_graceful
from gunicorn.workers.base_async import AsyncWorker
from gunicorn.workers.ggevent import GeventWorker

from cli.web import IDLE_SECONDS

_DRAIN_POLL_SECONDS = 0.05
_LONGEST_BODY_SKIPPED = 1 << 16
_LINGER_BYTES = 16 << 20


class Worker(GeventWorker):
    _answering = 0
    _ending: Event | None = None

    def run(self) -> None:
        self._ending = Event()
        servers = [self._accept_from(listener) for listener in self.sockets]
        while self.alive:
            self.notify()
            self._ending.wait(1)
        for server in servers:
            server.close()
        self._drain()

    def handle_exit(self, sig: int, frame: Any) -> None:
        self.alive = False
        if self._ending is not None:
            gevent.spawn(self._ending.set)

    def handle(self, listener: Any, client: Any, addr: Any) -> None:
        # Gunicorn's own handler would wait for ever on a client that stops in mid-body, or stops reading.
        client.settimeout(max(self.cfg.keepalive, IDLE_SECONDS))
        AsyncWorker.handle(self, listener, client, addr)

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> bool:
        # To keep a connection, gunicorn reads whatever the application left of the body, however long that is.
        unbounded = getattr(req.body.reader, "length", inf) > _LONGEST_BODY_SKIPPED
        if unbounded:
            req.force_close()
        self._answering += 1
        try:
            return super().handle_request(listener_name, req, sock, addr)
        finally:
            self._answering -= 1
            if unbounded:
                _hang_up(sock)

    def handle_error(self, req: Any, client: Any, addr: Any, exc: BaseException) -> None:
        """Answers what never reached the application. The request is not quoted: it may hold a token."""
        from api.framework.problems import problem_json  # not before gevent has patched the standard library

        problem = problem_json(*self._explain(exc), request_id=secrets.token_hex(8))
        fields = {"request_id": problem["request_id"], "code": problem["code"]}
        if problem["code"] == "internal_error":
            self.log.error("request failed", exc_info=exc, extra=fields)
        else:
            self.log.warning("unreadable request: %s", type(exc).__name__, extra=fields)
        body = orjson.dumps(problem)
        head = (
            f"HTTP/1.1 {problem['status']} {problem['title']}\r\nConnection: close\r\n"
            f"Content-Type: application/problem+json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        with suppress(OSError):
            client.sendall(head.encode() + body)
        _hang_up(client)

    def _explain(self, error: BaseException) -> tuple[str, str]:
        if isinstance(error, errors.LimitRequestLine):
            return "too_large", f"The URL must be under {self.cfg.limit_request_line} bytes."
        if isinstance(error, errors.LimitRequestHeaders):
            count, size = self.cfg.limit_request_fields, self.cfg.limit_request_field_size
            return "too_large", f"Send at most {count} headers, of at most {size} bytes each."
        if type(error).__module__ == errors.__name__:
            return "invalid_request", f"This is not a well-formed HTTP/1.1 request ({type(error).__name__})."
        return "internal_error", "The service failed. Its log has the cause, under this request_id."

    def _accept_from(self, listener: Any) -> StreamServer:
        tls: dict[str, Any] = {}
        if self.cfg.is_ssl:
            tls = {"ssl_context": ssl_context(self.cfg), "do_handshake_on_connect": self.cfg.do_handshake_on_connect}
        server = StreamServer(listener, partial(self.handle, listener), spawn=Pool(self.worker_connections), **tls)
        if self.cfg.workers > 1:
            server.max_accept = 1  # so that the processes share the connections
        server.start()
        return server

    def _drain(self) -> None:
        """Ends streams and long polls, and waits for running requests but not for idle connections."""
        application: Any = self.wsgi
        if services := application.extensions.get("spades"):
            services.close_streams()
        deadline = time.monotonic() + self.cfg.graceful_timeout
        gevent.sleep(_DRAIN_POLL_SECONDS)
        while self._answering and time.monotonic() < deadline:
            self.notify()
            gevent.sleep(_DRAIN_POLL_SECONDS)


def _hang_up(client: Any) -> None:
    """Discards some input first: closing with any unread resets the connection, and the answer may be lost."""
    close_graceful(client, max_drain=_LINGER_BYTES)

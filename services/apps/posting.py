"""Posts to one URL over keep-alive connections. The receiver has a fixed time for its whole answer."""

import socket
import threading
from contextlib import suppress
from typing import NamedTuple

import urllib3
from urllib3.connection import HTTPConnection, HTTPSConnection

CONNECT_SECONDS = 2
ANSWER_SECONDS = 15.0

_LONGEST_ANSWER_READ = 16_384


class Reply(NamedTuple):
    status: int
    retry_after: float = 0  # seconds, from the Retry-After header


class _Connection(HTTPConnection):
    def getresponse(self) -> urllib3.HTTPResponse:  # type: ignore[override]
        """A socket's timeout starts again with each byte, so a timer ends the wait for the whole answer."""
        timer = threading.Timer(ANSWER_SECONDS, _cut_off, [self.sock])
        timer.daemon = True
        timer.start()
        try:
            answer = super().getresponse()
            # Only the status counts. A short answer is read to its end, so that the connection can be used again.
            if answer.length_remaining is not None and answer.length_remaining <= _LONGEST_ANSWER_READ:
                answer.drain_conn()
            else:
                answer.close()
                self.close()
            return answer
        finally:
            timer.cancel()


class _SecureConnection(_Connection, HTTPSConnection):
    pass


def _cut_off(connected: socket.socket) -> None:
    with suppress(OSError):
        connected.shutdown(socket.SHUT_RDWR)


class Poster:
    def __init__(self, url: str, connections: int) -> None:
        timeout = urllib3.Timeout(connect=CONNECT_SECONDS, read=ANSWER_SECONDS)
        self._pool = urllib3.connection_from_url(url, maxsize=connections, timeout=timeout, retries=False)
        self._pool.ConnectionCls = _SecureConnection if self._pool.scheme == "https" else _Connection
        self._target = urllib3.util.parse_url(url).request_uri

    def post(self, body: bytes, headers: dict[str, str]) -> Reply:
        """A redirect is not followed."""
        answer = self._pool.urlopen("POST", self._target, body, headers, redirect=False, preload_content=False)
        answer.release_conn()
        try:
            return Reply(answer.status, urllib3.Retry().get_retry_after(answer) or 0)  # urllib3 caps it at six hours
        except (urllib3.exceptions.InvalidHeader, ValueError, OverflowError):
            return Reply(answer.status)

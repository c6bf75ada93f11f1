"""An app's side of things: its entry in an apps file, and a receiver of webhooks on loopback."""

import threading
from base64 import b64encode
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple, Self

from standardwebhooks import Webhook, WebhookVerificationError

SECRET = "whsec_" + b64encode(b"a secret that only tests use").decode()


def key_of(app: str) -> str:
    return f"key-of-{app}"


def write_apps(path: Path, **apps: dict[str, object]) -> Path:
    """Each app has the key `key_of(name)`, the secret SECRET, and the options given."""
    lines = []
    for name, options in apps.items():
        entry = {"keys": [key_of(name)], "webhook_secret": SECRET} | options
        lines += [f"[apps.{name}]", *(f"{option} = {value!r}" for option, value in entry.items())]
    path.write_text("\n".join(lines))
    return path


class Delivery(NamedTuple):
    id: str
    message: Any


class Receiver:
    """`answer` gives each delivery's status. To stall, it can wait on `closing`."""

    def __init__(self, answer: Callable[[Delivery], int] = lambda _delivery: 204) -> None:
        self.answer = answer
        self.tried: list[Delivery] = []
        self.accepted: list[Delivery] = []
        self.badly_signed = 0
        self.retry_after: str | None = None
        self.closing = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.receiver = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/spades"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def receive(self, body: bytes, headers: dict[str, str]) -> int:
        try:
            delivery = Delivery(headers["webhook-id"], Webhook(SECRET).verify(body, headers))
        except WebhookVerificationError:
            self.badly_signed += 1
            return 401
        self.tried.append(delivery)
        if (status := self.answer(delivery)) < 300:
            self.accepted.append(delivery)
        return status


class _Server(ThreadingHTTPServer):
    request_queue_size = 64
    receiver: Receiver

    def handle_error(self, request: object, client_address: object) -> None:
        """A sender that has timed out, or been killed, is expected."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: _Server

    def do_POST(self) -> None:
        length = int(self.headers["Content-Length"])
        if len(body := self.rfile.read(length)) < length:
            return
        self.send_response(self.server.receiver.receive(body, dict(self.headers)))
        self.send_header("Location", "/elsewhere")
        if retry_after := self.server.receiver.retry_after:
            self.send_header("Retry-After", retry_after)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass

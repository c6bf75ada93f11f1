"""A real Redis in a temporary folder."""

import signal
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from redis import Redis, RedisError

from cli.private_redis import answers
from cli.process import Process
from cli.redis_programs import HOW_TO_GET_REDIS, find_redis
from tests.support.waiting import wait_for

DURABLE = ("--appendonly", "yes", "--appendfsync", "always")
_TLS = """port 0
tls-port {port}
tls-cert-file {folder}/cert.pem
tls-ca-cert-file {folder}/cert.pem
tls-key-file {folder}/key.pem
tls-auth-clients no
tls-replication yes
tls-cluster yes"""


def make_certificate(folder: Path) -> Path:
    """One for 127.0.0.1 that is its own authority."""
    request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=redis -addext subjectAltName=IP:127.0.0.1"
    files = ["-keyout", "key.pem", "-out", "cert.pem"]
    subprocess.run(["openssl", *request.split(), *files], cwd=folder, check=True, capture_output=True)
    return folder


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class RedisServer:
    """`options` are redis-server's own. It listens on a Unix socket, or with `tcp` on a free loopback port.

    With `tls`, a folder from `make_certificate`, that port speaks only TLS.
    """

    def __init__(
        self, *options: str, tcp: bool = False, config: str = "", tls: Path | None = None, program: str | None = None
    ) -> None:
        self._program = program
        self._folder = tempfile.TemporaryDirectory(prefix="redis-")
        self.folder = Path(self._folder.name)
        self.port = free_port() if tcp else 0
        self.url = f"redis://127.0.0.1:{self.port}" if tcp else f"unix://{self.folder}/redis.sock"
        listening = "bind 127.0.0.1" if tcp else f"unixsocket {self.folder}/redis.sock"
        port = f"port {self.port}"
        if tls:
            self.url = f"rediss://127.0.0.1:{self.port}?ssl_ca_certs={tls}/cert.pem"
            port = _TLS.format(port=self.port, folder=tls)
        (self.folder / "redis.conf").write_text(f'{port}\n{listening}\nsave ""\n{config}\n')
        self._options = options
        self.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._folder.cleanup()

    def start(self) -> None:
        """Also starts it again after `kill`, on the same files and address."""
        if not (program := self._program or find_redis()):
            raise RuntimeError(f"No Redis was found. {HOW_TO_GET_REDIS}")
        command = [program, str(self.folder / "redis.conf"), *self._options, "--logfile", "redis.log"]
        self.process = Process(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_for(lambda: answers(self.url) or self.process.exit_code is not None, what="Redis to start")
        if self.process.exit_code is not None:
            raise RuntimeError(f"Redis did not start: {command}")

    def kill(self) -> None:
        self.process.kill()

    @contextmanager
    def stalled(self) -> Iterator[None]:
        self.process.signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.signal(signal.SIGCONT)

    def replication(self, field: str) -> object:
        """None at the moment when Sentinel changes this server's role, and so closes its connections."""
        with suppress(RedisError), self.client() as redis:
            return redis.info("replication").get(field)
        return None

    def database_url(self, number: int) -> str:
        return f"{self.url}{'&' if '?' in self.url else '?'}db={number}"

    def client(self, database: int = 0) -> Redis:
        return Redis.from_url(self.database_url(database))

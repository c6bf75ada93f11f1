"""The durable Redis that lives in a data folder, for users who have no Redis of their own."""

import fcntl
import os
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from typing import Self

from click import ClickException
from redis import Redis, RedisError

from cli.process import Process
from cli.supervisor import Supervisor
from services.runtime.setting_values import socket_url
from services.runtime.settings import Settings

HOW_TO_GET_REDIS = (
    "Install redis-server or valkey-server (`make setup`, `apt install redis-server`, `brew install redis` "
    "or `conda install -c conda-forge redis-server`), or point --redis-url at a running one."
)
_LOCK_WAIT_SECONDS = 2.0
_PRIVATE = {"port": "0", "unixsocketperm": "600", "save": "", "maxmemory-policy": "noeviction", "loglevel": "warning"}
_DURABLE = {"appendonly": "yes", "appendfsync": "always"}
# A lost job is replaced by a sweeper. Beside the games, the queue would add three disk syncs to each turn's two.
_IN_MEMORY = {"appendonly": "no", "dbfilename": "queue.rdb"}


class PrivateRedis:
    """Holds the data folder's lock for the length of a `with` block."""

    def __init__(self, settings: Settings, program: str) -> None:
        self._folder = settings.data_dir
        self._settings = settings
        self._program = program
        self._log_file = self._folder / "redis.log"

    def __enter__(self) -> Self:
        sockets = self._settings.private_socket.parent
        try:
            for folder in (self._folder, sockets):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if sockets != self._folder and sockets.lstat().st_uid != os.getuid():
                raise PermissionError(f"{sockets} belongs to another user")
            self._lock = os.open(self._folder / "lock", os.O_RDWR | os.O_CREAT, 0o600)
        except OSError as error:
            raise ClickException(
                f"Cannot use {self._folder} as the data folder: {error.strerror or error}. "
                "Choose another with --data-dir."
            ) from None
        self._take_lock()
        return self

    def __exit__(self, *_: object) -> None:
        os.close(self._lock)

    def start(self, supervisor: Supervisor) -> None:
        """Returns once the servers answer."""
        servers = {"private Redis": (self._settings.private_socket, _DURABLE)}
        if self._settings.queue_url is None:
            servers["queue's Redis"] = (self._settings.private_queue_socket, _IN_MEMORY)
        for name, (socket, options) in servers.items():
            launch = partial(self._launch, socket, options)
            supervisor.start(name, launch, stop_last=True, advice=f"Its log is {self._log_file}.")
        supervisor.wait_until(lambda: all(answers(socket_url(socket)) for socket, _ in servers.values()))

    def _launch(self, socket: Path, options: dict[str, str]) -> Process:
        options = _PRIVATE | options | {"unixsocket": str(socket)}
        command = [self._program, *(part for name, value in options.items() for part in (f"--{name}", value))]
        with self._log_file.open("ab") as log:
            # Redis shares the lock, so no second server can open its files while it lives.
            return Process(command, cwd=self._folder, pass_fds=[self._lock], stdout=log, stderr=subprocess.STDOUT)

    def _take_lock(self) -> None:
        # The children of a service that was just killed take a moment to go.
        deadline = time.monotonic() + _LOCK_WAIT_SECONDS
        while not _try_lock(self._lock):
            if time.monotonic() > deadline:
                owner = os.pread(self._lock, 20, 0).decode(errors="replace")
                os.close(self._lock)
                raise ClickException(
                    f"The data folder {self._folder} is in use by process {owner}. "
                    "Stop that one, or choose another folder with --data-dir."
                )
            time.sleep(0.05)
        os.ftruncate(self._lock, 0)
        os.pwrite(self._lock, str(os.getpid()).encode(), 0)


def find_redis() -> str | None:
    """Looks beside this Python first: `make setup` links one there, and the environment may not be activated."""
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    found = shutil.which("redis-server", path=path) or shutil.which("valkey-server", path=path)
    return os.path.abspath(found) if found else None


def answers(url: str) -> bool:
    try:
        with Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1) as client:
            return bool(client.ping())
    except RedisError:
        return False


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True

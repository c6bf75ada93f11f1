"""The durable Redis that lives in a data folder, for users who have no Redis of their own."""

import fcntl
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import Self

from click import ClickException
from redis import Redis, RedisError

from cli.process import Process
from services.settings import Settings

HOW_TO_GET_REDIS = (
    "Install redis-server or valkey-server (`make setup`, `apt install redis-server`, `brew install redis` "
    "or `conda install -c conda-forge redis-server`), or point --redis-url at a running one."
)
_LOCK_WAIT_SECONDS = 2.0


class FolderInUse(ClickException):
    pass


class PrivateRedis:
    """Holds the data folder's lock for the length of a `with` block."""

    def __init__(self, settings: Settings, program: str) -> None:
        self._folder = settings.data_dir
        self._socket = settings.private_socket
        self._program = program
        self._log_file = self._folder / "redis.log"
        self.advice = f"Its log is {self._log_file}."

    def __enter__(self) -> Self:
        try:
            for folder in (self._folder, self._socket.parent):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if self._socket.parent != self._folder and self._socket.parent.lstat().st_uid != os.getuid():
                raise PermissionError(f"{self._socket.parent} belongs to another user")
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

    def launch(self) -> Process:
        options = {
            "port": "0",
            "unixsocket": str(self._socket),
            "unixsocketperm": "600",
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "maxmemory-policy": "noeviction",
            "loglevel": "warning",
        }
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
                raise FolderInUse(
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

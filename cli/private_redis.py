"""The durable Redis that lives in a data folder, for users who have no Redis of their own."""

import fcntl
import logging
import os
import subprocess
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Self

from click import ClickException
from redis import Redis, RedisError, ResponseError

from cli import append_only, redis_programs
from cli.process import Process
from cli.rewriting import Rewriter
from cli.supervisor import Supervisor
from services.runtime.disk import why_full
from services.runtime.setting_values import socket_url
from services.runtime.settings import Settings

_log = logging.getLogger("spades.redis")

_LOCK_WAIT_SECONDS = 2.0
_PRIVATE = {"port": "0", "unixsocketperm": "600", "save": "", "maxmemory-policy": "noeviction", "loglevel": "warning"}
_WRITABLE = {"appendfsync": "always", "min-replicas-to-write": "0"}
# For a full disk. Redis has no read-only switch, but it refuses writes while it lacks a required replica. It still
# writes when a key expires, and under `appendfsync always` it would exit if that write failed.
_READ_ONLY = {"min-replicas-to-write": "1", "appendfsync": "everysec"}
_DURABLE = {"appendonly": "yes"} | _WRITABLE
# The queues need no disk, since a sweep replaces any lost job. In the games' Redis they would cost three syncs a turn.
_IN_MEMORY = {"appendonly": "no", "dbfilename": "queue.rdb"}


class PrivateRedis:
    """Holds the data folder's lock for the length of a `with` block."""

    def __init__(self, settings: Settings, program: str) -> None:
        self._folder = settings.data_dir
        self._settings = settings
        self._program = program
        self._log_file = self._folder / "redis.log"
        self._log_start = 0
        self._full: str | None = None

    def __enter__(self) -> Self:
        if refusal := redis_programs.too_old(self._program, self._folder):
            raise ClickException(refusal)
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
        sockets = [self._settings.private_socket]
        supervisor.start("private Redis", self._launch_durable, stop_last=True, advice=self._advice)
        if self._settings.queue_url is None:
            sockets.append(self._settings.private_queue_socket)
            launch = partial(self._launch, sockets[-1], _IN_MEMORY)
            supervisor.start("queue's Redis", launch, stop_last=True, advice=lambda: f"Its log is {self._log_file}.")
        rewriter = Rewriter(self._folder, self._settings.store_url)
        supervisor.every_second(self._watch_disk)
        supervisor.every_second(rewriter.start_if_due)
        supervisor.before_last_stop(rewriter.finish)
        supervisor.wait_until(lambda: all(answers(socket_url(socket)) for socket in sockets))
        if "short read" in self._latest_log():
            _log.warning("Redis dropped an incomplete end of its append-only file; %s says where.", self._log_file)

    def _launch_durable(self) -> Process:
        if refusal := append_only.manifest_refusal(self._folder):
            raise ClickException(refusal)
        append_only.remove_unfinished_rewrites(self._folder)
        if append_only.drop_unfinished_save(self._folder):
            _log.warning("A half-written save, never acknowledged, was dropped from the append-only file.")
        self._log_start = self._log_file.stat().st_size if self._log_file.exists() else 0
        self._note_disk(why_full(self._folder))
        return self._launch(self._settings.private_socket, _DURABLE | (_READ_ONLY if self._full else {}))

    def _launch(self, socket: Path, options: dict[str, str]) -> Process:
        socket.parent.mkdir(mode=0o700, exist_ok=True)
        options = _PRIVATE | options | {"unixsocket": str(socket)}
        command = [self._program, *(part for name, value in options.items() for part in (f"--{name}", value))]
        with self._log_file.open("ab") as log:
            return Process(
                command,
                cwd=self._folder,
                pass_fds=[self._lock],  # shared, so that no second server can open the files while this one lives
                stdout=log,
                stderr=subprocess.STDOUT,
                restore_signals=False,  # a limit on a file's size then fails the write, and does not kill Redis
            )

    def _latest_log(self) -> str:
        return self._log_file.read_bytes()[self._log_start :].decode(errors="replace")

    def _advice(self) -> str:
        damage = append_only.start_refusal(self._folder, self._program, self._latest_log())
        cause = self._full or (damage and redis_programs.other_writer(self._program, self._folder)) or damage
        return f"{cause or ''}\nIts log is {self._log_file}.".lstrip()

    def _watch_disk(self) -> None:
        full = why_full(self._folder)
        if bool(full) == bool(self._full):
            return
        with suppress(RedisError), Redis.from_url(self._settings.store_url, socket_timeout=1) as redis:
            for name, value in (_READ_ONLY if full else _WRITABLE).items():
                redis.config_set(name, value)
            self._note_disk(full)

    def _note_disk(self, full: str | None) -> None:
        if full and not self._full:
            _log.error("%s Games can be read, but not changed until there is room in %s.", full, self._folder)
        elif self._full and not full:
            _log.warning("The disk of %s has room again, and games can be changed.", self._folder)
        self._full = full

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
        with suppress(OSError):  # a full disk must not keep the games from being read
            os.ftruncate(self._lock, 0)
            os.pwrite(self._lock, str(os.getpid()).encode(), 0)


def answers(url: str) -> bool:
    try:
        with Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1) as client:
            return bool(client.ping())
    except ResponseError:  # as after a write that failed
        return True
    except RedisError:
        return False


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True

"""A real PostgreSQL in a temporary folder, on a Unix socket."""

import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from glob import glob
from itertools import count
from pathlib import Path
from typing import Any, Self

import psutil
import pytest

from cli.process import Process
from tests.support.waiting import wait_for

on_both_databases = pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)

_USER_FOR_ROOT = "nobody"  # PostgreSQL refuses to run as root


def find_postgres() -> Path | None:
    """The folder of its programs. Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(glob("/usr/lib/postgresql/*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


class PostgresServer:
    """Unless it is `durable`, it does not sync to disk, which loses nothing while the machine stays up."""

    def __init__(self, *, durable: bool = False) -> None:
        self._programs = find_postgres() or Path()
        self._folder = tempfile.TemporaryDirectory(prefix="postgres-", dir="/tmp")  # a socket's path must be short
        self.folder = Path(self._folder.name)
        self._options: dict[str, Any] = {"cwd": self.folder, "stdout": subprocess.DEVNULL}
        if os.getuid() == 0:
            shutil.chown(self.folder, _USER_FOR_ROOT)
            self._options["user"] = _USER_FOR_ROOT
        self._settings = ["-k", str(self.folder), "-h", "", *([] if durable else ["-F"])]
        self._numbers = count()
        create = [self._programs / "initdb", "data", "--username=spades", "--auth=trust", "--no-sync", "--no-locale"]
        subprocess.run([*create, "--encoding=UTF8"], check=True, **self._options)
        self.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.signal(signal.SIGQUIT)  # unlike a kill, this frees its shared memory
        self.process.stop(10)
        self._folder.cleanup()

    def start(self) -> None:
        """Also starts it again after `kill`, on the same files."""
        with (self.folder / "log").open("ab") as log:
            command = [str(self._programs / "postgres"), "-D", "data", *self._settings]
            self.process = Process(command, stderr=log, **self._options)
        wait_for(lambda: self._answers() or self.process.exit_code is not None, 60, "PostgreSQL to start")
        if self.process.exit_code is not None:
            raise RuntimeError(f"PostgreSQL did not start:\n{(self.folder / 'log').read_text()}")

    def kill(self) -> None:
        self.process.signal(signal.SIGSTOP)  # so that it starts no more children
        children = self._signal_children(signal.SIGKILL)
        self.process.kill()
        wait_for(lambda: all(map(_has_ended, children)), what="PostgreSQL's processes to end")

    @contextmanager
    def stalled(self) -> Iterator[None]:
        self.process.signal(signal.SIGSTOP)
        self._signal_children(signal.SIGSTOP)
        try:
            yield
        finally:
            self._signal_children(signal.SIGCONT)
            self.process.signal(signal.SIGCONT)

    def url(self, database: str) -> str:
        return f"postgresql://spades@/{database}?host={self.folder}"

    def new_database(self) -> str:
        """The URL of an empty database."""
        import psycopg

        name = f"test_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _signal_children(self, number: int) -> list[psutil.Process]:
        """Each has a process group of its own."""
        children = psutil.Process(self.process.pid).children()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.send_signal(number)
        return children

    def _answers(self) -> bool:
        ask = [self._programs / "pg_isready", "--quiet", f"--dbname={self.url('postgres')}"]
        return subprocess.run(ask).returncode == 0


def _has_ended(process: psutil.Process) -> bool:
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True

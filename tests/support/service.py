"""The `spades` command and its workers, as real processes."""

import re
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

import psutil
from redis import Redis

from cli.process import Process, child_environment, python_module
from services.runtime.settings import Settings
from tests.support.waiting import wait_for

SPADES = python_module("cli")
WORKER_READY = "The turns worker is ready."
START_SECONDS = 300  # time enough to compile Sharp's kernels on a busy machine


class Running:
    """A process whose output is kept. The end of a `with` block kills it."""

    def __init__(self, command: Sequence[str], settings: Settings, **variables: str) -> None:
        self.settings = settings
        self._command = command
        self._variables = variables
        self._folder = tempfile.TemporaryDirectory(prefix="spades-")
        self._log = Path(self._folder.name, "output")
        self.launch()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._folder.cleanup()

    def launch(self) -> None:
        environment = child_environment(self.settings, TMPDIR=self._folder.name, **self._variables)
        with self._log.open("ab") as log:
            self._launched_at = log.tell()
            self.process = Process(
                self._command, env=environment, cwd=self._folder.name, stdout=log, stderr=subprocess.STDOUT
            )

    def output_size(self) -> int:
        return self._log.stat().st_size

    def output(self, since: int = 0) -> str:
        with self._log.open("rb") as log:
            log.seek(since)
            return log.read().decode(errors="replace")

    def wait_to_print(self, pattern: str) -> re.Match[str]:
        """Looks only at what it has printed since its last launch."""

        def printed() -> re.Match[str] | None:
            ended = self.process.exit_code is not None
            found = re.search(pattern, self.output(self._launched_at))
            if ended and not found:
                raise RuntimeError(f"It ended without printing {pattern!r}:\n{self.output()}")
            return found

        return wait_for(printed, START_SECONDS, f"{pattern!r} to be printed")

    def descendants(self, name: str = "") -> list[psutil.Process]:
        """The live processes under this one: all or only those of that name. Only Linux has the names."""
        try:
            found = psutil.Process(self.process.pid).children(recursive=True)
        except psutil.NoSuchProcess:
            return []
        return [process for process in found if alive(process) and name in ("", _name(process))]

    def stop(self) -> int:
        return self.process.stop(60)

    def kill(self) -> None:
        family = self.descendants()
        self.process.kill()
        wait_for(lambda: not any(map(alive, family)), what="its children to end")


class Service(Running):
    """`spades serve`, ready for requests at `url`. It keeps its port when started again."""

    def __init__(self, settings: Settings, command: Sequence[str] = (*SPADES, "serve"), **variables: str) -> None:
        super().__init__(command, settings, **variables)
        try:
            self.url = self._wait_for_url()
        except BaseException:
            self.__exit__()
            raise
        self.settings = replace(settings, port=urlsplit(self.url).port or 0)

    def start(self) -> None:
        self.launch()
        self._wait_for_url()

    def api_processes(self) -> list[psutil.Process]:
        """Gunicorn's workers, without their master."""
        return self.descendants("spades-api")

    def workers(self, kind: str) -> list[psutil.Process]:
        return self.descendants(f"spades-{kind}")

    def turn_workers(self) -> list[psutil.Process]:
        return self.workers("turns")

    def private_redis(self, *, queue: bool = False) -> psutil.Process:
        with Redis.from_url(self.settings.jobs_url if queue else self.settings.store_url) as redis:
            return psutil.Process(redis.info("server")["process_id"])

    def _wait_for_url(self) -> str:
        return self.wait_to_print(r"(?:ready|listening) at (http://[^\s,]+)")[1]


def worker(kind: str, settings: Settings) -> Running:
    """One `turns` or `batch` worker with no supervisor."""
    return Running(python_module("workers.runner", kind), settings)


def run_spades(settings: Settings, *arguments: str, **options: Any) -> subprocess.CompletedProcess[str]:
    options = {"env": child_environment(settings), "timeout": START_SECONDS} | options
    return subprocess.run([*SPADES, *arguments], capture_output=True, text=True, **options)


def local_settings(folder: Path, **changes: Any) -> Settings:
    """A free port, a data folder of its own, and no rate limits."""
    return replace(Settings(port=0, data_dir=folder, rate_limit=False), **changes)


def alive(process: psutil.Process) -> bool:
    try:
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return False


def _name(process: psutil.Process) -> str:
    try:
        return str(process.name())
    except psutil.NoSuchProcess:
        return ""

"""Child processes that cannot outlive the command that started them, even when it is killed with SIGKILL."""

import multiprocessing
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from services.runtime.settings import Settings

# Blocks until the parent's end of the pipe closes, then kills its own process group: the child and all that it forked.
_GUARD = ["/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "NUMBA_NUM_THREADS"), "1"
)


class Process:
    """Runs a command in a process group of its own, beside a guard that kills the group if the parent dies."""

    def __init__(self, command: Sequence[str], **options: Any) -> None:
        self._guard = subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0)
        try:
            self._child = subprocess.Popen(command, stdin=subprocess.DEVNULL, process_group=self._guard.pid, **options)
        except OSError:
            self._guard.communicate()
            raise
        self.pid = self._child.pid

    @property
    def exit_code(self) -> int | None:
        """None while it runs; the negated signal number if a signal ended it."""
        return self._child.poll()

    def signal(self, number: int) -> None:
        self._child.send_signal(number)

    def stop(self, seconds: float) -> int:
        """Asks the child to end, and kills it if it takes longer than this."""
        self._child.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(seconds)
        return self.kill()

    def kill(self) -> int:
        if self._guard.returncode is None:
            self._guard.communicate()
        self._child.kill()
        return self._child.wait()


class Forked:
    """Runs a function in a fork of this process. It stays in this process's group, so the same guard covers both."""

    def __init__(self, name: str, function: Callable[[], None]) -> None:
        def run() -> None:
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                signal.signal(number, signal.SIG_DFL)
            name_process(name)
            function()

        self._child = multiprocessing.get_context("fork").Process(target=run, name=name)
        self._child.start()

    @property
    def exit_code(self) -> int | None:
        return self._child.exitcode

    def signal(self, number: int) -> None:
        if self._child.pid and self._child.is_alive():
            os.kill(self._child.pid, number)

    def kill(self) -> int:
        self._child.kill()
        self._child.join()
        return self._child.exitcode or 0


def name_process(name: str) -> None:
    """Sets the name that `top` and `ps -e` show, on Linux. Forks all have their parent's command line."""
    with suppress(OSError):
        Path("/proc/self/comm").write_text(name)


def python_module(name: str, *arguments: str) -> list[str]:
    # -P keeps an app.py or api/ in the user's working folder from shadowing ours.
    return [sys.executable, "-P", "-m", name, *arguments]


def child_environment(settings: Settings, **extra: str) -> Mapping[str, str]:
    """Each process computes on one thread: a BLAS pool in each would only fight the others for the cores."""
    return {**os.environ, **_ONE_THREAD, **settings.to_env(), **extra}

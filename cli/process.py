"""A child process that cannot outlive its parent, even when the parent is killed with SIGKILL."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from services.runtime.settings import Settings

# Blocks until the parent's end of the pipe closes, then kills its own process group: the child and all that it forked.
_GUARD = ["/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "NUMBA_NUM_THREADS"), "1"
)


class Process:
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

    def lower_priority(self, niceness: int) -> None:
        with suppress(OSError):
            os.setpriority(os.PRIO_PGRP, self._guard.pid, niceness)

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


def python_module(name: str, *arguments: str) -> list[str]:
    # -P keeps an app.py or api/ in the user's working folder from shadowing ours.
    return [sys.executable, "-P", "-m", name, *arguments]


def child_environment(settings: Settings, **extra: str) -> Mapping[str, str]:
    """Each process computes on one thread: a BLAS pool in each would only fight the others for the cores."""
    return {**os.environ, **_ONE_THREAD, **settings.to_env(), **extra}

"""Keeps a set of child processes running until told to stop."""

import logging
import signal
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from click import ClickException

from cli.process import Forked, Process

_log = logging.getLogger("spades.supervisor")

_POLL_SECONDS = 0.1
_LONGEST_PAUSE_SECONDS = 2.0
_STABLE_SECONDS = 5.0
_REPEAT_SECONDS = 0.2
_FAILED_STARTS_ALLOWED = 3

Launch = Callable[[], Process | Forked]


@dataclass
class _Child:
    name: str
    launch: Launch
    stop_last: bool
    advice: Callable[[], str]
    process: Process | Forked | None = None
    started_at: float = 0.0
    restart_at: float = 0.0
    failures: int = 0
    quick_exits: int = 0  # in a row


class Supervisor:
    """Leaving the `with` block stops every child."""

    def __init__(self, shutdown_seconds: float) -> None:
        self._shutdown_seconds = shutdown_seconds
        self._children: list[_Child] = []
        self._chores: list[Callable[[], None]] = []
        self._next_chores = 0.0
        self._last_tasks: list[Callable[[Callable[[], bool]], None]] = []
        self._asked_at: float | None = None
        self._hurried = False
        self._running = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop(last=False)
        try:
            for task in self._last_tasks:
                task(lambda: self._hurried)
        finally:
            self._stop(last=True)

    @property
    def stopping(self) -> bool:
        return self._asked_at is not None

    def stop_on_signals(self) -> None:
        """SIGINT, SIGTERM or SIGHUP then ends `run` and `wait_until`; a second one cuts the shutdown short."""
        signal.signal(signal.SIGINT, self._request_stop)
        signal.signal(signal.SIGTERM, self._request_stop)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
            signal.signal(signal.SIGHUP, self._request_stop)

    def start(self, name: str, launch: Launch, *, stop_last: bool = False, advice: Callable[[], str] = str) -> None:
        """`advice` tells the user where to look if this child cannot start."""
        child = _Child(name, launch, stop_last, advice)
        self._children.append(child)
        self._tend(child)

    def every_second(self, chore: Callable[[], None]) -> None:
        self._chores.append(chore)

    def before_last_stop(self, task: Callable[[Callable[[], bool]], None]) -> None:
        """Runs `task` when only the `stop_last` children are left. Its argument says whether to cut it short."""
        self._last_tasks.append(task)

    def wait_until(self, ready: Callable[[], bool], seconds: float = float("inf")) -> bool:
        """Restarts any child that exits, until `ready`. This is for start-up, so one that keeps failing is an error."""
        deadline = time.monotonic() + seconds
        while not self.stopping and time.monotonic() < deadline:
            if ready():
                return True
            self._tend_all()
            for child in self._children:
                if child.failures >= _FAILED_STARTS_ALLOWED:
                    raise ClickException(f"The {child.name} could not start. {child.advice() or 'Its log is above.'}")
        return False

    def run(self, until: Callable[[], bool] = bool) -> None:
        """Restarts any child that exits, however often it does."""
        self._running = True
        while not self.stopping and not until():
            self._tend_all()

    def _request_stop(self, *_: object) -> None:
        # Under `make run` one Ctrl-C or SIGTERM can arrive twice, from the terminal and from make.
        now = time.monotonic()
        self._asked_at = self._asked_at or now
        self._hurried = now - self._asked_at > _REPEAT_SECONDS

    def _tend_all(self) -> None:
        for child in self._children:
            self._tend(child)
        if time.monotonic() >= self._next_chores:
            self._next_chores = time.monotonic() + 1
            for chore in self._chores:
                chore()
        time.sleep(_POLL_SECONDS)

    def _tend(self, child: _Child) -> None:
        now = time.monotonic()
        if child.process and child.process.exit_code is not None:
            status = child.process.kill()
            self._schedule_restart(child, f"ended with status {status}", killed=status == -signal.SIGKILL)
        if child.process is None and now >= child.restart_at and not self.stopping:
            child.started_at = now
            try:
                child.process = child.launch()
            except OSError as error:
                self._schedule_restart(child, f"could not be launched ({error})")

    def _schedule_restart(self, child: _Child, what_happened: str, *, killed: bool = False) -> None:
        """A child that keeps failing waits longer each time. Being killed from outside is not a failure."""
        now = time.monotonic()
        child.process = None
        child.failures += not killed
        child.quick_exits = child.quick_exits + 1 if now - child.started_at < _STABLE_SECONDS and not killed else 0
        advice = child.advice() if child.quick_exits == _FAILED_STARTS_ALLOWED and self._running else ""
        _log.warning("%s", f"The {child.name} {what_happened}; starting it again. {advice}".rstrip())
        child.restart_at = now + min(_LONGEST_PAUSE_SECONDS, _POLL_SECONDS * child.quick_exits**2)

    def _stop(self, *, last: bool) -> None:
        processes = [child.process for child in self._children if child.process and child.stop_last == last]
        for process in processes:
            process.signal(signal.SIGTERM)
        deadline = time.monotonic() + self._shutdown_seconds
        while time.monotonic() < deadline and not self._hurried:
            if all(process.exit_code is not None for process in processes):
                break
            time.sleep(_POLL_SECONDS / 4)
        for process in processes:
            process.kill()

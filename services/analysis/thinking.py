"""Bot decisions for routes. A search runs beside the event loop, so that it never stalls other requests."""

import logging
import sys
import threading
import time
from collections.abc import Callable
from functools import cached_property, partial
from typing import TypeVar

from gevent import monkey
from gevent.threadpool import ThreadPool

from engine import bots
from engine.bots.decision import Decision
from engine.view import SeatView
from services.errors import Overloaded
from services.runtime import metrics

_log = logging.getLogger("spades.bots")
_T = TypeVar("_T")

# A request gives up the interpreter at every system call, and Python's default lets a search keep it for 5 ms.
_SWITCH_SECONDS = 0.0001


class Thinker:
    def __init__(self, threads: int, backlog: int) -> None:
        self._threads = threads
        self._places = threading.Semaphore(threads + backlog)
        self._searching = threading.Semaphore(threads)

    def decide(self, view: SeatView, level: str, seed: int = 0, effort: int | None = None) -> Decision:
        """If a bot fails, the next simpler level answers, and the decision's `level` says so."""
        think = partial(_timed_decision, view, level, seed, effort)
        outcome, seconds = self._search(think) if level == "sharp" else think()
        if isinstance(outcome, Decision):
            metrics.thought(level, seconds)
            return outcome
        metrics.bot_failed(level)
        if level == bots.LEVELS[0]:
            raise RuntimeError("The simplest bot failed.") from outcome
        _log.error("bot failed", exc_info=outcome, extra={"bot": level})
        return self.decide(view, bots.LEVELS[bots.LEVELS.index(level) - 1], seed)

    def _search(self, think: Callable[[], _T]) -> _T:
        if not self._places.acquire(blocking=False):
            raise Overloaded("Too many searches are waiting. Try again shortly, or ask for the level regular.")
        try:
            with self._searching:
                # Without gevent, each request has a real thread already.
                return self._pool.apply(think) if monkey.is_module_patched("socket") else think()
        finally:
            self._places.release()

    @cached_property
    def _pool(self) -> ThreadPool:
        """Made on first use, which is after any fork."""
        sys.setswitchinterval(_SWITCH_SECONDS)
        return ThreadPool(self._threads)


def _timed_decision(view: SeatView, level: str, seed: int, effort: int | None) -> tuple[Decision | Exception, float]:
    """Returns a failure rather than raising it, since gevent's pool would print it outside the log."""
    started = time.perf_counter()
    outcome: Decision | Exception
    try:
        outcome = bots.decide(view, level, seed, effort)
    except Exception as error:
        outcome = error
    return outcome, time.perf_counter() - started

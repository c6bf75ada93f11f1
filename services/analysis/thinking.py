"""Bot decisions for routes. A search runs in a thread of its own, so that it never stalls other requests."""

import logging
import sys
import time
from collections.abc import Callable
from functools import cached_property, partial
from typing import TypeVar

from gevent import monkey
from gevent.threadpool import ThreadPool

from engine import bots
from engine.bots.decision import Decision
from engine.state import Action
from engine.view import SeatView
from services.analysis.effort import effort_after
from services.runtime import metrics
from services.runtime.fairness import FairLine

_log = logging.getLogger("spades.bots")
_T = TypeVar("_T")
_Ask = Callable[[SeatView, str, int, int | None], _T]

# A request releases the GIL at every system call, and by default a search could then hold it for 5 ms.
_SWITCH_SECONDS = 0.0001
_TOO_MANY = "Too many searches are waiting. Try again shortly, or ask for the level regular."


class Thinker:
    """Searches wait in one line, where callers take turns. A move that needs none is answered at once."""

    def __init__(self, threads: int, backlog: int) -> None:
        self._threads = threads
        self._searches = FairLine(threads, backlog, _TOO_MANY)

    def decide(
        self, view: SeatView, level: str, seed: int = 0, effort: int | None = None, *, may_hurry: bool = False
    ) -> Decision:
        """If a bot fails, the next simpler level answers, and the decision's `level` says so.

        With `may_hurry`, a search that had to wait long is given less effort.
        """
        return self._ask(bots.decide, view, level, seed, effort, may_hurry)[0]

    def choose(self, view: SeatView, level: str, seed: int = 0, effort: int | None = None) -> tuple[Action, str]:
        """The move without its reason, and the level that chose it."""
        return self._ask(bots.choose, view, level, seed, effort, may_hurry=False)

    def search(self, work: Callable[[], _T]) -> _T:
        """Runs other long work of Sharp's, such as an evaluation, in the same line as the searches."""
        with self._searches.turn():
            outcome, _ = self._beside_requests(work)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _ask(
        self, ask: _Ask[_T], view: SeatView, level: str, seed: int, effort: int | None, may_hurry: bool
    ) -> tuple[_T, str]:
        if bots.will_search(view, level, effort):
            arrived = time.monotonic()
            with self._searches.turn():
                if may_hurry:
                    effort = effort_after(time.monotonic() - arrived)
                outcome, seconds = self._beside_requests(partial(ask, view, level, seed, effort))
        else:
            outcome, seconds = _timed(partial(ask, view, level, seed, effort))
        if not isinstance(outcome, Exception):
            metrics.thought(level, seconds)
            return outcome, level
        metrics.bot_failed(level)
        if level == bots.LEVELS[0]:
            raise RuntimeError("The simplest bot failed.") from outcome
        _log.error("bot failed", exc_info=outcome, extra={"bot": level})
        return self._ask(ask, view, bots.LEVELS[bots.LEVELS.index(level) - 1], seed, None, may_hurry=False)

    def _beside_requests(self, work: Callable[[], _T]) -> tuple[_T | Exception, float]:
        if not monkey.is_module_patched("socket"):  # without gevent, each request has a real thread already
            return _timed(work)
        return self._pool.apply(partial(_timed, work))

    @cached_property
    def _pool(self) -> ThreadPool:
        """Made on first use, which is after any fork."""
        sys.setswitchinterval(_SWITCH_SECONDS)
        return ThreadPool(self._threads)


def _timed(work: Callable[[], _T]) -> tuple[_T | Exception, float]:
    """Returns a failure rather than raising it, since gevent's pool would print it outside the log."""
    started = time.perf_counter()
    outcome: _T | Exception
    try:
        outcome = work()
    except Exception as error:
        outcome = error
    return outcome, time.perf_counter() - started

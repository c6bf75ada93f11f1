"""Shares what is scarce in one process among callers, so that none can crowd out another."""

import math
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TypeVar

from services.errors import Overloaded
from services.runtime.callers import caller

_T = TypeVar("_T")

_PAUSE_SECONDS = 0.001  # a pause of 0 would not make gevent look at its sockets


class FairLine:
    """Lets `places` in at once, and the waiting callers in turn. Past `backlog`, whoever has most waiting loses one."""

    def __init__(self, places: int, backlog: float = math.inf, refusal: str = "") -> None:
        self._free, self._backlog, self._refusal = places, backlog, refusal
        self._waiting: dict[str, deque[Future[None]]] = {}  # the caller who is next comes first
        self._lock = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        name = caller.get()
        if ticket := self._join(name):
            ticket.result()
        try:
            yield
        finally:
            self._leave(name)

    def _join(self, name: str) -> Future[None] | None:
        with self._lock:
            if self._free:
                self._free -= 1
                return None
            ticket: Future[None] = Future()
            self._waiting.setdefault(name, deque()).append(ticket)
            if sum(map(len, self._waiting.values())) > self._backlog:
                greediest = max(self._waiting, key=lambda other: (len(self._waiting[other]), other == name))
                self._waiting[greediest].pop().set_exception(Overloaded(self._refusal))
                if not self._waiting[greediest]:
                    del self._waiting[greediest]
            return ticket

    def _leave(self, name: str) -> None:
        with self._lock:
            if name in self._waiting:
                self._waiting[name] = self._waiting.pop(name)
            if not self._waiting:
                self._free += 1
                return
            following = next(iter(self._waiting))
            tickets = self._waiting.pop(following)
            tickets.popleft().set_result(None)
            if tickets:
                self._waiting[following] = tickets


_long_work = FairLine(places=1)


def give_way() -> None:
    """Call this between the slices of a long request, each of a millisecond or two.

    However many long requests there are, the others then wait for one slice at a time.
    """
    with _long_work.turn():
        time.sleep(_PAUSE_SECONDS)


def in_slices(items: list[_T], size: int) -> Iterator[list[_T]]:
    """Gives way before each slice but the first."""
    for first in range(0, len(items), size):
        if first:
            give_way()
        yield items[first : first + size]

"""One worker process, configured by the environment: `python -m workers.runner KIND`."""

import logging
import math
import signal
import sys
import threading
from collections.abc import Callable
from typing import NamedTuple

from rq.job import Job

from engine.hosted.clock import now
from services.analysis import batches
from services.hosting import turns
from services.ranking import matching
from services.runtime import ceiling, health, logs
from services.runtime.loading import load_sharp
from services.runtime.wiring import Services
from store.errors import StorageUnavailable
from store.redis import expiry
from store.redis.queues import BATCH, EXHIBITION_SEARCHES, EXHIBITIONS, REVIEWS, SEARCHES, TURNS, WEBHOOKS
from workers import webhooks
from workers.context import services
from workers.servers import WorkerOfSeveralServers
from workers.worker import LeanWorker, perform

_logger = logging.getLogger("workers.runner")

Chore = Callable[[Services], None]


class _Kind(NamedTuple):
    queues: list[str]
    chores: dict[Chore, float]  # what it does periodically beside its jobs, and the seconds between runs
    streak: float = math.inf  # after this many jobs from the earlier queues, the last queue gets a turn
    needs_sharp: bool = True


def _announcing(kind: str) -> Chore:
    return lambda wired: wired.queues.announce_worker(kind)


_TURNS_CHORES: dict[Chore, float] = {
    turns.sweep: 0.25,
    matching.sweep: 0.25,
    turns.delete_expired: 1,
    _announcing("turns"): 1,
    lambda wired: expiry.delete_expired(wired.redis, now()): 5,
    health.record_replicas: 2,
    ceiling.warn_if_nearly_full: 60,
}
_KINDS = {
    "turns": _Kind([TURNS, EXHIBITIONS], _TURNS_CHORES),
    "search": _Kind([SEARCHES, EXHIBITION_SEARCHES], {_announcing("search"): 1}, streak=3),
    "batch": _Kind([REVIEWS, BATCH], {batches.sweep: 1}, streak=10),
    "webhooks": _Kind([WEBHOOKS], {webhooks.sweep: 0.25}, needs_sharp=False),
}


def _repeat(chore: Chore, seconds: float, stopping: threading.Event) -> None:
    while True:
        try:
            chore(services())
        except StorageUnavailable as error:
            _logger.debug("A sweep must wait for Redis: %s", error)
        except Exception:
            _logger.exception("A sweep failed.")
        if stopping.wait(seconds):
            return


def _worker_for(urls: list[str], kind: _Kind) -> LeanWorker | WorkerOfSeveralServers:
    def for_one(url: str, do_job: Callable[[Job], None]) -> LeanWorker:
        return LeanWorker(url, kind.queues, do_job, streak=kind.streak)

    return for_one(urls[0], perform) if len(urls) == 1 else WorkerOfSeveralServers(urls, for_one)


def run(kind: str) -> None:
    """Works until SIGTERM or SIGINT, and finishes the current job."""
    wired = services()
    logs.configure(wired.settings.log_level)
    if _KINDS[kind].needs_sharp:
        load_sharp()
    stopping = threading.Event()
    worker = _worker_for(wired.settings.jobs_urls, _KINDS[kind])
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, worker.request_stop)
    for chore, seconds in _KINDS[kind].chores.items():
        threading.Thread(target=_repeat, args=(chore, seconds, stopping), daemon=True).start()
    _logger.info("The %s worker is ready.", kind)
    worker.run()
    stopping.set()


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in _KINDS:
        sys.exit(f"Usage: python -m workers.runner {'|'.join(_KINDS)}")
    run(sys.argv[1])

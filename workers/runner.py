"""One worker process, configured by the environment: `python -m workers.runner turns` or `batch`."""

import logging
import signal
import sys
import threading
from collections.abc import Callable

from engine import bots
from services.analysis import batches
from services.hosting import turns
from services.runtime import logs
from services.runtime.wiring import Services
from store.errors import StorageUnavailable
from store.queues import BATCH, EXHIBITIONS, REVIEWS, TURNS
from workers.context import services
from workers.worker import LeanWorker

_logger = logging.getLogger("workers.runner")

Chore = Callable[[Services], None]

_QUEUES = {"turns": [TURNS, EXHIBITIONS], "batch": [REVIEWS, BATCH]}

# What each kind of process does beside its jobs, and how many seconds apart.
_CHORES: dict[str, list[tuple[Chore, float]]] = {
    "turns": [(turns.sweep, 0.25), (turns.delete_expired, 1.0), (lambda wired: wired.queues.announce_worker(), 1.0)],
    "batch": [(batches.sweep, 1.0)],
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


def _warm() -> None:
    try:
        bots.warm()
    except Exception:
        _logger.exception("Sharp could not be loaded, so Regular will take its turns.")


def run(kind: str) -> None:
    """Works until SIGTERM or SIGINT, and finishes the job in hand."""
    wired = services()
    logs.configure(wired.settings.log_level)
    _warm()
    stopping = threading.Event()
    worker = LeanWorker(wired.queues.url, _QUEUES[kind])
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, worker.request_stop)
    for chore, seconds in _CHORES[kind]:
        threading.Thread(target=_repeat, args=(chore, seconds, stopping), daemon=True).start()
    _logger.info("The %s worker is ready.", kind)
    worker.run()
    stopping.set()


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in _QUEUES:
        sys.exit("Usage: python -m workers.runner turns|batch")
    run(sys.argv[1])

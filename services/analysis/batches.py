"""What simulations and reviews share: starting a batch, doing one of its parts, and replacing lost jobs.

A job names a batch, not a part. It claims a part and at once queues the next job, so any number of workers can join
in, batches take turns, and the queue holds about one job for each.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from schemas.base import Json
from services.errors import Overloaded
from services.runtime.wiring import Services
from store.batches import LEASE_SECONDS, BatchStore
from store.errors import StorageUnavailable
from store.queues import BATCH, REVIEWS

_logger = logging.getLogger(__name__)

_PART_TIMEOUT_SECONDS = 3600
_RETRY_AFTER_SECONDS = 30


class Kind(NamedTuple):
    name: str
    queue: str
    job: str
    most_unfinished: int
    keep_seconds: int

    def store(self, services: Services) -> BatchStore:
        return BatchStore(services.redis, self.name, self.keep_seconds)


SIMULATION = Kind("simulation", BATCH, "workers.batches.simulate", 50, 7 * 24 * 3600)
REVIEW = Kind("review", REVIEWS, "workers.batches.review", 500, 0)
KINDS = (SIMULATION, REVIEW)


class Part(NamedTuple):
    batch_id: str
    number: int
    request: Json
    unwanted: threading.Event  # set once the batch is cancelled, or another worker has done this part


class Unwanted(Exception):
    """Raised by a part's work to give up, once `Part.unwanted` is set."""


def start(services: Services, kind: Kind, batch_id: str, request: Json, parts: int) -> None:
    store = kind.store(services)
    limit = min(kind.most_unfinished, services.settings.max_queued_jobs)
    if len(store.unfinished()) >= limit:
        raise Overloaded(f"{limit} {kind.name}s are unfinished, which is the limit. Try later.", _RETRY_AFTER_SECONDS)
    store.start(batch_id, request, parts)
    with suppress(StorageUnavailable):  # the batch is stored, so the sweeper will ask again
        _request_jobs(services, kind, [batch_id])


def do_part(services: Services, kind: Kind, batch_id: str, work: Callable[[Services, Part], object]) -> None:
    """Does one part that nobody else is doing, if there is one, and stores what `work` gives for it."""
    store = kind.store(services)
    claimed = store.claim(batch_id)
    if claimed is None:
        return
    part = Part(batch_id, *claimed, threading.Event())
    try:
        with _leased(store, part):
            _request_jobs(services, kind, [batch_id])
            result = work(services, part)
    except Unwanted:
        return
    except StorageUnavailable:
        raise  # the lease runs out, and the part is done again
    except Exception:
        _logger.exception("A %s failed.", kind.name, extra={"batch": batch_id, "part": part.number})
        store.stop(batch_id, "failed")
    else:
        store.complete(batch_id, part.number, result)


def sweep(services: Services) -> None:
    """Keeps a job waiting for every unfinished batch. Such a job also finds the part that a dead worker held."""
    for kind in KINDS:
        if unfinished := kind.store(services).unfinished():
            _request_jobs(services, kind, unfinished)


def _request_jobs(services: Services, kind: Kind, batch_ids: list[str]) -> None:
    waiting = services.queues.waiting(kind.queue)
    for batch_id in batch_ids:
        if batch_id not in waiting:
            services.queues.enqueue(kind.queue, kind.job, batch_id, label=batch_id, timeout=_PART_TIMEOUT_SECONDS)


@contextmanager
def _leased(store: BatchStore, part: Part) -> Iterator[None]:
    done = threading.Event()

    def renew() -> None:
        while not done.wait(LEASE_SECONDS / 4):
            with suppress(StorageUnavailable):
                if not store.renew(part.batch_id, part.number):
                    part.unwanted.set()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        done.set()

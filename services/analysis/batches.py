"""What simulations and reviews share: starting a batch, doing one of its parts, and replacing lost jobs.

A batch is one simulation or one review, split into parts. A job names the batch. Its worker claims any free part and
at once queues another job for the batch. So any number of workers can join in, callers take turns, and the queue holds
about one job for each batch.
"""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from schemas.base import Json
from services.errors import Overloaded
from services.runtime.callers import caller
from services.runtime.ceiling import require_space
from services.runtime.wiring import Services
from store.errors import StorageUnavailable
from store.redis.batches import LEASE_SECONDS, BatchStore
from store.redis.queues import BATCH, REVIEWS, has_room

_logger = logging.getLogger(__name__)

_PART_TIMEOUT_SECONDS = 3600
_RETRY_AFTER_SECONDS = 30
_BYTES_A_PART = 1000  # an estimate, since the results are stored later
_LOOK_SECONDS = LEASE_SECONDS / 8


class Kind(NamedTuple):
    name: str
    queue: str
    job: str
    most_unfinished: int  # for one caller
    keep_seconds: int

    def store(self, services: Services) -> BatchStore:
        return BatchStore(services.redis, self.name, self.keep_seconds)


SIMULATION = Kind("simulation", BATCH, "workers.batches.simulate", 50, 7 * 24 * 3600)
REVIEW = Kind("review", REVIEWS, "workers.batches.review", 500, 0)
KINDS = (SIMULATION, REVIEW)


@dataclass(frozen=True)
class Part:
    batch_id: str
    number: int
    request: Json
    # Set once the batch is cancelled, or another worker has done this part.
    unwanted: threading.Event = field(default_factory=threading.Event)
    others_waiting: threading.Event = field(default_factory=threading.Event)
    paused_at: Any = None  # the `progress` of the last `Paused` that this part raised


class Unwanted(Exception):
    """Raised by a part's work to give up, once `Part.unwanted` is set."""


class Paused(Exception):
    """Raised by a long part's work to let others go first, once `Part.others_waiting` is set."""

    def __init__(self, progress: object) -> None:
        self.progress = progress


def start(services: Services, kind: Kind, batch_id: str, request: Json, parts: int) -> None:
    store = kind.store(services)
    require_space(services)
    _require_share(services, kind, Counter(store.callers(store.unfinished())))
    store.start(batch_id, request, parts, caller.get())
    services.daily_storage.add(parts * _BYTES_A_PART)
    with suppress(StorageUnavailable):  # the batch is stored, so the sweeper will ask again
        _request_job(services, kind, batch_id, caller.get())


def _require_share(services: Services, kind: Kind, unfinished: Counter[str]) -> None:
    most_of_all = services.settings.max_queued_jobs
    if unfinished[caller.get()] >= kind.most_unfinished:
        problem = f"You have {kind.most_unfinished} unfinished {kind.name}s, which is the limit for one caller."
    elif not has_room(unfinished, caller.get(), most_of_all):
        problem = f"{most_of_all} {kind.name}s are unfinished, which is the limit."
    else:
        return
    raise Overloaded(f"{problem} Try later.", _RETRY_AFTER_SECONDS)


def do_part(services: Services, kind: Kind, batch_id: str, work: Callable[[Services, Part], object]) -> None:
    """Does one part that nobody else is doing, if there is one, and stores what `work` gives for it."""
    store = kind.store(services)
    claimed = store.claim(batch_id)
    if claimed is None:
        return
    part = Part(batch_id, *claimed, paused_at=store.paused_at(batch_id, claimed[0]))
    (owner,) = store.callers([batch_id])
    try:
        with _leased(services, store, part):
            _request_job(services, kind, batch_id, owner)
            result = work(services, part)
    except Unwanted:
        return
    except Paused as pause:
        store.pause(batch_id, part.number, pause.progress)
        _request_job(services, kind, batch_id, owner)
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
        store = kind.store(services)
        if unfinished := store.unfinished():
            jobless = list(set(unfinished) - services.queues.waiting(kind.queue))
            for batch_id, owner in zip(jobless, store.callers(jobless), strict=True):
                _request_job(services, kind, batch_id, owner)


def _request_job(services: Services, kind: Kind, batch_id: str, owner: str) -> None:
    services.queues.enqueue_in_turn(
        kind.queue, kind.job, batch_id, label=batch_id, caller=owner, timeout=_PART_TIMEOUT_SECONDS
    )


@contextmanager
def _leased(services: Services, store: BatchStore, part: Part) -> Iterator[None]:
    done = threading.Event()

    def look_around() -> None:
        while not done.wait(_LOOK_SECONDS):
            with suppress(StorageUnavailable):
                if not store.renew(part.batch_id, part.number):
                    part.unwanted.set()
                # One waiting job is this batch's own next one.
                if services.queues.depth(REVIEWS) + services.queues.depth(BATCH) > 1:
                    part.others_waiting.set()

    looking = threading.Thread(target=look_around, daemon=True)
    looking.start()
    try:
        yield
    finally:
        done.set()
        looking.join()  # a late renewal would keep the lease on a part that has been paused

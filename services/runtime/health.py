"""Whether hosted games can be played, and how far behind the workers are."""

from typing import NamedTuple

from engine.hosted.clock import now
from services.runtime.wiring import Services
from store.errors import StorageUnavailable
from store.queues import QUEUES

_SWEEP_ALLOWANCE_MS = 1000


class Backlog(NamedTuple):
    queue_depths: dict[str, int]
    overdue_turns: int


def readiness(services: Services) -> dict[str, bool]:
    try:
        with services.redis.client() as redis:
            redis.ping()
        return {"redis": True, "worker": services.queues.worker_alive()}
    except StorageUnavailable:
        return {"redis": False, "worker": False}


def backlog(services: Services) -> Backlog:
    depths = {queue: services.queues.depth(queue) for queue in QUEUES}
    return Backlog(depths, services.games.count_due(now() - _SWEEP_ALLOWANCE_MS))

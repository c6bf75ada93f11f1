"""Whether hosted games can be played, and how far behind the workers are."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from engine.hosted.clock import now
from services.runtime import ceiling, disk
from services.runtime.settings import Settings
from services.runtime.wiring import Services
from store.errors import StorageUnavailable
from store.redis import fitness
from store.redis.connections import connect, reporting_failures
from store.redis.queues import QUEUES

_SWEEP_ALLOWANCE_MS = 1000

_client = cache(connect)


class Backlog(NamedTuple):
    queue_depths: dict[str, int]
    overdue_turns: int


class Findings(NamedTuple):
    """Sentences for the operator. A fault stops hosted games, and a warning does not."""

    faults: list[str]
    warnings: list[str]


def readiness(services: Services) -> dict[str, bool]:
    try:
        with services.redis.client() as redis:
            redis.ping()
        return {"redis": True, "worker": services.queues.worker_alive()}
    except StorageUnavailable:
        return {"redis": False, "worker": False}


def examine_redis(services: Services) -> Findings:
    """Raises StorageUnavailable if none of the games' servers answers, or none of the queues'."""
    if full := full_disk(services.settings):
        return Findings([f"{full} Games can be read, but not changed."], [])
    database = services.redis
    games = _examine_all(
        "games", database.servers(), lambda server: fitness.faults_for_games(server, database.replication(server))
    )
    if not services.settings.redis_url and any("NOREPLICAS" in fault for fault in games.faults):
        games.faults[:] = ["Redis refuses writes, since the data folder's disk was full a moment ago."]
    queues = _examine_all("queues", list(map(_client, services.settings.jobs_urls)), fitness.faults_for_queues)
    space = Findings([], []) if games.faults else Findings(*ceiling.examine(services))
    return Findings(*(list(dict.fromkeys(chain(*lists))) for lists in zip(games, queues, space, strict=True)))


def _examine_all(kind: str, servers: Sequence[Any], faults_of: Callable[[Any], list[str]]) -> Findings:
    faults, silent = [], 0
    for server in servers:
        try:
            with reporting_failures():
                faults += [refusal] if (refusal := fitness.login_fault(server)) else faults_of(server)
        except StorageUnavailable:
            silent += 1
            if silent == len(servers):
                raise
    warning = f"Of the {len(servers)} Redis servers of the {kind}, {silent} did not answer."
    return Findings(faults, [warning] if silent else [])


def record_replicas(services: Services) -> None:
    """Keeps the record of each master's replicas fresh while no game is changing."""
    for server in services.redis.servers():
        with suppress(StorageUnavailable):
            services.redis.replication(server)


def full_disk(settings: Settings) -> str | None:
    """Only the private Redis's disk can be seen from here."""
    return None if settings.redis_url else disk.why_full(settings.data_dir)


def backlog(services: Services) -> Backlog:
    depths = {queue: services.queues.depth(queue) for queue in QUEUES}
    return Backlog(depths, services.games.count_due(now() - _SWEEP_ALLOWANCE_MS))

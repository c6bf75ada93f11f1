"""Whether hosted games can be played, and how far behind the workers are."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from engine.hosted.clock import now
from services.runtime import disk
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
    replicas = services.settings.wait_for_replicas
    games = _examine_all(services.redis.servers(), services.redis.commands, holds_games=True, replicas=replicas)
    if not (services.settings.redis_url or replicas) and any("NOREPLICAS" in fault for fault in games.faults):
        games.faults[:] = ["Redis refuses writes, since the data folder's disk was full when last looked at."]
    queues = _examine_all(list(map(_client, services.settings.jobs_urls)), fitness.QUEUE_COMMANDS, holds_games=False)
    return Findings(*(list(dict.fromkeys(ours + theirs)) for ours, theirs in zip(games, queues, strict=True)))


def _examine_all(servers: Sequence[Any], commands: Sequence[str], *, holds_games: bool, replicas: int = 0) -> Findings:
    found, silent = Findings([], []), 0
    for server in servers:
        try:
            with reporting_failures():
                fault, warning = fitness.examine(server, commands, holds_games=holds_games, replicas=replicas)
        except StorageUnavailable:
            silent += 1
            if silent == len(servers):
                raise
            continue
        found.faults.extend([fault] if fault else [])
        found.warnings.extend([warning] if warning else [])
    if silent:
        kind = "games" if holds_games else "queues"
        found.warnings.append(f"Of the {len(servers)} Redis servers of the {kind}, {silent} did not answer.")
    return found


def full_disk(settings: Settings) -> str | None:
    """Only the private Redis's disk can be seen from here."""
    return None if settings.redis_url else disk.why_full(settings.data_dir)


def backlog(services: Services) -> Backlog:
    depths = {queue: services.queues.depth(queue) for queue in QUEUES}
    return Backlog(depths, services.games.count_due(now() - _SWEEP_ALLOWANCE_MS))

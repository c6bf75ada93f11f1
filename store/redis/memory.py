"""How much the games' Redis holds, and whether it would evict any of it."""

from typing import Any, NamedTuple

from store.errors import StorageRefused, StorageUnavailable
from store.redis.connections import Database, reporting_failures
from store.redis.fitness import eviction_fault


class Memory(NamedTuple):
    used_bytes: int
    eviction_fault: str | None


def read_memory(database: Database) -> Memory | None:
    """Of a cluster, the sum over the masters that answer. None if Redis refuses INFO."""
    reports: list[Any] = []
    failures = []
    for server in database.servers():
        try:
            with reporting_failures():
                reports.append(server.info("memory"))
        except StorageRefused:
            return None
        except StorageUnavailable as error:
            failures.append(error)
    if not reports:
        raise failures[0]
    return Memory(sum(info["used_memory"] for info in reports), next(filter(None, map(eviction_fault, reports)), None))

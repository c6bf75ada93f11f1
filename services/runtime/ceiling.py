"""The ceiling on stored data. It refuses what is new, and so leaves Redis the room for running games to finish."""

import logging
import os
import time
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from services.errors import Overloaded
from services.runtime import archive_health
from services.runtime.settings import Settings
from services.runtime.wiring import Services
from store.archive.database import Archive
from store.errors import StorageRefused
from store.redis.connections import Database
from store.redis.memory import Memory, read_memory

_logger = logging.getLogger(__name__)

MB = 1 << 20
_MOST_PRIVATE_MB = 2048
# Redis can need twice its size while it rewrites its files, and the other processes need the rest.
_PRIVATE_SHARE_OF_MEMORY = 0.25
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")
_RETRY_AFTER_SECONDS = 60
_WARNING_SHARE = 0.75
_UNMEASURED = "Redis refuses INFO, so SPADES_MAX_STORED_MB cannot be enforced and no new game is stored. Grant +info."
_UNCHECKED = "Redis refuses INFO, so its version, eviction policy and replicas are unchecked. Grant +info."


def ceiling_mb(settings: Settings) -> int | None:
    """None for an operator's own Redis, unless a ceiling is set: only they know its size."""
    if settings.max_stored_mb or settings.redis_url:
        return settings.max_stored_mb
    return min(_MOST_PRIVATE_MB, int(_usable_memory(_CONTAINER_LIMIT) * _PRIVATE_SHARE_OF_MEMORY) // MB)


@cache
def _usable_memory(container_limit: Path) -> int:
    """In a container the system reports its host's memory, which may be far more than the container may use."""
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    with suppress(OSError, ValueError):  # with no limit, the file is missing or says "max"
        return min(memory, int(container_limit.read_text()))
    return memory


def require_space(services: Services) -> None:
    """Call this before storing anything new."""
    ceiling = ceiling_mb(services.settings)
    memory = _memory(services.redis, int(time.monotonic()))
    if fault := _fault(memory, ceiling):
        raise StorageRefused(fault)
    if memory and ceiling and memory.used_bytes >= ceiling * MB:
        raise Overloaded(
            f"The service has reached its ceiling of {ceiling} MB of stored data. Games in play go on, but nothing new "
            "is stored until its operator deletes games or raises SPADES_MAX_STORED_MB.",
            _RETRY_AFTER_SECONDS,
        )
    if full := _why_the_archive_is_full(services.archive, services.settings, int(time.monotonic())):
        raise Overloaded(f"{full} Games in play go on, but nothing new is stored.", _RETRY_AFTER_SECONDS)


def is_past_half(services: Services) -> bool:
    """Games then leave Redis for the archive early."""
    ceiling = ceiling_mb(services.settings)
    memory = read_memory(services.redis) if ceiling else None
    return bool(ceiling and memory and memory.used_bytes > ceiling * MB / 2)


def examine(services: Services) -> tuple[list[str], list[str]]:
    """Faults and warnings for the operator. A full service is still ready, since its games must go on."""
    ceiling, memory = ceiling_mb(services.settings), read_memory(services.redis)
    if fault := _fault(memory, ceiling):
        return [fault], []
    warning = _nearly_full(memory, ceiling) if memory else _UNCHECKED
    return [], [warning] if warning else []


def warn_if_nearly_full(services: Services) -> None:
    memory = read_memory(services.redis)
    if memory and (warning := _nearly_full(memory, ceiling_mb(services.settings))):
        _logger.warning("%s", warning)


def _fault(memory: Memory | None, ceiling: int | None) -> str | None:
    if memory:
        return memory.eviction_fault
    return _UNMEASURED if ceiling else None


def _nearly_full(memory: Memory, ceiling: int | None) -> str | None:
    used = memory.used_bytes // MB
    if not ceiling or memory.used_bytes < _WARNING_SHARE * ceiling * MB:
        return None
    consequence = "New games are refused" if used >= ceiling else "New games will be refused at the ceiling"
    return f"{consequence}: Redis holds {used} MB, and SPADES_MAX_STORED_MB is {ceiling}."


@lru_cache(maxsize=1)
def _why_the_archive_is_full(archive: Archive, settings: Settings, _second: int) -> str | None:
    return archive_health.why_full(archive, settings)


@lru_cache(maxsize=1)
def _memory(database: Database, _second: int) -> Memory | None:
    """The current second is part of the cache's key, so Redis is asked at most once a second."""
    return read_memory(database)

"""The ceiling on stored data. It refuses what is new, and so leaves Redis the room for running games to finish."""

import logging
import os
import time
from functools import lru_cache

from services.errors import Overloaded
from services.runtime.settings import Settings
from services.runtime.wiring import Services
from store.redis.connections import Database
from store.redis.memory import used_bytes

_logger = logging.getLogger(__name__)

_MB = 1 << 20
_MOST_PRIVATE_MB = 2048
# Redis can need twice its size while it rewrites its files, and the other processes need the rest.
_PRIVATE_SHARE_OF_MEMORY = 0.25
_RETRY_AFTER_SECONDS = 60


def ceiling_mb(settings: Settings) -> int | None:
    """None for an operator's own Redis, unless a ceiling is set: only they know its size."""
    if settings.max_stored_mb or settings.redis_url:
        return settings.max_stored_mb
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return min(_MOST_PRIVATE_MB, int(memory * _PRIVATE_SHARE_OF_MEMORY) // _MB)


def require_space(services: Services) -> None:
    ceiling = ceiling_mb(services.settings)
    if ceiling and _is_reached(services.redis, ceiling, int(time.monotonic())):
        raise Overloaded(
            f"The service has reached its ceiling of {ceiling} MB of stored data. Games in play go on, but nothing new "
            "is stored until its operator deletes games or raises SPADES_MAX_STORED_MB.",
            _RETRY_AFTER_SECONDS,
        )


@lru_cache(maxsize=1)
def _is_reached(database: Database, ceiling: int, _second: int) -> bool:
    """The second is part of the cache's key, so Redis is asked once in each."""
    used = used_bytes(database) / _MB
    if used >= ceiling:
        _logger.warning("New games are refused: Redis holds %d MB, and SPADES_MAX_STORED_MB is %d.", used, ceiling)
    return used >= ceiling

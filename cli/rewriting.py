"""Has the private Redis rewrite its append-only file, which is how deleted data leaves the disk.

The file is a log of every write, so it still holds a deleted game or an erased name. Left to itself Redis rewrites it
only when it has doubled in size, which on a quiet service may be never.
"""

import logging
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from redis import Redis, RedisError

from cli import append_only

_log = logging.getLogger("spades.redis")

_INTERVAL_SECONDS = 1800  # half of the promised hour, which leaves time to try again
_RETRY_SECONDS = 60
_POLL_SECONDS = 0.02
_SPARE_BYTES = 32 << 20
_NOT_REWRITTEN = "Deleted data stays in %s for now, since Redis cannot rewrite its files: %s"


class Rewriter:
    def __init__(self, folder: Path, url: str) -> None:
        self._folder = folder
        self._redis: Any = Redis.from_url(url, socket_timeout=5)
        self._next_try = 0.0

    def start_if_due(self) -> None:
        """The time is read from the files, so restarts do not put a rewrite off."""
        if time.monotonic() < self._next_try or not append_only.has_changes(self._folder):
            return
        if time.time() - append_only.last_rewritten(self._folder) >= _INTERVAL_SECONDS:
            with suppress(RedisError):  # it is loading or restarting, so try again in a second
                self._start()
                self._next_try = time.monotonic() + _RETRY_SECONDS

    def finish(self, hurried: Callable[[], bool]) -> None:
        """Rewrites the file, and waits for that. Call it when nothing else is writing."""
        with suppress(RedisError), self._redis:
            self._wait(hurried)  # one that is under way may have started before a deletion
            if append_only.has_changes(self._folder) and not hurried() and self._start():
                self._wait(hurried)
                if append_only.has_changes(self._folder):
                    _log.warning(_NOT_REWRITTEN, self._folder, "the rewrite failed or was interrupted.")

    def _start(self) -> bool:
        info = self._redis.info()
        if info["aof_rewrite_in_progress"]:
            return False
        # The new file is written beside the old, and Redis exits if that fills the disk.
        needed = min(info["used_memory"], info["aof_current_size"]) + _SPARE_BYTES
        if shutil.disk_usage(self._folder).free < needed:
            _log.warning(_NOT_REWRITTEN, self._folder, f"that needs {needed >> 20} MB of free disk.")
            return False
        if info["aof_last_bgrewrite_status"] != "ok":
            _log.warning(_NOT_REWRITTEN, self._folder, "the last rewrite failed, and redis.log says why.")
        self._redis.bgrewriteaof()
        return True

    def _wait(self, hurried: Callable[[], bool]) -> None:
        while not hurried():
            info = self._redis.info("persistence")
            if not (info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]):
                return
            time.sleep(_POLL_SECONDS)

"""The process that writes results to the archive and moves old games there: `python -m workers.archiver`."""

import logging
import signal
import time
from collections.abc import Callable

from services.archiving import erased_bytes
from services.archiving.archiver import Archiver
from services.archiving.writing import write_owed
from services.runtime import logs
from store.errors import StorageUnavailable
from workers.context import services

_logger = logging.getLogger("workers.archiver")

_IDLE_SECONDS = 0.25
_BETWEEN_TASKS_SECONDS = 1
_BETWEEN_REWRITES_SECONDS = 30 * 60
_LAST_WRITES_SECONDS = 5  # other machines may be adding to what is owed


class _Loop:
    def __init__(self) -> None:
        self._archiver = Archiver(services())
        self._stopping = self._failing = False
        self._tasks_due = time.monotonic()
        self._rewrite_due = time.monotonic() + _IDLE_SECONDS  # in case the last run was killed before its own

    def stop(self, *_: object) -> None:
        self._stopping = True

    def run(self) -> None:
        while not self._stopping:
            if not self._outlasting_failures(self._step):
                time.sleep(_IDLE_SECONDS)
        self._outlasting_failures(self._finish)

    def _step(self) -> bool:
        now = time.monotonic()
        if start_tasks := now >= self._tasks_due:
            self._tasks_due = now + _BETWEEN_TASKS_SECONDS
        busy = self._archiver.step(start_tasks=start_tasks)
        if now >= self._rewrite_due:
            self._rewrite_due = now + _BETWEEN_REWRITES_SECONDS
            erased_bytes.rewrite_if_needed(services())
        return busy

    def _finish(self) -> bool:
        """At a clean stop, nothing that was deleted may be left in the files."""
        give_up = time.monotonic() + _LAST_WRITES_SECONDS
        while write_owed(services()) and time.monotonic() < give_up:
            pass
        erased_bytes.rewrite_if_needed(services())
        services().archive.close()
        return False

    def _outlasting_failures(self, work: Callable[[], bool]) -> bool:
        """An outage is logged once, however long it lasts."""
        try:
            busy = work()
        except StorageUnavailable as error:
            if not self._failing:
                _logger.warning("Archiving must wait, and nothing leaves Redis meanwhile: %s", error)
            self._failing = True
            return False
        self._failing = False
        return busy


def run() -> None:
    """Works until SIGTERM or SIGINT."""
    logs.configure(services().settings.log_level)
    loop = _Loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, loop.stop)
    _logger.info("The archive worker is ready.")
    loop.run()


if __name__ == "__main__":
    run()

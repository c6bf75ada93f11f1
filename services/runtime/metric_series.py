"""Records metrics so that a failure to do so never fails a request.

Processes share their counts through memory-mapped files in a temporary folder, which can vanish or fill up.
"""

import errno
import logging
import os
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from prometheus_client import Counter, Gauge, Histogram
from prometheus_client.metrics import MetricWrapperBase
from prometheus_client.metrics_core import Metric
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead
from prometheus_client.registry import Collector
from prometheus_client.values import close_all_multiprocess_files

FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"

_logger = logging.getLogger(__name__)

_LOOK_SECONDS = 1.0
_ROOM_BYTES = 256 << 10


class Series:
    """This process's series. A count that cannot be recorded is dropped, and the first such is logged."""

    def __init__(self) -> None:
        self._open: dict[tuple[MetricWrapperBase, tuple[object, ...]], Any] = {}
        self._folder = os.environ.get(FOLDER_VARIABLE)
        self._files: frozenset[Path] = frozenset()
        self._next_look = 0.0
        self._warned = False

    def add(self, metric: Counter, *labels: object, amount: float = 1) -> None:
        try:
            self._find(metric, labels).inc(amount)
        except Exception as error:
            self._warn(error)

    def set(self, metric: Gauge, value: float, *labels: object) -> None:
        try:
            self._find(metric, labels).set(value)
        except Exception as error:
            self._warn(error)

    def observe(self, metric: Histogram, value: float, *labels: object) -> None:
        try:
            self._find(metric, labels).observe(value)
        except Exception as error:
            self._warn(error)

    def _find(self, metric: MetricWrapperBase, labels: tuple[object, ...]) -> Any:
        if self._files and time.monotonic() >= self._next_look:
            self._forget_removed_files()
        if (series := self._open.get((metric, labels))) is None:
            if self._folder:
                _require_room(Path(self._folder))
            series = self._open[metric, labels] = metric.labels(*labels)
            if self._folder:
                self._files = self._files.union(Path(self._folder).glob(f"*_{os.getpid()}.db"))
        return series

    def _forget_removed_files(self) -> None:
        """Counts would go on into files that nobody can read. They start from zero in new ones instead."""
        self._next_look = time.monotonic() + _LOOK_SECONDS
        if not all(file.exists() for file in self._files):
            lost, self._open, self._files = self._open, {}, frozenset()
            for metric, _ in lost:
                metric.clear()
            close_all_multiprocess_files()  # type: ignore[no-untyped-call]

    def _warn(self, error: Exception) -> None:
        if not self._warned:
            self._warned = True
            _logger.warning("Some metrics cannot be recorded, and play goes on without them: %s", error)


def _require_room(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A new series touches a new page of its file, and on a full disk that kills the process with SIGBUS.
    if shutil.disk_usage(folder).free < _ROOM_BYTES:
        raise OSError(errno.ENOSPC, "The disk is full", str(folder))


class SharedFolder(Collector):
    """The sums over every process that shares the folder, or nothing while it cannot be read."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def collect(self) -> Iterable[Metric]:
        try:
            self._forget_dead_processes()
            return list(MultiProcessCollector(None, self._folder).collect())  # type: ignore[no-untyped-call]
        except Exception as error:
            _logger.warning("The metrics in %s cannot be read: %s", self._folder, error)
            return []

    def _forget_dead_processes(self) -> None:
        """A killed process leaves its gauges behind, and its streams would be counted for ever."""
        for file in Path(self._folder).glob("gauge_live*.db"):
            pid = int(file.stem.rpartition("_")[2])
            try:
                os.kill(pid, 0)
            except ProcessLookupError:
                with suppress(FileNotFoundError):  # another scrape was first
                    mark_process_dead(pid, self._folder)  # type: ignore[no-untyped-call]

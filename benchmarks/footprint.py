"""The memory that an idle service takes."""

from collections.abc import Iterator

import psutil

from benchmarks.bench import Bench, Row
from services.runtime.settings import Settings


def idle_memory(bench: Bench) -> Iterator[Row]:
    """Pss divides each shared page among the processes that map it, so the sum counts it once. It needs Linux."""
    service = bench.start_service(batch_workers=Settings.batch_workers)
    service.wait_to_print("The batch worker is ready.")
    family = [psutil.Process(service.process.pid), *service.descendants()]
    megabytes = sum(process.memory_full_info().pss for process in family) / 1e6
    yield Row("Memory of an idle `spades serve`, as the sum of Pss", megabytes, "MB", at_most=400)

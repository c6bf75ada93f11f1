"""A steady crowd of solo tables: errors, backlog and memory over time."""

import statistics
import time
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.bench import Bench, Row, percentile
from services.runtime.health import backlog
from services.runtime.wiring import wire
from tests.support.tables import playing

_TABLES = 200
_MOVE_SECONDS = 2


class _Sample(NamedTuple):
    queued: int
    overdue: int
    megabytes: dict[str, float]


def soak(bench: Bench) -> Iterator[Row]:
    service = bench.start_service()
    (api,), (worker,) = service.api_processes(), service.turn_workers()
    parts = {"API process": api, "worker": worker}
    services, seconds = wire(service.settings), max(4, bench.scaled(40))
    samples = []
    with playing([service.url], _TABLES, _MOVE_SECONDS) as tables:
        start = time.monotonic()
        for _ in range(seconds):
            time.sleep(1)
            behind = backlog(services)
            megabytes = {name: part.memory_info().rss / 1e6 for name, part in parts.items()}
            samples.append(_Sample(sum(behind.queue_depths.values()), behind.overdue_turns, megabytes))
        end = time.monotonic()
    for table in tables:
        table.check()
    waits = [1000 * (seen - sent) for table in tables for sent, seen in table.turns if start <= sent < end]
    early, late = samples[seconds // 4 : seconds // 2], samples[-(seconds // 4) :]

    offered = _TABLES / _MOVE_SECONDS
    yield Row(f"{_TABLES} tables for {seconds} s: turns", len(waits) / (end - start), "/s", offered, "offered", 0.95)
    yield Row("  failed requests", sum(table.retries for table in tables), "", at_most=0)
    yield Row("  overdue turns, most seen", max(sample.overdue for sample in samples), "", at_most=0)
    growth = statistics.mean(sample.queued for sample in late) - statistics.mean(sample.queued for sample in early)
    yield Row("  growth of the queue, second to last quarter", growth, "jobs", at_most=5)
    yield Row("  from a move to the next turn, p95", percentile(waits, 95), "ms")
    for name in parts:
        last, first = (statistics.mean(sample.megabytes[name] for sample in part) for part in (late, early))
        yield Row(f"  {name} memory, last quarter", last, "MB", first, "second quarter", at_most=1.05)

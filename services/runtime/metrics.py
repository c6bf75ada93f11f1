"""Prometheus metrics. With PROMETHEUS_MULTIPROC_DIR set, they are summed over every process that shares it."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, start_http_server
from prometheus_client.metrics_core import Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30)

_THIS_PROCESS = CollectorRegistry()
_REQUESTS = Counter("spades_requests", "Requests answered.", ["method", "route", "status"], registry=_THIS_PROCESS)
_REQUEST_SECONDS = Histogram(
    "spades_request_seconds", "Time until an answer began.", ["route"], buckets=_SECONDS, registry=_THIS_PROCESS
)
_THINK_SECONDS = Histogram(
    "spades_think_seconds", "Time that a bot took to choose.", ["level"], buckets=_SECONDS, registry=_THIS_PROCESS
)
_BOT_FAILURES = Counter("spades_bot_failures", "Moves at which a bot raised.", ["level"], registry=_THIS_PROCESS)


def request_answered(method: str, route: str, status: int, seconds: float) -> None:
    count, times = _request_series(method, route, status)
    count.inc()
    times.observe(seconds)


def thought(level: str, seconds: float) -> None:
    _THINK_SECONDS.labels(level).observe(seconds)


@contextmanager
def thinking(level: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    thought(level, time.perf_counter() - started)


def bot_failed(level: str) -> None:
    _BOT_FAILURES.labels(level).inc()


def exposition(readings: Iterable[Metric]) -> bytes:
    """The text for /metrics. `readings` were taken for this scrape, and so need no summing."""
    shared = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
    counted = MultiProcessCollector(None, shared) if shared else _THIS_PROCESS  # type: ignore[no-untyped-call]
    return generate_latest(_Fixed([*counted.collect(), *readings]))


def serve(folder: str, host: str, port: int) -> int:
    """Answers scrapes, from a thread, for the processes that share `folder`. Returns the port."""
    server, _ = start_http_server(port, host, MultiProcessCollector(None, folder))  # type: ignore[no-untyped-call]
    return server.server_port


@cache
def _request_series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(method, route, status), _REQUEST_SECONDS.labels(route)


class _Fixed(Collector):
    def __init__(self, families: list[Metric]) -> None:
        self._families = families

    def collect(self) -> list[Metric]:
        return self._families

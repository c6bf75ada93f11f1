"""Prometheus metrics. With PROMETHEUS_MULTIPROC_DIR set, they are summed over every process that shares it."""

import os
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, start_http_server
from prometheus_client.metrics_core import Metric
from prometheus_client.registry import Collector

from services.runtime.metric_series import FOLDER_VARIABLE, Series, SharedFolder

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30)

# Give every metric a label: one without would open its file on import, where nothing guards against a failure.
_series = Series()
_open_streams: defaultdict[str, int] = defaultdict(int)
_THIS_PROCESS = CollectorRegistry()
_REQUESTS = Counter("spades_requests", "Requests answered.", ["method", "route", "status"], registry=_THIS_PROCESS)
_REQUEST_SECONDS = Histogram(
    "spades_request_seconds", "Time until an answer began.", ["route"], buckets=_SECONDS, registry=_THIS_PROCESS
)
_THINK_SECONDS = Histogram(
    "spades_think_seconds", "Time that a bot took to choose.", ["level"], buckets=_SECONDS, registry=_THIS_PROCESS
)
_BOT_FAILURES = Counter("spades_bot_failures", "Moves at which a bot raised.", ["level"], registry=_THIS_PROCESS)
_APP_REQUESTS = Counter("spades_app_requests", "An app's requests, by rate.", ["app", "rate"], registry=_THIS_PROCESS)
_WEBHOOKS = Counter("spades_webhooks", "Attempts to deliver a webhook.", ["app", "outcome"], registry=_THIS_PROCESS)
_OPEN_STREAMS = Gauge(
    "spades_open_streams", "Open streams and long polls.", ["app"], registry=_THIS_PROCESS, multiprocess_mode="livesum"
)
_LOWERED = Counter(
    "spades_lowered_searches", "Searches given less effort under a backlog.", ["level"], registry=_THIS_PROCESS
)


def request_answered(method: str, route: str, status: int, seconds: float) -> None:
    _series.add(_REQUESTS, method, route, status)
    _series.observe(_REQUEST_SECONDS, seconds, route)


def thought(level: str, seconds: float) -> None:
    _series.observe(_THINK_SECONDS, seconds, level)


@contextmanager
def thinking(level: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    thought(level, time.perf_counter() - started)


def bot_failed(level: str) -> None:
    _series.add(_BOT_FAILURES, level)


def app_request(app: str, rate: str) -> None:
    _series.add(_APP_REQUESTS, app, rate)


def webhook_tried(app: str, outcome: str) -> None:
    _series.add(_WEBHOOKS, app, outcome)


def streams_changed(app: str, by: int) -> None:
    """`app` is empty for callers that are not apps."""
    _open_streams[app] += by
    _series.set(_OPEN_STREAMS, _open_streams[app], app)


def effort_lowered() -> None:
    _series.add(_LOWERED, "sharp")


def exposition(readings: Iterable[Metric]) -> bytes:
    """The text for /metrics. `readings` were taken for this scrape, and so need no summing."""
    shared = os.environ.get(FOLDER_VARIABLE)
    counted = SharedFolder(shared) if shared else _THIS_PROCESS
    return generate_latest(_Fixed([*counted.collect(), *readings]))


def serve(folder: str, host: str, port: int) -> int:
    """Answers scrapes, from a thread, for the processes that share `folder`. Returns the port."""
    registry = CollectorRegistry(support_collectors_without_names=True)  # for scrapes that filter by name
    registry.register(SharedFolder(folder))
    server, _ = start_http_server(port, host, registry)
    return server.server_port


class _Fixed(Collector):
    def __init__(self, families: list[Metric]) -> None:
        self._families = families

    def collect(self) -> list[Metric]:
        return self._families

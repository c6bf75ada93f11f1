"""What the benchmarks share: the services under test, timing, and the shape of a result."""

import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import psutil
from flask.testing import FlaskClient

from app import create_app
from cli.process import python_module
from tests.support.player import Answer, Api
from tests.support.service import START_SECONDS, Service, local_settings
from tests.support.waiting import wait_for
from tests.support.webhooks import key_of, write_apps

_QUIET_SECONDS = 0.4


@dataclass(frozen=True)
class Row:
    """A figure beside its baseline. The target bounds their ratio, or the figure itself where there is no baseline."""

    measure: str
    value: float
    unit: str
    baseline: float | None = None
    baseline_name: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def judged(self) -> float:
        return self.value if self.baseline is None else self.value / self.baseline

    @property
    def holds(self) -> bool:
        too_low = self.at_least is not None and self.judged < self.at_least
        return not too_low and not (self.at_most is not None and self.judged > self.at_most)


class Bench(ExitStack):
    """`scale` shrinks or stretches every duration and sample."""

    def __init__(self, scale: float) -> None:
        super().__init__()
        self.scale = scale

    def scaled(self, amount: int) -> int:
        return max(1, round(amount * self.scale))

    def folder(self) -> Path:
        return Path(self.enter_context(tempfile.TemporaryDirectory(prefix="bench-")))

    def start_service(self, **changes: Any) -> Service:
        """`spades serve` as it comes, durable Redis and request log included, but without rate limits or batch workers.

        It is returned once every process has loaded Sharp, so that no loading is measured.
        """
        service = self.enter_context(Service(local_settings(self.folder(), **{"batch_workers": 0, **changes})))
        return _once_quiet(service)

    def app_client(self, redis_url: str, database_url: str, queue_url: str | None = None) -> FlaskClient:
        """An app's client of an API that runs in this process, so that a time is the route's and the stores' alone."""
        folder = self.folder()
        stores = {"redis_url": redis_url, "database_url": database_url, "queue_url": queue_url}
        apps = write_apps(folder / "apps.toml", studio={})
        client = create_app(local_settings(folder, apps=apps, log_level="warning", **stores)).test_client()
        client.environ_base["HTTP_X_API_KEY"] = key_of("studio")
        return client

    @cached_property
    def bare(self) -> Service:
        """A Flask route that does nothing, served as the API is."""
        root = str(Path(__file__).parent.parent)
        bare = self.enter_context(Service(self.service.settings, python_module("benchmarks.bare"), PYTHONPATH=root))
        Api(bare.url).get("/").expect()
        return bare

    @cached_property
    def service(self) -> Service:
        return self.start_service()


def _once_quiet(service: Service) -> Service:
    if service.settings.workers and service.settings.search_workers:
        service.wait_to_print("The search worker is ready.")
    family = service.descendants()

    def quiet() -> bool:
        before = cpu_seconds(*family)
        time.sleep(_QUIET_SECONDS)
        return cpu_seconds(*family) - before < _QUIET_SECONDS / 5

    wait_for(quiet, START_SECONDS, "the service to finish loading")
    return service


def cpu_seconds(*processes: psutil.Process) -> float:
    return sum(times.user + times.system for times in (process.cpu_times() for process in processes))


def milliseconds(request: Callable[[], Answer]) -> float:
    start = time.perf_counter()
    answer = request()
    elapsed = time.perf_counter() - start
    answer.expect()
    return 1000 * elapsed


def medians(count: int, *timers: Callable[[], float]) -> list[float]:
    """Interleaves the timings, so that a change in the machine's speed affects them all alike."""
    samples = [[timer() for timer in timers] for _ in range(count)]
    return [statistics.median(column) for column in zip(*samples, strict=True)]


def healthz_timer(api: Api) -> Callable[[], float]:
    return lambda: milliseconds(lambda: api.get("/healthz"))


def percentile(samples: Sequence[float], percent: int) -> float:
    return sorted(samples)[min(len(samples) - 1, len(samples) * percent // 100)]

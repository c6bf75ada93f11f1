"""The metrics that are read from Redis at each scrape, and so are the same on every machine."""

from collections.abc import Iterator, Mapping

from prometheus_client.metrics_core import GaugeMetricFamily, Metric

from services.runtime import archive_health, ceiling, health
from services.runtime.wiring import Services
from store.errors import DamagedGame, StorageUnavailable
from store.redis.memory import read_memory


def read(services: Services) -> list[Metric]:
    try:
        readings = _readings(services)
    except (StorageUnavailable, DamagedGame):
        readings = []
    return [GaugeMetricFamily("spades_redis_up", "Whether Redis answered this scrape.", bool(readings)), *readings]


def _readings(services: Services) -> list[Metric]:
    backlog, apps = health.backlog(services), services.apps.by_name
    outboxes = services.outbox.backlog()
    waiting = dict.fromkeys(apps, 0) | {app: outbox.waiting for app, outbox in outboxes.items()}
    dropped = dict.fromkeys(apps, 0) | {app: outbox.dropped for app, outbox in outboxes.items()}
    servers_down = services.queues.unreachable()
    return [
        _by("queue", "spades_queue_depth", "Jobs waiting for a worker.", backlog.queue_depths),
        GaugeMetricFamily("spades_queue_servers_down", "Servers of the queues that are not answering.", servers_down),
        GaugeMetricFamily("spades_overdue_turns", "Games whose move is late.", backlog.overdue_turns),
        GaugeMetricFamily("spades_active_games", "Games in play.", services.games.count_active()),
        _by("app", "spades_app_games", "An app's games in Redis.", services.app_games.counts(apps)),
        _by("app", "spades_webhook_backlog", "Webhooks that have yet to be delivered.", waiting),
        _by("app", "spades_webhooks_dropped", "Webhooks ever dropped because the backlog was full.", dropped),
        *_memory_gauges(services),
        *(_archive_gauges(services) if services.archive.url else ()),
    ]


def _archive_gauges(services: Services) -> Iterator[Metric]:
    backlog, size = archive_health.state(services)
    yield GaugeMetricFamily("spades_archive_up", "Whether the archive answered this scrape.", size is not None)
    yield GaugeMetricFamily("spades_archive_backlog", "Games and deletions that the archive is owed.", backlog)
    if size is not None:
        yield GaugeMetricFamily("spades_archive_bytes", "The size of the archive.", size)


def _memory_gauges(services: Services) -> Iterator[Metric]:
    if memory := read_memory(services.redis):
        yield GaugeMetricFamily("spades_stored_bytes", "The memory that the games' Redis uses.", memory.used_bytes)
    if most := ceiling.ceiling_mb(services.settings):
        yield GaugeMetricFamily("spades_ceiling_bytes", "Past this, nothing new is stored.", most * ceiling.MB)


def _by(label: str, name: str, meaning: str, values: Mapping[str, int]) -> Metric:
    gauge = GaugeMetricFamily(name, meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge

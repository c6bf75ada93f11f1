"""Routes for load balancers and monitoring."""

from flask import Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.metrics_core import GaugeMetricFamily, Metric

from api.framework.context import services
from api.framework.routing import Routes
from schemas.base import Answer, Json
from schemas.fields import Choice
from services.errors import ServiceUnavailable
from services.runtime import health, metrics
from store import errors as store_errors

blueprint = Routes("operations", "Health and monitoring. No rate limit applies.")

_OK = {"status": "ok"}


class _HealthAnswer(Answer):
    status = Choice(["ok"])


@blueprint.operation("GET", "/healthz", answer=_HealthAnswer, answer_example=_OK, rate=None)
def check_health() -> Json:
    """Check that the process answers."""
    return _OK


@blueprint.operation(
    "GET", "/readyz", answer=_HealthAnswer, answer_example=_OK, errors=["storage_unavailable"], rate=None
)
def check_readiness() -> Json:
    """Check that Redis answers and a warmed worker is alive."""
    ready = health.readiness(services())
    if not ready["redis"]:
        raise ServiceUnavailable("Redis is not answering. The stateless routes still work.")
    if not ready["worker"]:
        raise ServiceUnavailable("No worker is ready to play CPU turns. Wait for one to warm up, or run spades worker.")
    return _OK


@blueprint.operation(
    "GET",
    "/metrics",
    other_media={"text/plain": 'spades_requests_total{method="POST",route="/v1/deal",status="200"} 12.0\n'},
    rate=None,
)
def get_metrics() -> Response:
    """Read the Prometheus metrics."""
    return Response(metrics.exposition(_backlog_gauges()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


def _backlog_gauges() -> list[Metric]:
    up = GaugeMetricFamily("spades_redis_up", "Whether Redis answered this scrape.")
    try:
        backlog = health.backlog(services())
    except store_errors.StorageUnavailable:
        up.add_metric([], 0)
        return [up]
    up.add_metric([], 1)
    depth = GaugeMetricFamily("spades_queue_depth", "Jobs waiting for a worker.", labels=["queue"])
    for queue, jobs in backlog.queue_depths.items():
        depth.add_metric([queue], jobs)
    return [up, depth, GaugeMetricFamily("spades_overdue_turns", "Games whose move is late.", backlog.overdue_turns)]

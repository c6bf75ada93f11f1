"""Routes for load balancers and monitoring."""

from flask import Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from api.framework.context import services
from api.framework.routing import Routes
from schemas.base import Answer, Json
from schemas.fields import Choice, Text
from services.errors import ServiceUnavailable
from services.runtime import archive_health, gauges, health, metrics
from store import errors as store_errors

blueprint = Routes("operations", "Health and monitoring. No rate limit applies.")

_OK = {"status": "ok"}


class _HealthAnswer(Answer):
    status = Choice(["ok"])
    detail = Text(optional=True, doc="From `/readyz`: what puts games at risk, though they can be played.")


@blueprint.operation("GET", "/healthz", answer=_HealthAnswer, answer_example=_OK, rate=None)
def check_health() -> Json:
    """Check that the process answers."""
    return _OK


@blueprint.operation(
    "GET", "/readyz", answer=_HealthAnswer, answer_example=_OK, errors=["storage_unavailable"], rate=None
)
def check_readiness() -> Json:
    """Check that Redis is fit for use and a worker is ready."""
    try:
        faults, warnings = health.examine_redis(services())
        if not faults:
            faults = archive_health.faults(services())
            warnings += archive_health.warnings(services())
        if not faults and not services().queues.worker_alive():
            faults = ["No worker is ready to play CPU turns. Wait for one to warm up, or run spades worker."]
    except store_errors.StorageUnavailable:
        raise ServiceUnavailable("Redis is not answering. The stateless routes still work.") from None
    if faults:
        raise ServiceUnavailable(" ".join(faults + warnings))
    return _OK | {"detail": " ".join(warnings)} if warnings else _OK


@blueprint.operation(
    "GET",
    "/metrics",
    other_media={"text/plain": 'spades_requests_total{method="POST",route="/v1/deal",status="200"} 12.0\n'},
    rate=None,
)
def get_metrics() -> Response:
    """Read the Prometheus metrics."""
    return Response(metrics.exposition(gauges.read(services())), content_type=CONTENT_TYPE_PLAIN_0_0_4)

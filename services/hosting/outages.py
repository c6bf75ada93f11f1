"""Gives a person back the time that an outage of the service took from them."""

from services.hosting.drafts import Draft
from services.runtime.wiring import Services
from store.redis.outages import last_outage

_LEAST_TIME_MS = 30_000  # clients back off, so even a short outage keeps them away for a while


def allow_for_outage(services: Services, draft: Draft, limit_seconds: int) -> bool:
    """Call it when a person seems to be out of time. True if they are not, and `since` has been put later.

    After an outage they have as long as it lasted, and at least half a minute, but never more than their whole limit.
    """
    outage, limit = last_outage(services.redis), 1000 * limit_seconds
    if outage is None:
        return False
    left = min(limit, max(outage.length_ms, _LEAST_TIME_MS)) - outage.ended_ms_ago
    if left > 0:
        draft.game = draft.game._replace(since=draft.at + left - limit)
    return left > 0

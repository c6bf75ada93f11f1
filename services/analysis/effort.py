"""How hard Sharp searches when people are waiting for it."""

from engine.bots import DEFAULT_EFFORT
from services.runtime import metrics

_FULL_EFFORT_SECONDS = 0.15
_NO_EFFORT_SECONDS = 0.5


def effort_after(waited_seconds: float) -> int:
    """The effort for a search that has waited this long. Less effort clears a backlog; a metric counts each cut."""
    share = (_NO_EFFORT_SECONDS - waited_seconds) / (_NO_EFFORT_SECONDS - _FULL_EFFORT_SECONDS)
    effort = round(DEFAULT_EFFORT * min(max(share, 0), 1))
    if effort < DEFAULT_EFFORT:
        metrics.effort_lowered()
    return effort

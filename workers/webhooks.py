"""The job that starts sending an app's webhooks, and the sweep that queues it."""

from functools import cache

from services.apps import webhooks
from services.apps.webhooks import Sender
from services.runtime.wiring import Services
from workers.context import services


def deliver(app: str) -> None:
    if app in services().apps.by_name:  # another machine's apps file may be newer
        _sender(app).start()


def sweep(wired: Services) -> None:
    webhooks.sweep(wired, is_paused=lambda app: _sender(app).paused)


@cache
def _sender(app: str) -> Sender:
    return Sender(services(), services().apps.by_name[app])

"""The job that sets an app's webhooks going."""

from functools import cache

from services.apps.webhooks import Sender
from workers.context import services


def deliver(app: str) -> None:
    if app in services().apps.by_name:  # another machine's apps file may be newer
        _sender(app).start()


@cache
def _sender(app: str) -> Sender:
    return Sender(services(), services().apps.by_name[app])

"""What every job in a worker process shares."""

from functools import cache

from services.settings import Settings
from services.wiring import Services, wire


@cache
def services() -> Services:
    return wire(Settings.from_env())

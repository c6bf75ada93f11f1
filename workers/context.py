"""What every job in a worker process shares."""

from functools import cache

from services.runtime.settings import Settings
from services.runtime.wiring import Services, wire


@cache
def services() -> Services:
    return wire(Settings.from_env())

"""Waiting for a condition rather than for a fixed time."""

import time
from collections.abc import Callable
from typing import TypeVar

_T = TypeVar("_T")


def wait_for(condition: Callable[[], _T | None], seconds: float = 120, what: str = "") -> _T:
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + seconds
    pause = 0.01
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} seconds for {what or condition}.")
        time.sleep(pause)
        pause = min(0.2, pause * 1.5)
    return value

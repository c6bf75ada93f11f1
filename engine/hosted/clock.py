"""The clock that stamps a game's records."""

import time


def now() -> int:
    """The time in milliseconds, to the hundredth of a second that the log keeps."""
    return time.time_ns() // 10_000_000 * 10

"""How storage fails."""


class StorageUnavailable(Exception):
    """Redis is down, stalled, full or read-only. A write that timed out may still have landed."""


class StorageRefused(StorageUnavailable):
    """Redis answered with an error: it is full or read-only, or its user lacks a permission."""


class AtCapacity(Exception):
    """A limit on queued jobs or open streams has been reached."""


class DamagedGame(Exception):
    """Stored or imported data that this release cannot read as a game."""

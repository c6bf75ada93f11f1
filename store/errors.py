"""How storage fails."""


class StorageUnavailable(Exception):
    """Redis is down, stalled, full or read-only. A write that timed out may still have landed."""


class AtCapacity(Exception):
    """A limit on queued jobs or open streams has been reached."""


class DamagedGame(Exception):
    """Stored or imported data that this release cannot read as a game."""

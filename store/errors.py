"""How storage fails."""


class StorageUnavailable(Exception):
    """Redis is down, stalled, full or read-only. A write that timed out may still have landed."""


class StorageRefused(StorageUnavailable):
    """Redis answered with an error: it is full or read-only, or its user lacks a permission."""


class ArchiveUnavailable(StorageUnavailable):
    """The SQL database is down, locked or full. Games in Redis can still be played."""


class WrongArchive(ArchiveUnavailable):
    """The database is not the archive that belongs to this Redis. The message says how to go on."""


class AtCapacity(Exception):
    """A limit on queued jobs or open streams has been reached."""


class DamagedGame(Exception):
    """Stored or imported data that this release cannot read as a game."""

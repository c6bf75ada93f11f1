"""What Redis records about its archive: which one it is, and how far it had been written."""

from store.redis.connections import Database

_KEY = "spades:archive"


class ArchiveLink:
    def __init__(self, database: Database) -> None:
        self._database = database

    def archive_id(self) -> str | None:
        with self._database.client() as redis:
            stored: bytes | None = redis.hget(_KEY, "id")
        return stored.decode() if stored else None

    def claim(self, archive_id: str) -> str:
        """Records that archive, unless one is recorded already. Returns the one that is."""
        if recorded := self.archive_id():  # so that a Redis that refuses writes can still be read
            return recorded
        with self._database.client() as redis:
            redis.hsetnx(_KEY, "id", archive_id)
        return self.archive_id() or archive_id

    def forget(self) -> None:
        with self._database.client() as redis:
            redis.delete(_KEY)

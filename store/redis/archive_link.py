"""What Redis records about its archive: which one it is, and how far it had been written."""

from typing import NamedTuple

from store.redis.connections import Database
from store.redis.keys import BUCKETS, bucket_key

_KEY = "spades:archive"
_COUNTED = [f"counted:{bucket}" for bucket in BUCKETS]


def _number(stored: bytes | None) -> int:
    return int(stored or 0)


class Reported(NamedTuple):
    """What the archiver last saw, for requests that must not wait for the archive."""

    size: int  # in bytes
    failing: int  # 1 while it cannot be written
    short_of_disk: int  # 1 if SQLite's file will soon be too big to rewrite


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

    def note_writes(self, count: int) -> None:
        """Records that the archive has committed that many transactions."""
        with self._database.client() as redis:
            redis.hset(_KEY, "writes", count)

    def writes(self) -> int:
        with self._database.client() as redis:
            return _number(redis.hget(_KEY, "writes"))

    def count_again(self) -> None:
        with self._database.client() as redis:
            redis.hdel(_KEY, "writes", *_COUNTED)

    def report(self, **state: int) -> None:
        """Takes any of the fields of `Reported`."""
        with self._database.client() as redis:
            if list(map(_number, redis.hmget(_KEY, list(state)))) != list(state.values()):  # each write is synced
                redis.hset(_KEY, mapping=state)

    def reported(self) -> Reported:
        with self._database.client() as redis:
            return Reported(*map(_number, redis.hmget(_KEY, Reported._fields)))

    def uncounted_buckets(self) -> list[int]:
        """The buckets that have yet to be searched for games that ended before Redis had this archive."""
        with self._database.client() as redis:
            return [bucket for bucket, done in zip(BUCKETS, redis.hmget(_KEY, _COUNTED), strict=True) if not done]

    def note_counted(self, bucket: int) -> None:
        with self._database.client() as redis:
            redis.hset(_KEY, _COUNTED[bucket], 1)
            redis.delete(bucket_key(bucket, "app-totals"))  # where earlier releases cached players' figures

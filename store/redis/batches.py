"""Simulations and reviews: work in numbered parts, which any worker may take on a short lease.

A batch is one hash. `leases` maps each part in hand to [when its lease ends, how often it has been taken].
A part that was paused has a lease that has ended, so it is the next to be taken.
"""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import orjson

from store.redis.connections import Database
from store.redis.expiry import expiry_key
from store.redis.keys import BUCKETS, bucket_key, bucket_of, game_key
from store.redis.scripts import script

LEASE_SECONDS = 4
# A part that has outlived this many workers is probably what kills them.
MAX_ATTEMPTS = 10


def _packed(value: object) -> bytes:
    return zlib.compress(orjson.dumps(value))


class Batch(NamedTuple):
    request: dict[str, Any]
    status: str
    progress: float
    results: list[Any] | None  # one for each part, in order, once all are done


def batch_in(fields: Mapping[bytes, bytes]) -> Batch | None:
    """From the fields of its hash."""
    if not fields.get(b"request"):
        return None
    status, parts = fields[b"status"].decode(), int(fields[b"parts"])
    results = None
    if status == "finished":
        results = [orjson.loads(zlib.decompress(fields[b"part:%d" % part])) for part in range(parts)]
    return Batch(orjson.loads(fields[b"request"]), status, int(fields[b"done"]) / parts, results)


class BatchStore:
    """The batches of one kind. Each is deleted `keep_seconds` after it ends, or with 0 left to its owner."""

    def __init__(self, database: Database, kind: str, keep_seconds: int) -> None:
        self._database, self._kind, self._keep_seconds = database, kind, keep_seconds

    def start(self, batch_id: str, request: dict[str, Any], parts: int, caller: str = "") -> None:
        """A batch that exists is left alone, unless it has failed: then its missing parts are tried again."""
        self._run("start", batch_id, orjson.dumps(request), parts, caller)

    def claim(self, batch_id: str) -> tuple[int, dict[str, Any]] | None:
        """A part that nobody is working on, and the batch's request."""
        claimed = self._run("claim", batch_id, MAX_ATTEMPTS)
        return (int(claimed[0]), orjson.loads(claimed[1])) if claimed else None

    def renew(self, batch_id: str, part: int) -> bool:
        """Extends a lease. False once the part is no longer wanted."""
        return bool(self._run("renew", batch_id, part))

    def pause(self, batch_id: str, part: int, progress: object) -> None:
        """Gives a part back, with what the next worker needs to go on from here."""
        self._run("pause", batch_id, part, _packed(progress))

    def paused_at(self, batch_id: str, part: int) -> Any:
        """What `pause` last stored for the part, or None."""
        with self._database.client() as redis:
            stored = redis.hget(self._key(batch_id), f"paused:{part}")
        return stored and orjson.loads(zlib.decompress(stored))

    def complete(self, batch_id: str, part: int, result: object) -> None:
        """Only the first result for a part is kept."""
        self._run("complete", batch_id, part, _packed(result))

    def stop(self, batch_id: str, status: str) -> None:
        """Ends a batch as `cancelled` or `failed`, unless it has ended already."""
        self._run("stop", batch_id, status)

    def restore(self, batch_id: str, request: dict[str, Any], results: Sequence[object]) -> None:
        """Stores a finished batch from a backup, in place of any other."""
        self._run("restore", batch_id, orjson.dumps(request), *map(_packed, results))

    def load(self, batch_id: str) -> Batch | None:
        key, names = self._key(batch_id), [b"request", b"status", b"done", b"parts"]
        with self._database.client() as redis:
            fields = dict(zip(names, redis.hmget(key, names), strict=True))
            if fields[b"status"] == b"finished":  # only then are the results worth fetching
                fields = redis.hgetall(key)
        return batch_in(fields)

    def unfinished(self) -> list[str]:
        with self._database.client() as redis, redis.pipeline(transaction=False) as pipeline:
            for bucket in BUCKETS:
                pipeline.smembers(self._index(bucket))
            return [batch_id.decode() for members in pipeline.execute() for batch_id in members]

    def callers(self, batch_ids: Sequence[str]) -> list[str]:
        """Who started each. That is forgotten when a batch ends."""
        with self._database.client() as redis, redis.pipeline(transaction=False) as pipeline:
            for batch_id in batch_ids:
                pipeline.hget(self._key(batch_id), "caller")
            return [(caller or b"").decode() for caller in pipeline.execute()]

    def _key(self, batch_id: str) -> str:
        # For a review this is its game's "review" key, so it is deleted with the game.
        return bucket_key(bucket_of(batch_id), f"{self._kind}:{batch_id}")

    def _index(self, bucket: int) -> str:
        return bucket_key(bucket, f"unfinished:{self._kind}")

    def _run(self, name: str, batch_id: str, *args: str | bytes | int) -> Any:
        keys = [self._key(batch_id), self._index(bucket_of(batch_id)), expiry_key(bucket_of(batch_id))]
        if self._kind == "review":
            keys.append(game_key(batch_id, "now"))
        common = (batch_id, self._keep_seconds, LEASE_SECONDS * 1000)
        # Callers are told of these three. Any other change that a failover loses is simply made again.
        send = self._database.commit if name in ("start", "stop", "restore") else self._database.run
        return send(script(f"batches/{name}"), keys, [*common, *args])

"""Simulations and reviews: work in numbered parts, which any worker may take on a short lease.

A batch is one hash. `leases` maps each part in hand to [when its lease ends, how often it has been taken].
A part that was paused has a lease that has ended, so it is the next to be taken.
"""

import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson

from store.redis.connections import Database
from store.redis.keys import BUCKETS, bucket_key, bucket_of

LEASE_SECONDS = 4
# A part that has outlived this many workers is probably what kills them.
MAX_ATTEMPTS = 10

_PRELUDE = f"""
local batch, unfinished, id, keep_seconds = KEYS[1], KEYS[2], ARGV[1], tonumber(ARGV[2])
local status, parts, leases = unpack(redis.call('HMGET', batch, 'status', 'parts', 'leases'))
local live = status == 'queued' or status == 'running'
leases = cjson.decode(leases or '{{}}')
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
local lease_end = now + {LEASE_SECONDS * 1000}
local function save(new_status) redis.call('HSET', batch, 'status', new_status, 'leases', cjson.encode(leases)) end
local function close(new_status)
  save(new_status)
  redis.call('SREM', unfinished, id)
  redis.call('HDEL', batch, 'caller')
  for part in pairs(leases) do redis.call('HDEL', batch, 'paused:' .. part) end
  if keep_seconds > 0 then redis.call('EXPIRE', batch, keep_seconds) end
end
"""
_START = """
if not status then
  redis.call('HSET', batch, 'request', ARGV[3], 'parts', ARGV[4], 'taken', 0, 'done', 0)
elseif status == 'failed' then
  for part in pairs(leases) do leases[part] = {0, 0} end
else
  return
end
save('queued')
redis.call('HSET', batch, 'caller', ARGV[5])
redis.call('SADD', unfinished, id)
"""
_CLAIM = f"""
if not live then
  redis.call('SREM', unfinished, id)
  return
end
local part
for leased, lease in pairs(leases) do
  if lease[1] < now then part = leased end
end
if not part then
  part = redis.call('HGET', batch, 'taken')
  if part == parts then return end
  redis.call('HINCRBY', batch, 'taken', 1)
  leases[part] = {{0, 0}}
end
if leases[part][2] >= {MAX_ATTEMPTS} then return close('failed') end
leases[part] = {{lease_end, leases[part][2] + 1}}
save('running')
return {{part, redis.call('HGET', batch, 'request')}}
"""
_RENEW = """
if not live or not leases[ARGV[3]] then return 0 end
leases[ARGV[3]][1] = lease_end
save(status)
return 1
"""
_PAUSE = """
if not live or not leases[ARGV[3]] then return end
redis.call('HSET', batch, 'paused:' .. ARGV[3], ARGV[4])
leases[ARGV[3]] = {0, 0}
save(status)
"""
_COMPLETE = """
if not live or not leases[ARGV[3]] then return end
redis.call('HSET', batch, 'part:' .. ARGV[3], ARGV[4])
redis.call('HDEL', batch, 'paused:' .. ARGV[3])
leases[ARGV[3]] = nil
if redis.call('HINCRBY', batch, 'done', 1) == tonumber(parts) then close('finished') else save(status) end
"""
_RESTORE = """
local count = #ARGV - 3
redis.call('DEL', batch)
redis.call('HSET', batch, 'request', ARGV[3], 'parts', count, 'taken', count, 'done', count)
for part = 0, count - 1 do redis.call('HSET', batch, 'part:' .. part, ARGV[part + 4]) end
leases = {}
close('finished')
"""
_STOP = "if live then close(ARGV[3]) end"


def _packed(value: object) -> bytes:
    return zlib.compress(orjson.dumps(value))


class Batch(NamedTuple):
    request: dict[str, Any]
    status: str
    progress: float
    results: list[Any] | None  # one for each part, in order, once all are done


class BatchStore:
    """The batches of one kind. Each is deleted `keep_seconds` after it ends, or with 0 left to its owner."""

    def __init__(self, database: Database, kind: str, keep_seconds: int) -> None:
        self._database, self._kind, self._keep_seconds = database, kind, keep_seconds

    def start(self, batch_id: str, request: dict[str, Any], parts: int, caller: str = "") -> None:
        """A batch that exists is left alone, unless it has failed: then its missing parts are tried again."""
        self._run(_START, batch_id, orjson.dumps(request), parts, caller)

    def claim(self, batch_id: str) -> tuple[int, dict[str, Any]] | None:
        """A part that nobody is working on, and the batch's request."""
        claimed = self._run(_CLAIM, batch_id)
        return (int(claimed[0]), orjson.loads(claimed[1])) if claimed else None

    def renew(self, batch_id: str, part: int) -> bool:
        """Extends a lease. False once the part is no longer wanted."""
        return bool(self._run(_RENEW, batch_id, part))

    def pause(self, batch_id: str, part: int, progress: object) -> None:
        """Gives a part back, with what the next worker needs to go on from here."""
        self._run(_PAUSE, batch_id, part, _packed(progress))

    def paused_at(self, batch_id: str, part: int) -> Any:
        """What `pause` last stored for the part, or None."""
        with self._database.client() as redis:
            stored = redis.hget(self._key(batch_id), f"paused:{part}")
        return stored and orjson.loads(zlib.decompress(stored))

    def complete(self, batch_id: str, part: int, result: object) -> None:
        """Only the first result for a part is kept."""
        self._run(_COMPLETE, batch_id, part, _packed(result))

    def stop(self, batch_id: str, status: str) -> None:
        """Ends a batch as `cancelled` or `failed`, unless it has ended already."""
        self._run(_STOP, batch_id, status)

    def restore(self, batch_id: str, request: dict[str, Any], results: Sequence[object]) -> None:
        """Stores a finished batch from a backup, in place of any other."""
        self._run(_RESTORE, batch_id, orjson.dumps(request), *map(_packed, results))

    def load(self, batch_id: str) -> Batch | None:
        key = self._key(batch_id)
        with self._database.client() as redis:
            request, status, done, parts = redis.hmget(key, "request", "status", "done", "parts")
            if request is None:
                return None
            results = None
            if status == b"finished":
                stored = redis.hmget(key, [f"part:{part}" for part in range(int(parts))])
                if None in stored:  # deleted between the two reads
                    return None
                results = [orjson.loads(zlib.decompress(result)) for result in stored]
        return Batch(orjson.loads(request), status.decode(), int(done) / int(parts), results)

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

    def _run(self, script: str, batch_id: str, *args: str | bytes | int) -> Any:
        keys = [self._key(batch_id), self._index(bucket_of(batch_id))]
        return self._database.run(_PRELUDE + script, keys, [batch_id, self._keep_seconds, *args])

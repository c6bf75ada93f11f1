"""Deletes keys when their time is up.

Redis's own TTLs are not used for anything that matters, because under a `volatile-` policy a full Redis evicts keys
that have one. A script adds its key to the bucket's `expiry_key` instead, scored by the time in milliseconds.
"""

from store.redis.buckets import in_each_bucket
from store.redis.connections import Database
from store.redis.keys import BUCKETS, bucket_key
from store.redis.scripts import script

_MOST_PER_BUCKET = 500


def expiry_key(bucket: int) -> str:
    return bucket_key(bucket, "expiring")


def delete_expired(database: Database, now: int) -> None:
    found = in_each_bucket(
        database, lambda redis, bucket: redis.zrangebyscore(expiry_key(bucket), "-inf", now, 0, _MOST_PER_BUCKET)
    )
    for bucket, keys in zip(BUCKETS, found, strict=True):
        if keys:
            database.run(script("delete_expired"), [expiry_key(bucket), *(key.decode() for key in keys)], [now])

"""What is kept for a day about a request that had an Idempotency-Key: nothing that was in it, and no token."""

from typing import NamedTuple

from engine.hosted.clock import now
from store.redis.connections import Database
from store.redis.expiry import expiry_key
from store.redis.keys import bucket_key, bucket_of
from store.redis.scripts import script

KEPT_SECONDS = 24 * 3600


class Claim(NamedTuple):
    fingerprint: str  # of the first request's body
    salt: str
    done: bool  # its game has been stored


def _key(name: str) -> str:
    return bucket_key(bucket_of(name), f"repeat:{name}")


def claim(database: Database, name: str, fingerprint: str, salt: str) -> Claim:
    """The first claim to that name, which is this one if there was none."""
    keys = [_key(name), expiry_key(bucket_of(name))]
    stored = database.commit(script("repeats/claim"), keys, [fingerprint, salt, now() + 1000 * KEPT_SECONDS])
    first = [value.decode() for value in stored]
    return Claim(first[0], first[1], bool(first[2]))


def mark_done(database: Database, name: str) -> None:
    database.run(script("repeats/mark_done"), [_key(name)], [])

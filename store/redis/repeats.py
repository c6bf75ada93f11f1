"""What is kept for a day about a request that had an Idempotency-Key: nothing that was in it, and no token."""

from typing import NamedTuple

from store.redis.connections import Database

KEPT_SECONDS = 24 * 3600

_CLAIM = """
if redis.call('EXISTS', KEYS[1]) == 0 then
    redis.call('HSET', KEYS[1], 'fingerprint', ARGV[1], 'salt', ARGV[2], 'done', '')
    redis.call('EXPIRE', KEYS[1], ARGV[3])
end
return redis.call('HMGET', KEYS[1], 'fingerprint', 'salt', 'done')
"""
_MARK_DONE = "if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSET', KEYS[1], 'done', '1') end"


class Claim(NamedTuple):
    fingerprint: str  # of the first request's body
    salt: str
    done: bool  # its game has been stored


def _key(name: str) -> str:
    return f"spades:repeat:{name}"


def claim(database: Database, name: str, fingerprint: str, salt: str) -> Claim:
    """The first claim to that name, which is this one if there was none."""
    first = [value.decode() for value in database.run(_CLAIM, [_key(name)], [fingerprint, salt, KEPT_SECONDS])]
    return Claim(first[0], first[1], bool(first[2]))


def mark_done(database: Database, name: str) -> None:
    database.run(_MARK_DONE, [_key(name)], [])

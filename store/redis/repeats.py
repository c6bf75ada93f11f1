"""What is kept for a day about a request that had an Idempotency-Key: nothing that was in it, and no token."""

from typing import NamedTuple

from store.redis.connections import Database
from store.redis.scripts import script

KEPT_SECONDS = 24 * 3600


class Claim(NamedTuple):
    fingerprint: str  # of the first request's body
    salt: str
    done: bool  # its game has been stored


def _key(name: str) -> str:
    return f"spades:repeat:{name}"


def claim(database: Database, name: str, fingerprint: str, salt: str) -> Claim:
    """The first claim to that name, which is this one if there was none."""
    stored = database.run(script("repeats/claim"), [_key(name)], [fingerprint, salt, KEPT_SECONDS])
    first = [value.decode() for value in stored]
    return Claim(first[0], first[1], bool(first[2]))


def mark_done(database: Database, name: str) -> None:
    database.run(script("repeats/mark_done"), [_key(name)], [])

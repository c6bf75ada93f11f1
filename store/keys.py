"""The names of the Redis keys and channels of hosted games. They are part of the stored format.

Everything about a game shares its bucket's hash tag, so one script can change it all on Redis Cluster too.
"""

from zlib import crc32

BUCKETS = range(32)
GAME_PARTS = ("log", "now", "review")


def bucket_of(game_id: str) -> int:
    return crc32(game_id.encode()) % len(BUCKETS)


def bucket_key(bucket: int, name: str) -> str:
    return f"spades:{{g{bucket}}}:{name}"


def game_key(game_id: str, part: str) -> str:
    """`part` is one of GAME_PARTS."""
    return bucket_key(bucket_of(game_id), f"{part}:{game_id}")


def game_channel(game_id: str) -> str:
    return f"spades:game:{game_id}"

"""The names of the Redis keys and channels of hosted games. They are part of the stored format.

Everything about a game shares its bucket's hash tag, so one script can change it all on Redis Cluster too.
"""

from zlib import crc32

# Bucket n's tag hashes to the middle of the nth thirty-second of a cluster's slots, so even shards get even shares.
_TAGS = (
    179, 51, 82, 64, 104, 113, 131, 19, 47, 217, 72, 94, 105, 112, 130, 18,
    48, 160, 0, 155, 272, 22, 247, 17, 49, 161, 143, 154, 34, 264, 246, 129,
)  # fmt: skip
BUCKETS = range(len(_TAGS))
GAME_PARTS = ("log", "now", "review", "app")
END_STREAMS = b"end"  # published when readers must start afresh; any other save publishes an empty message


def bucket_of(game_id: str) -> int:
    return crc32(game_id.encode()) % len(BUCKETS)


def bucket_key(bucket: int, name: str) -> str:
    return f"spades:{{g{_TAGS[bucket]}}}:{name}"


def game_key(game_id: str, part: str) -> str:
    """`part` is one of GAME_PARTS."""
    return bucket_key(bucket_of(game_id), f"{part}:{game_id}")


def game_channel(game_id: str) -> str:
    return f"spades:game:{game_id}"

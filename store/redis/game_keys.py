"""The keys that the scripts in lua/games take, in the order in which they unpack them."""

from store.redis.app_games import app_index_keys
from store.redis.keys import bucket_key, bucket_of, game_key
from store.redis.listings import LISTINGS
from store.redis.outbox import outbox_keys


def move_keys(game_id: str) -> list[str]:
    """All that most saves touch. The scripts are given further keys only when they need them."""
    bucket = bucket_of(game_id)
    return [
        game_key(game_id, "log"),
        game_key(game_id, "now"),
        bucket_key(bucket, "due"),
        bucket_key(bucket, "touched"),
    ]


def app_move_keys(game_id: str, app: str | None) -> list[str]:
    return [*move_keys(game_id), *app_index_keys(game_id), *outbox_keys(bucket_of(game_id), app or "")]


def all_keys(game_id: str, app: str | None) -> list[str]:
    bucket = bucket_of(game_id)
    indexes = (bucket_key(bucket, name) for name in ("active", "owed", "deleted", "last-departure", "runs", *LISTINGS))
    return [*app_move_keys(game_id, app), game_key(game_id, "review"), *indexes]

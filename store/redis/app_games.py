"""The index of the apps' games that are in Redis, by app, player and status.

A bucket has one sorted set, in text order. A member is `<app> <player's digest, or *> <section> <stamp>.<id>`, so
every mix of filters is one range. A game's `app` key lists its members, so that a save can take them out again.
"""

import heapq
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import islice
from typing import Any, NamedTuple

import orjson
from redis import RedisCluster

from engine.hosted.app_data import AppData
from engine.hosted.game import Game
from store.redis.buckets import in_each_bucket
from store.redis.connections import Database
from store.redis.keys import bucket_key, bucket_of, game_key
from store.snapshot import read_app_data

ALL = "all"
FORMER = "former"  # the games in which a player has given up a seat


class Place(NamedTuple):
    """Where a game stands in the order of changes."""

    stamp: int
    game_id: str

    def __str__(self) -> str:
        return f"{self.stamp:016d}.{self.game_id}"


LAST_PLACE = Place(10**16 - 1, "")  # a longer stamp would sort among the others


def app_index_keys(game_id: str) -> list[str]:
    return [game_key(game_id, "app"), bucket_key(bucket_of(game_id), "app-games")]


def _prefix(app: str, player: str | None, section: str) -> str:
    """An id goes in as a digest, which has a fixed length and cannot turn up in an error message."""
    digest = "*" if player is None else urlsafe_b64encode(sha256(player.encode()).digest()[:12]).decode()
    return f"{app} {digest} {section} "


def app_entries_of(game: Game) -> dict[str, Any]:
    """The members that an app's game should have."""
    app, seated = game.setup.app or "", dict.fromkeys(game.app_data.players.values())
    sections = [_prefix(app, player, section) for player in (None, *seated) for section in (ALL, game.status)]
    sections += [_prefix(app, player, FORMER) for player in game.app_data.everyone if player not in seated]
    return {"app": app, "sections": sections}


class AppGames:
    def __init__(self, database: Database) -> None:
        self._database = database

    def clock(self) -> int:
        """In milliseconds. No save from now on has an earlier stamp."""
        with self._database.client() as redis:
            clustered = isinstance(redis, RedisCluster)
            times = [redis.time(target_nodes=node) for node in redis.get_primaries()] if clustered else [redis.time()]
        return int(min(seconds * 1000 + microseconds // 1000 for seconds, microseconds in times))

    def page(
        self, app: str, player: str | None, section: str, limit: int, since: int, before: Place | None
    ) -> list[Place]:
        """Most recently changed first, back to the millisecond `since`. `section` is a status, ALL or FORMER."""
        prefix = _prefix(app, player, section)
        top, bottom = f"({prefix}{before or LAST_PLACE}", f"[{prefix}{since * 1000:016d}"
        found = in_each_bucket(
            self._database,
            lambda redis, bucket: redis.zrevrangebylex(bucket_key(bucket, "app-games"), top, bottom, 0, limit),
        )
        newest = (member.decode().removeprefix(prefix) for member in islice(heapq.merge(*found, reverse=True), limit))
        return [Place(int(stamp), game_id) for stamp, _, game_id in (text.partition(".") for text in newest)]

    def stamps(self, ids: Sequence[str]) -> dict[str, int]:
        """Of those games that are in Redis."""
        with self._database.client() as redis, redis.pipeline(transaction=False) as pipeline:
            for game_id in ids:
                pipeline.hget(game_key(game_id, "app"), "stamp")
            found = zip(ids, pipeline.execute(raise_on_error=False), strict=True)
        return {game_id: int(stamp) for game_id, stamp in found if isinstance(stamp, bytes) and stamp.isdigit()}

    def _count(self, app: str) -> int:
        prefix = _prefix(app, None, ALL)
        ends = f"[{prefix}", f"({prefix}{LAST_PLACE}"
        return sum(in_each_bucket(self._database, lambda redis, n: redis.zlexcount(bucket_key(n, "app-games"), *ends)))

    def counts(self, apps: Iterable[str]) -> dict[str, int]:
        """How many games each app has in Redis."""
        return {app: self._count(app) for app in apps}

    def saved_app_data(self, game_id: str) -> AppData | None:
        """The second copy of a game's player ids and metadata, for when its snapshot is lost."""
        with self._database.client() as redis:
            data = redis.hget(game_key(game_id, "app"), "data")
        try:
            return read_app_data(orjson.loads(data))
        except (ValueError, TypeError):
            return None

    def is_indexed(self, game: Game) -> bool:
        """Whether the index holds all that it should for an app's game."""
        app_record, index = app_index_keys(game.id)
        sections = app_entries_of(game)["sections"]
        with self._database.client() as redis:
            stored, stamp = redis.hmget(app_record, "filing", "stamp")
            if _sections_in(stored) != sections or not (stamp and stamp.isdigit()):
                return False
            indexed = all(redis.zscore(index, f"{each}{stamp.decode()}.{game.id}") is not None for each in sections)
        return indexed and self.saved_app_data(game.id) == game.app_data


def _sections_in(entries: bytes) -> object:
    try:
        return orjson.loads(entries)["sections"]
    except (ValueError, TypeError, LookupError):
        return None

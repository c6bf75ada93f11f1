"""The index of apps' games: by app, player and status, and with each player's results.

A bucket has one sorted set, in text order. A member starts with `<app> <player's digest, or *> <section> `, so every
mix of filters is one range. In most sections the rest is `<stamp>.<id>`, and in `results` it is `<counts>.<id>`.
A game's `app` key says which members are its own, so that a save or a deletion can take them out again.
"""

import heapq
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from hashlib import sha256
from itertools import islice
from typing import Any, NamedTuple

import orjson
from redis import RedisCluster

from engine.arena import Tally, add
from engine.hosted.app_data import AppData
from engine.hosted.game import Game
from engine.player_results import tallies_by_player
from store.redis.buckets import in_each_bucket
from store.redis.connections import Database
from store.redis.keys import BUCKETS, bucket_key, bucket_of, game_key
from store.redis.scripts import script
from store.snapshot import read_app_data

ALL = "all"
FORMER = "former"  # the games in which a player has given up a seat
_RESULTS = "results"
_LAST_STAMP = 10**16 - 1  # a longer number would sort among the stamps
_END = "~"  # sorts after every stamp and count


class Place(NamedTuple):
    """Where a game stands in the order of changes."""

    stamp: int
    game_id: str

    def __str__(self) -> str:
        return f"{self.stamp:016d}.{self.game_id}"


def app_index_keys(game_id: str) -> list[str]:
    bucket = bucket_of(game_id)
    return [game_key(game_id, "app"), bucket_key(bucket, "app-games"), bucket_key(bucket, "app-totals")]


def _prefix(app: str, player: str | None, section: str) -> str:
    """An id goes in as a digest, which has a fixed length and cannot turn up in an error message."""
    digest = "*" if player is None else urlsafe_b64encode(sha256(player.encode()).digest()[:12]).decode()
    return f"{app} {digest} {section} "


def app_entries_of(game: Game) -> dict[str, Any]:
    """The members that an app's game should have."""
    app, seated = game.setup.app or "", dict.fromkeys(game.app_data.players.values())
    former = dict.fromkeys(each.player for each in game.app_data.seatings if each.player and each.player not in seated)
    sections = [_prefix(app, player, section) for player in (None, *seated) for section in (ALL, game.status)]
    results = {
        _prefix(app, player, _RESULTS): orjson.dumps(list(tally)).decode()
        for player, tally in tallies_by_player(game).items()
    }
    return {"app": app, "sections": sections + [_prefix(app, player, FORMER) for player in former], "results": results}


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
        self, app: str, player: str | None, section: str, limit: int, since: int = 0, before: Place | None = None
    ) -> list[Place]:
        """Most recently changed first, back to the millisecond `since`. `section` is a status, ALL or FORMER."""
        prefix = _prefix(app, player, section)
        top, bottom = f"({prefix}{before or _END}", f"[{prefix}{min(max(since, 0) * 1000, _LAST_STAMP):016d}"
        found = in_each_bucket(
            self._database,
            lambda redis, bucket: redis.zrevrangebylex(bucket_key(bucket, "app-games"), top, bottom, 0, limit),
        )
        newest = (member.decode().removeprefix(prefix) for member in islice(heapq.merge(*found, reverse=True), limit))
        return [Place(int(stamp), game_id) for stamp, _, game_id in (text.partition(".") for text in newest)]

    def total(self, app: str, player: str) -> Tally:
        """The player's results over finished games. No game is read."""
        prefix = _prefix(app, player, _RESULTS)
        kept = in_each_bucket(
            self._database, lambda redis, bucket: redis.hget(bucket_key(bucket, "app-totals"), prefix)
        )
        sums = [Tally()]
        for bucket, text, games in zip(BUCKETS, kept, self._sizes(prefix), strict=True):
            if games:
                keys = [bucket_key(bucket, "app-games"), bucket_key(bucket, "app-totals")]
                sums.append(
                    Tally(*orjson.loads(text or self._database.run(script("apps/sum_results"), keys, [prefix])))
                )
        return add(sums)

    def counts(self, apps: Iterable[str]) -> dict[str, int]:
        """How many games each app has stored."""
        return {app: sum(self._sizes(_prefix(app, None, ALL))) for app in apps}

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
        app_record, index, _ = app_index_keys(game.id)
        entries = app_entries_of(game)
        with self._database.client() as redis:
            stored, stamp = redis.hmget(app_record, "filing", "stamp")
            if stored != orjson.dumps(entries) or not (stamp and stamp.isdigit()):
                return False
            members = [prefix + stamp.decode() for prefix in entries["sections"]]
            members += [prefix + counts for prefix, counts in entries["results"].items()]
            indexed = all(redis.zscore(index, f"{member}.{game.id}") is not None for member in members)
        return indexed and self.saved_app_data(game.id) == game.app_data

    def _sizes(self, prefix: str) -> list[int]:
        return in_each_bucket(
            self._database,
            lambda redis, bucket: redis.zlexcount(bucket_key(bucket, "app-games"), f"[{prefix}", f"({prefix}{_END}"),
        )

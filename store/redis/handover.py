"""Redis's side of archiving: which games are owed to the archive, and how a game leaves Redis and comes back.

Each bucket has three keys for this. `owed` is a sorted set of the games whose latest change the archive lacks.
`deleted` marks the games that the archive may still hold, and hides them until it has dropped them too.
`last-departure` changes whenever a game leaves, so that a copy that was read before then is not brought back.
"""

import heapq
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

import orjson

from engine.hosted.game import Game
from store.game_copy import GameCopy
from store.redis.buckets import in_each_bucket
from store.redis.connections import Database
from store.redis.game_keys import all_keys
from store.redis.index_changes import all_index_changes
from store.redis.keys import BUCKETS, bucket_key, bucket_of, game_key
from store.redis.listings import listing_of
from store.redis.scripts import script

Removal = Literal["deleted", "expired"]  # a game that a retention removes has expired, and keeps its results

_PAGE = 200


class Reading(NamedTuple):
    """What Redis held under an id at one moment."""

    game_id: str
    digest: str
    copy: GameCopy | None
    removal: Removal | None
    run: tuple[str, str] | None  # the id and the record of its run of rematches


class Handover:
    def __init__(self, database: Database) -> None:
        self._database = database

    def owed(self, by: int, limit: int) -> list[str]:
        """In the order in which they changed or were deleted."""
        found = in_each_bucket(
            self._database,
            lambda redis, n: redis.zrangebyscore(bucket_key(n, "owed"), "-inf", by, 0, limit, withscores=True),
        )
        return [game_id.decode() for game_id, _ in islice(heapq.merge(*found, key=lambda pair: pair[1]), limit)]

    def count_owed(self) -> int:
        return sum(in_each_bucket(self._database, lambda redis, bucket: redis.zcard(bucket_key(bucket, "owed"))))

    def owed_among(self, ids: Sequence[str]) -> list[str]:
        return self._having("owed", ids)

    def owe(self, game_id: str, at: int) -> None:
        """The archiver takes the game up at that time, and not before."""
        with self._database.client() as redis:
            redis.zadd(bucket_key(bucket_of(game_id), "owed"), {game_id: at})

    def deleted_among(self, ids: Sequence[str]) -> set[str]:
        with self._database.client() as redis, redis.pipeline(transaction=False) as pipeline:
            for game_id in ids:
                pipeline.hget(bucket_key(bucket_of(game_id), "deleted"), game_id)
            return {game_id for game_id, mark in zip(ids, pipeline.execute(), strict=True) if mark}

    def in_redis_among(self, ids: Sequence[str]) -> list[str]:
        return self._having("touched", ids)

    def idle(self, since: int, limit: int) -> Iterator[list[str]]:
        """Batches of the games that have nothing due and no event after `since`, oldest first.

        Games that share a time with the last of a page can be passed over, and come up in a later pass.
        """
        oldest_first = heapq.merge(*(self._untouched(bucket, since) for bucket in self._buckets_with_games(since)))
        while ids := [game_id for _, game_id in islice(oldest_first, limit)]:
            busy = self._having("due", ids)
            yield [game_id for game_id in ids if game_id not in busy]

    def read(self, game_id: str) -> Reading:
        answer = self._database.run(script("archive/read"), all_keys(game_id, None), [game_id, ""])
        digest, snapshot, log, stamp, mark, run_id, record, *review = answer
        fields = dict(zip(review[::2], review[1::2], strict=True))
        copy = GameCopy(snapshot, log, int(stamp) if stamp.isdigit() else None, fields) if snapshot or log else None
        run = (run_id.decode(), record.decode()) if record else None
        return Reading(game_id, digest.decode(), copy, mark.decode().split()[0] if mark else None, run)

    def settle(self, written: Sequence[Reading], leaving: Sequence[Game]) -> None:
        """Call it once the archive has committed what was read. Those that are `leaving` go, unless they changed."""
        listings = {game.id: [listing_of(game)] for game in leaving}
        arguments = ([each.game_id, "", each.digest, *listings.get(each.game_id, [])] for each in written)
        self._database.run_each(script("archive/settle"), [(all_keys(args[0], None), args) for args in arguments])

    def is_in_redis(self, game_id: str) -> bool:
        with self._database.client() as redis:
            return bool(redis.exists(game_key(game_id, "log"), game_key(game_id, "now")))

    def last_departure(self, game_id: str) -> bytes:
        with self._database.client() as redis:
            return redis.get(bucket_key(bucket_of(game_id), "last-departure")) or b""

    def bring_back(self, game: Game, copy: GameCopy, last_departure: bytes) -> bool:
        """False if the copy must be read again. `last_departure` is from before the copy was read."""
        changes = all_index_changes(game) | {"stamp": str(copy.stamp or 0)}
        review = [text for field in copy.review.items() for text in field]
        args: list[str | bytes | float] = [game.id, "", last_departure, copy.snapshot, game.updated]
        args += [orjson.dumps(changes), len(review), *review, *copy.log.split(b"\n")]
        return bool(self._database.commit(script("archive/bring_back"), all_keys(game.id, None), args))

    def _buckets_with_games(self, since: int) -> list[int]:
        counts = in_each_bucket(self._database, lambda redis, n: redis.zcount(bucket_key(n, "touched"), "-inf", since))
        return [bucket for bucket in BUCKETS if counts[bucket]]

    def _untouched(self, bucket: int, since: int) -> Iterator[tuple[float, str]]:
        after = "-inf"
        while True:
            with self._database.client() as redis:
                page = redis.zrangebyscore(bucket_key(bucket, "touched"), after, since, 0, _PAGE, withscores=True)
            yield from ((time, game_id.decode()) for game_id, time in page)
            if len(page) < _PAGE:
                return
            after = f"({page[-1][1]}"

    def _having(self, index: str, ids: Sequence[str]) -> list[str]:
        with self._database.client() as redis, redis.pipeline(transaction=False) as pipeline:
            for game_id in ids:
                pipeline.zscore(bucket_key(bucket_of(game_id), index), game_id)
            return [game_id for game_id, score in zip(ids, pipeline.execute(), strict=True) if score is not None]

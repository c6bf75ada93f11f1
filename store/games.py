"""Games in Redis: each one's log and snapshot, and each bucket's indexes of them."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, get_args

from engine.hosted.game import Game
from engine.hosted.records import Record, Status
from store.codec import decode_records, encode_record, encode_setup
from store.connections import Database
from store.errors import DamagedGame
from store.keys import BUCKETS, GAME_PARTS, bucket_key, bucket_of, game_channel, game_key
from store.snapshot import decode_snapshot, encode_snapshot

# SET is the first write, so a full or read-only Redis refuses the script before it has changed anything.
_SAVE = """
local log, snapshot, due, touched, public, old_status, new_status = unpack(KEYS)
local id, revision, length, new_snapshot, due_at, now, listing, channel = unpack(ARGV, 1, 8)
local stored = string.match(redis.call('GETRANGE', snapshot, 0, 23), '^%[(%d+),') or '0'
if stored ~= revision or redis.call('LLEN', log) ~= tonumber(length) then return 0 end
redis.call('SET', snapshot, new_snapshot)
for first = 9, #ARGV, 1000 do redis.call('RPUSH', log, unpack(ARGV, first, math.min(first + 999, #ARGV))) end
if due_at == '' then redis.call('ZREM', due, id) else redis.call('ZADD', due, due_at, id) end
redis.call('ZADD', touched, now, id)
if listing ~= '' then
    redis.call('ZADD', public, 0, listing)
    redis.call('ZREM', old_status, listing)
    redis.call('ZADD', new_status, 0, listing)
end
redis.call('PUBLISH', channel, '')
return 1
"""

_RESCHEDULE = """
local due, snapshot = unpack(KEYS)
local id, revision, due_at = unpack(ARGV)
if (string.match(redis.call('GETRANGE', snapshot, 0, 23), '^%[(%d+),') or '0') ~= revision then return end
if due_at == '' then redis.call('ZREM', due, id) else redis.call('ZADD', due, due_at, id) end
"""

# KEYS: the index of last changes, the due set, the public listings, then the game's own keys.
_DELETE_IF_UNTOUCHED = """
local id, cutoff, listing, last_listing = unpack(ARGV)
local touched = redis.call('ZSCORE', KEYS[1], id)
if not touched or tonumber(touched) > tonumber(cutoff) then return 0 end
redis.call('ZREM', KEYS[1], id)
redis.call('ZREM', KEYS[2], id)
for index = 3, tonumber(last_listing) do redis.call('ZREM', KEYS[index], listing) end
redis.call('DEL', unpack(KEYS, tonumber(last_listing) + 1))
return 1
"""

_SHELVES = ("public", "variants")  # variant games are listed apart, since an older client could not play them
_LISTINGS = ("all", *get_args(Status))
_PAGE = 500


def listing_of(game: Game) -> str:
    """The game's entry in the public listings, which sort as text. It is also the cursor for what follows."""
    return f"{game.setup.created:013d}.{game.id}"


class GameStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self, game_id: str) -> Game | None:
        with self._database.client() as redis:
            data = redis.get(game_key(game_id, "now"))
        return None if data is None else decode_snapshot(game_id, data)

    def save(self, before: Game, after: Game, records: Sequence[Record], due: int | None) -> bool:
        """Appends, reschedules and publishes in one step, unless the game has been saved since `before` was read.

        A `before` that was never saved creates the game. `due` is when a worker should next look at it.
        """
        game_id, bucket, new = after.id, bucket_of(after.id), before.revision == 0
        shelf = _SHELVES[after.setup.rules.is_variant]
        indexes = ("due", "touched", f"{shelf}:all", f"{shelf}:{before.status}", f"{shelf}:{after.status}")
        keys = [game_key(game_id, "log"), game_key(game_id, "now"), *(bucket_key(bucket, name) for name in indexes)]
        relisted = after.setup.public and (new or before.status != after.status)
        args: list[str | bytes | float] = [
            game_id,
            before.revision,
            0 if new else before.version + 1,
            encode_snapshot(after),
            "" if due is None else due,
            after.updated,
            listing_of(after) if relisted else "",
            game_channel(game_id),
            *([encode_setup(after.setup)] if new else []),
            *(encode_record(record, after.setup) for record in records),
        ]
        return bool(self._database.run(_SAVE, keys, args))

    def records(self, game: Game, after: int, limit: int) -> list[Record]:
        """Up to `limit` records past seq `after`, including any appended since `game` was read."""
        entries = self._entries(game.id, after + 1, after + limit) if limit > 0 else []
        return decode_records(entries, after + 1, game.setup)

    def all_records(self, game: Game) -> Iterator[Record]:
        """Every record up to the game's version, fetched as they are needed."""
        for after in range(0, game.version, _PAGE):
            yield from self.records(game, after, min(_PAGE, game.version - after))

    def raw_log(self, game: Game) -> list[str]:
        """The setup and every record up to the game's version, as stored."""
        return self._entries(game.id, 0, game.version)

    def _entries(self, game_id: str, first: int, last: int) -> list[str]:
        with self._database.client() as redis:
            return [entry.decode() for entry in redis.lrange(game_key(game_id, "log"), first, last)]

    def due(self, by: int, limit_per_bucket: int) -> list[str]:
        """The games that a worker should have looked at by then, longest overdue first."""
        found = self._in_each_bucket(
            "due", lambda redis, key: redis.zrangebyscore(key, "-inf", by, 0, limit_per_bucket, withscores=True)
        )
        return [game_id.decode() for game_id, _ in heapq.merge(*found, key=lambda pair: pair[1])]

    def count_due(self, by: int) -> int:
        return sum(self._in_each_bucket("due", lambda redis, key: redis.zcount(key, "-inf", by)))

    def reschedule(self, game_id: str, revision: int, due: int | None) -> None:
        """Changes when a game is due, if it is still at that revision. A missing game's revision is 0."""
        keys = [bucket_key(bucket_of(game_id), "due"), game_key(game_id, "now")]
        self._database.run(_RESCHEDULE, keys, [game_id, revision, "" if due is None else due])

    def postpone(self, game_id: str, until: int) -> None:
        """Puts off a due game without reading it."""
        with self._database.client() as redis:
            redis.zadd(bucket_key(bucket_of(game_id), "due"), {game_id: until}, xx=True)

    def public(self, status: Status | None, before: str | None, limit: int, variants: bool = False) -> list[str]:
        """Listings of public games, newest first, from the one that follows the listing `before`."""
        top = "+" if before is None else f"({before}"
        found = []
        for shelf in _SHELVES if variants else _SHELVES[:1]:
            found += self._in_each_bucket(
                f"{shelf}:{status or 'all'}", lambda redis, key: redis.zrevrangebylex(key, top, "-", 0, limit)
            )
        return [listing.decode() for listing in islice(heapq.merge(*found, reverse=True), limit)]

    def load_listed(self, listings: Sequence[str]) -> list[Game]:
        """The games of those listings, less any that have gone or cannot be read."""
        ids = [listing.partition(".")[2] for listing in listings]
        with self._database.client() as redis, redis.pipeline(transaction=False) as pipeline:
            for game_id in ids:
                pipeline.get(game_key(game_id, "now"))
            snapshots = pipeline.execute()
        games = []
        for game_id, data in zip(ids, snapshots, strict=True):
            with suppress(DamagedGame):
                games.append(decode_snapshot(game_id, data or b""))
        return games

    def ids(self) -> Iterator[str]:
        """Every game's id, a few at a time. One may come twice if games are being added meanwhile."""
        with self._database.client() as redis:
            for bucket in BUCKETS:
                for game_id, _ in redis.zscan_iter(bucket_key(bucket, "touched"), count=200):
                    yield game_id.decode()

    def untouched(self, since: int, limit_per_bucket: int) -> list[str]:
        found = self._in_each_bucket(
            "touched", lambda redis, key: redis.zrangebyscore(key, "-inf", since, 0, limit_per_bucket)
        )
        return [game_id.decode() for bucket in found for game_id in bucket]

    def delete_if_untouched(self, game_id: str, listing: str, since: int) -> bool:
        names = ("touched", "due", *(f"{shelf}:{name}" for shelf in _SHELVES for name in _LISTINGS))
        indexes = [bucket_key(bucket_of(game_id), name) for name in names]
        keys = [*indexes, *(game_key(game_id, part) for part in GAME_PARTS)]
        return bool(self._database.run(_DELETE_IF_UNTOUCHED, keys, [game_id, since, listing, len(indexes)]))

    def _in_each_bucket(self, name: str, command: Callable[[Any, str], object]) -> list[Any]:
        with self._database.client() as redis, redis.pipeline(transaction=False) as pipeline:
            for bucket in BUCKETS:
                command(pipeline, bucket_key(bucket, name))
            return list(pipeline.execute())

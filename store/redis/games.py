"""Each game's log and snapshot, and each bucket's indexes of them.

A game that has left Redis is read from the archive, and is brought back before it is changed.
"""

import heapq
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from glob import has_magic
from itertools import islice
from typing import Any

import orjson

from engine.hosted.game import Game
from engine.hosted.records import Record, Status
from store.archived_games import ArchivedGames
from store.codec import decode_records, encode_record, encode_setup
from store.errors import DamagedGame
from store.redis.app_games import AppGames
from store.redis.buckets import in_each_bucket
from store.redis.connections import Database
from store.redis.game_keys import all_keys
from store.redis.handover import Removal
from store.redis.index_changes import all_index_changes, owed_changes
from store.redis.keys import BUCKETS, bucket_key, bucket_of, game_channel, game_key
from store.redis.listings import LISTED_KINDS, LISTINGS, listing_of, listings_with
from store.redis.old_snapshots import decode_whole
from store.redis.saves import Announcer, Save, keys_and_arguments
from store.redis.scripts import script
from store.snapshot import encode_snapshot

_PAGE = 500


class GameStore:
    def __init__(self, database: Database, archived: ArchivedGames, announcer: Announcer | None = None) -> None:
        self._database, self.archived, self._announcer = database, archived, announcer

    def load(self, game_id: str) -> Game | None:
        game = self._load_without_run(game_id)
        try:
            return game and self.with_run(game)
        except DamagedGame:
            if self._load_without_run(game_id):  # otherwise it was deleted just now, and its run with it
                raise
        return None

    def with_run(self, game: Game) -> Game:
        if game.access.run is None:
            return game
        if (run := self.archived.runs.run_of(game)) is None:
            raise DamagedGame(f"The record that game {game.id} shares with its rematches is missing.")
        return game._replace(run=run)

    def _load_without_run(self, game_id: str) -> Game | None:
        while (data := self.raw_snapshot(game_id)) is None:
            with self._database.client() as redis:
                # Counted at one moment, since the game may be arriving or leaving just now.
                parts = redis.exists(game_key(game_id, "log"), game_key(game_id, "now"))
            if parts == 1:
                raise DamagedGame(f"Game {game_id} has a log but no snapshot.")
            if parts == 0:
                copy = self.archived.copy_of(game_id)
                return self.decode(game_id, copy.snapshot) if copy else None
        return self.decode(game_id, data)

    def decode(self, game_id: str, snapshot: bytes) -> Game:
        return decode_whole(self._database, game_id, snapshot)

    def raw_snapshot(self, game_id: str) -> bytes | None:
        with self._database.client() as redis:
            data: bytes | None = redis.get(game_key(game_id, "now"))
        return data

    def load_many(self, ids: Sequence[str]) -> list[Game]:
        """Those games, less any that have gone or cannot be read. They come without their runs, to be listed."""
        with self._database.client() as redis, redis.pipeline(transaction=False) as pipeline:
            for game_id in ids:
                pipeline.get(game_key(game_id, "now"))
            snapshots = dict(zip(ids, pipeline.execute(), strict=True))
        copies = self.archived.copies_of([game_id for game_id in ids if snapshots[game_id] is None])
        snapshots |= {game_id: copy.snapshot for game_id, copy in copies.items()}
        games = []
        for game_id, data in snapshots.items():
            with suppress(DamagedGame):
                games.append(self.decode(game_id, data or b""))
        return games

    def save(self, *saves: Save) -> bool:
        """Appends, reschedules and publishes in one step. False if a game has been saved since it was read.

        Games in different buckets take a step for each bucket, up to the first that fails. The last game's goes last.
        """
        last = bucket_of(saves[-1].after.id)
        buckets = sorted({bucket_of(each.after.id) for each in saves}, key=lambda bucket: bucket == last)
        return all(self._save_in_one_step([each for each in saves if bucket_of(each.after.id) == n]) for n in buckets)

    def _save_in_one_step(self, saves: Sequence[Save]) -> bool:
        calls = [keys_and_arguments(each, self._announcer, has_archive=self.archived.enabled) for each in saves]
        if len(calls) == 1:
            lua, (keys, args) = script("games/save"), calls[0]
        else:
            lua, keys = script("games/save_together"), [key for call in calls for key in call[0]]
            counts = orjson.dumps([(len(call[0]), len(call[1])) for call in calls])
            args = [*(arg for call in calls for arg in call[1]), counts]
        saved = self._database.commit(lua, keys, args)
        if not saved and sum(self.archived.bring_back(each.after.id) for each in saves if each.before.revision):
            saved = self._database.commit(lua, keys, args)
        if saved < 0:
            ids = " or ".join(each.after.id for each in saves)
            raise DamagedGame(f"The log of game {ids} does not match its snapshot.")
        return bool(saved)

    def restore(self, game: Game, records: Sequence[Record], due: int | None, expected: bytes | None) -> bool:
        """Stores a whole game, and indexes it afresh, if the raw snapshot under its id is still `expected`.

        It causes no webhook, and ends the streams of the game that it replaces.
        """
        try:
            self.archived.bring_back(game.id)
        except DamagedGame:  # then Redis has nothing to compare, and this game will take the archived one's place
            expected = None
        with suppress(DamagedGame):
            if (run := self.archived.runs.run_of(game)) and run.revision >= (game.run or run).revision:
                game = game._replace(run=run)  # Redis may have let it go to the archive
        changes = all_index_changes(game) | (owed_changes(game) if self.archived.enabled else {})
        args: list[str | bytes | float] = [
            game.id,
            game_channel(game.id),
            int(expected is not None),
            expected or "",
            encode_snapshot(game),
            "" if due is None else due,
            game.updated,
            orjson.dumps(changes),
            encode_setup(game.setup),
            *(encode_record(record, game.setup) for record in records),
        ]
        return bool(self._database.commit(script("games/restore"), all_keys(game.id, game.setup.app), args))

    def delete(self, game_id: str, revision: int | None = None) -> bool:
        """Removes all that is stored for a game, even a damaged one, and ends its streams. False if nothing was.

        With a `revision`, a game that has been saved since then is spared.
        """
        if revision is not None:
            self.archived.bring_back(game_id)
        return self._delete(game_id, "deleted", "", "" if revision is None else revision)

    def delete_if_untouched(self, game_id: str, since: int) -> bool:
        """Spares a game that has had an event since then, or is owed to the archive. Its results stay there."""
        return self._delete(game_id, "expired", since, "")

    def _delete(self, game_id: str, removal: Removal, cutoff: int | str, revision: int | str) -> bool:
        if has_magic(game_id):  # no game has such an id, and the script would take it for a pattern
            return False
        game, found = None, True
        with suppress(DamagedGame):
            game = self._load_without_run(game_id)
            found = game is not None
        if game:
            app, listing = game.setup.app or "", listing_of(game)
        else:
            with self._database.client() as redis:
                app, listing = (redis.hget(game_key(game_id, "app"), "app") or b"").decode(errors="replace"), ""
        mark = removal if self.archived.enabled else ""
        args = [game_id, game_channel(game_id), app, listing, cutoff, revision, mark, int(found)]
        return bool(self._database.commit(script("games/delete"), all_keys(game_id, app), args))

    def misindexed(self, game: Game) -> bool:
        """Whether an index lacks the game, or has it wrongly. A save meanwhile can make it seem so."""
        bucket = bucket_of(game.id)
        with self._database.client() as redis, redis.pipeline(transaction=False) as pipeline:
            pipeline.zscore(bucket_key(bucket, "touched"), game.id)
            pipeline.sismember(bucket_key(bucket, "active"), game.id)
            for name in LISTINGS:
                pipeline.zscore(bucket_key(bucket, name), listing_of(game))
            touched, active, *scores = pipeline.execute()
        listed_in = {name for name, score in zip(LISTINGS, scores, strict=True) if score is not None}
        if touched != game.updated or listed_in != set(listings_with(game)) or active != (game.status == "active"):
            return True
        return game.setup.app is not None and not AppGames(self._database).is_indexed(game)

    def records(self, game: Game, after: int, limit: int) -> list[Record]:
        """Up to `limit` records past seq `after`, including any appended since `game` was read."""
        entries = self._entries(game, after + 1, after + limit)[:limit] if limit > 0 else []
        self._require(game, entries, min(limit, game.version - after))
        return decode_records(entries, after + 1, game.setup)

    def all_records(self, game: Game) -> Iterator[Record]:
        """Every record up to the game's version, fetched and decoded as they are needed."""
        entries: list[str] = []
        for first in range(1, game.version + 1, _PAGE):
            count = min(_PAGE, game.version + 1 - first)
            entries = entries[_PAGE:] or self._entries(game, first, first + count - 1)
            self._require(game, entries, count)
            yield from decode_records(entries[:count], first, game.setup)

    def _entries(self, game: Game, first: int, last: int) -> list[str]:
        """From the archive, which keeps a log in one piece, it gives those past `last` too."""
        extra = min(first, 1)  # the entry before `first`, which tells a log with nothing new from one that has left
        with self._database.client() as redis:
            found = redis.lrange(game_key(game.id, "log"), first - extra, last)
        if not found and (copy := self.archived.copy_of(game.id)):
            return copy.entries[first:]
        return [entry.decode(errors="replace") for entry in found[extra:]]

    def _require(self, game: Game, entries: list[str], count: int) -> None:
        if len(entries) < count and self.load(game.id) == game:  # and so it was not deleted or set back meanwhile
            raise DamagedGame(f"The log of game {game.id} is shorter than its snapshot says.")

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
        self._database.run(script("games/reschedule"), keys, [game_id, revision, "" if due is None else due])

    def postpone(self, game_id: str, until: int) -> None:
        """Puts off a due game without reading it."""
        with self._database.client() as redis:
            redis.zadd(bucket_key(bucket_of(game_id), "due"), {game_id: until}, xx=True)

    def public(self, status: Status | None, before: str | None, limit: int, variants: bool = False) -> list[str]:
        """Listings of public games, newest first, from the one that follows the listing `before`."""
        top = "+" if before is None else f"({before}"
        kinds, found = LISTED_KINDS if variants else LISTED_KINDS[:1], []
        for kind in kinds:
            found += self._in_each_bucket(
                f"{kind}:{status or 'all'}", lambda redis, key: redis.zrevrangebylex(key, top, "-", 0, limit)
            )
        newest = {listing.decode() for listing in islice(heapq.merge(*found, reverse=True), limit)}
        return sorted(newest.union(self.archived.public(kinds, status, before, limit)), reverse=True)[:limit]

    def load_listed(self, listings: Sequence[str]) -> list[Game]:
        return self.load_many([listing.partition(".")[2] for listing in listings])

    def count_active(self) -> int:
        return sum(self._in_each_bucket("active", lambda redis, key: redis.scard(key)))

    def ids(self, buckets: Sequence[int] = BUCKETS) -> Iterator[str]:
        """The ids of the games in Redis, a few at a time. One may come twice if games are being added meanwhile."""
        with self._database.client() as redis:
            for bucket in buckets:
                for game_id, _ in redis.zscan_iter(bucket_key(bucket, "touched"), count=200):
                    yield game_id.decode()

    def untouched(self, since: int, limit_per_bucket: int) -> list[str]:
        found = self._in_each_bucket(
            "touched", lambda redis, key: redis.zrangebyscore(key, "-inf", since, 0, limit_per_bucket)
        )
        return [game_id.decode() for bucket in found for game_id in bucket]

    def _in_each_bucket(self, name: str, command: Callable[[Any, str], object]) -> list[Any]:
        return in_each_bucket(self._database, lambda redis, bucket: command(redis, bucket_key(bucket, name)))

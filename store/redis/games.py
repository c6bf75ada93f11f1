"""Each game's log and snapshot, and each bucket's indexes of them.

A game that has left Redis is read from the archive, and is brought back before it is changed.
"""

import heapq
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from glob import has_magic
from itertools import islice
from typing import Any, NamedTuple

import orjson

from engine.hosted.game import Game
from engine.hosted.records import Record, Status
from store.archived_games import ArchivedGames
from store.codec import decode_records, encode_record, encode_setup
from store.errors import DamagedGame
from store.redis.app_games import AppGames
from store.redis.buckets import in_each_bucket
from store.redis.connections import Database
from store.redis.game_keys import all_keys, app_move_keys, move_keys
from store.redis.handover import Removal
from store.redis.index_changes import all_index_changes, app_index_changes, listing_changes, run_changes
from store.redis.keys import BUCKETS, bucket_key, bucket_of, game_channel, game_key
from store.redis.listings import LISTED_KINDS, LISTINGS, listing_of, listings_with
from store.redis.old_snapshots import decode_whole
from store.redis.outbox import Announcement, recording
from store.redis.scripts import script
from store.snapshot import encode_snapshot

__all__ = ["GameStore", "Save", "listing_of"]

# Given an app's game before and after a save, the webhook that the save causes.
Announcer = Callable[[Game, Game], Announcement | None]

_PAGE = 500


class Save(NamedTuple):
    """The arguments of `GameStore.save`."""

    before: Game
    after: Game
    records: Sequence[Record]
    due: int | None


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

    def save(
        self,
        before: Game,
        after: Game,
        records: Sequence[Record],
        due: int | None,
        rewritten: Mapping[int, str] | None = None,
    ) -> bool:
        """Appends, reschedules and publishes in one step, unless the game has been saved since `before` was read.

        A `before` that was never saved creates the game. `due` is when a worker should next look at it.
        `rewritten` replaces earlier entries of the log, by seq. Giving it ends the game's streams.
        """
        return self._commit("games/save", *self._save_arguments(before, after, records, due, rewritten), [before])

    def save_together(self, saves: Sequence[Save]) -> bool:
        """Makes all the saves or none, if they are in one bucket.

        Otherwise it goes bucket by bucket, ends with that of the last save, and stops where another writer was first.
        """
        last = bucket_of(saves[-1].after.id)
        for bucket in sorted({bucket_of(each.after.id) for each in saves}, key=lambda bucket: bucket == last):
            group = [each for each in saves if bucket_of(each.after.id) == bucket]
            calls = [self._save_arguments(*each) for each in group]
            keys = [key for call in calls for key in call[0]]
            args = [*(arg for call in calls for arg in call[1]), orjson.dumps([[*map(len, call)] for call in calls])]
            if not self._commit("games/save_together", keys, args, [each.before for each in group]):
                return False
        return True

    def _commit(self, name: str, keys: list[str], args: list[str | bytes | float], games: Sequence[Game]) -> bool:
        saved = self._database.commit(script(name), keys, args)
        if not saved and sum(self.archived.bring_back(game.id) for game in games if game.revision):
            saved = self._database.commit(script(name), keys, args)
        if saved < 0:
            raise DamagedGame(f"The log of game {' or '.join(game.id for game in games)} does not match its snapshot.")
        return bool(saved)

    def _save_arguments(
        self,
        before: Game,
        after: Game,
        records: Sequence[Record],
        due: int | None,
        rewritten: Mapping[int, str] | None = None,
    ) -> tuple[list[str], list[str | bytes | float]]:
        """The keys and arguments of the script `games/save`."""
        game_id, app, new = after.id, after.setup.app, before.revision == 0
        changes = self._app_changes(app, before, after) if app else {}
        if rewritten is not None:
            changes["rewritten"] = rewritten
        if after.run is not before.run or new:
            changes |= run_changes(after)
        if owed := after.over or rewritten is not None:
            changes |= self._owing(after)
        relisted = before.status != after.status or listings_with(before) != listings_with(after)
        if new or owed or relisted or "run" in changes:
            keys, changes = all_keys(game_id, app), changes | listing_changes(after)
        else:
            keys = app_move_keys(game_id, app) if changes else move_keys(game_id)
        args: list[str | bytes | float] = [
            game_id,
            game_channel(game_id),
            before.revision,
            0 if new else before.version + 1,
            (before.updated - before.setup.created) // 10,  # as the log's last entry has it
            encode_snapshot(after),
            "" if due is None else due,
            after.updated,
            orjson.dumps(changes, option=orjson.OPT_NON_STR_KEYS) if changes else "",
            *([encode_setup(after.setup)] if new else []),
            *(encode_record(record, after.setup) for record in records),
        ]
        return keys, args

    def _owing(self, game: Game) -> dict[str, object]:
        return {"owed": str(game.updated)} if self.archived.enabled else {}

    def _app_changes(self, app: str, before: Game, after: Game) -> dict[str, object]:
        new_data = before.revision == 0 or before.app_data != after.app_data
        if before.version == after.version and not new_data:
            return {}
        changes = app_index_changes(after, with_data=new_data)
        if self._announcer and (announcement := self._announcer(before, after)):
            changes["webhook"] = recording(app, announcement)
        return changes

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
        changes = all_index_changes(game) | self._owing(game)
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

    def raw_log(self, game: Game) -> list[str]:
        """The setup and every record up to the game's version, as stored."""
        return self._entries(game, 0, game.version)[: game.version + 1]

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

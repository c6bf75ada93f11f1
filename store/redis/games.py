"""Games in Redis: each one's log and snapshot, and each bucket's indexes of them."""

import heapq
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from glob import has_magic
from itertools import islice
from typing import Any

import orjson

from engine.hosted.game import Game
from engine.hosted.records import Record, Status
from store.codec import decode_records, encode_record, encode_setup
from store.errors import DamagedGame
from store.fields import dumps
from store.redis.app_games import AppGames, app_entries_of
from store.redis.buckets import in_each_bucket
from store.redis.connections import Database
from store.redis.game_keys import all_keys, app_move_keys, move_keys
from store.redis.keys import BUCKETS, bucket_key, bucket_of, game_channel, game_key
from store.redis.listings import LISTED_KINDS, LISTINGS, listing_of, listings_with
from store.redis.outbox import Announcement, recording
from store.redis.scripts import script
from store.snapshot import decode_snapshot, encode_snapshot

__all__ = ["GameStore", "listing_of"]

# Given an app's game before and after a save, the webhook that the save causes.
Announcer = Callable[[Game, Game], Announcement | None]

_PAGE = 500


def _listing_changes(game: Game) -> dict[str, object]:
    listed_in = [LISTINGS.index(name) for name in listings_with(game)]
    return {"listing": listing_of(game), "listed_in": listed_in, "active": game.status == "active"}


def _app_index_changes(game: Game, with_data: bool) -> dict[str, object]:
    changes: dict[str, object] = {"app_entries": orjson.dumps(app_entries_of(game)).decode(), "updated": game.updated}
    return changes | {"app_data": dumps(game.app_data).decode()} if with_data else changes


class GameStore:
    def __init__(self, database: Database, announcer: Announcer | None = None) -> None:
        self._database, self._announcer = database, announcer

    def load(self, game_id: str) -> Game | None:
        data = self.raw_snapshot(game_id)
        if data is None:
            with self._database.client() as redis:
                # Counted at one moment, since the game may be being created or deleted just now.
                parts = redis.exists(game_key(game_id, "log"), game_key(game_id, "now"))
            if parts == 1:
                raise DamagedGame(f"Game {game_id} has a log but no snapshot.")
            return None
        return decode_snapshot(game_id, data)

    def raw_snapshot(self, game_id: str) -> bytes | None:
        with self._database.client() as redis:
            data: bytes | None = redis.get(game_key(game_id, "now"))
        return data

    def load_many(self, ids: Sequence[str]) -> list[Game]:
        """Those games, less any that have gone or cannot be read."""
        with self._database.client() as redis, redis.pipeline(transaction=False) as pipeline:
            for game_id in ids:
                pipeline.get(game_key(game_id, "now"))
            snapshots = pipeline.execute()
        games = []
        for game_id, data in zip(ids, snapshots, strict=True):
            with suppress(DamagedGame):
                games.append(decode_snapshot(game_id, data or b""))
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
        game_id, app, new = after.id, after.setup.app, before.revision == 0
        changes = self._app_changes(app, before, after) if app else {}
        if rewritten is not None:
            changes["rewritten"] = rewritten
        if new or before.status != after.status or listings_with(before) != listings_with(after):
            keys, changes = all_keys(game_id, app), changes | _listing_changes(after)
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
        saved = self._database.commit(script("games/save"), keys, args)
        if saved < 0:
            raise DamagedGame(f"The log of game {game_id} does not match its snapshot.")
        return bool(saved)

    def _app_changes(self, app: str, before: Game, after: Game) -> dict[str, object]:
        new_data = before.revision == 0 or before.app_data != after.app_data
        if before.version == after.version and not new_data:
            return {}
        changes = _app_index_changes(after, new_data)
        if self._announcer and (announcement := self._announcer(before, after)):
            changes["webhook"] = recording(app, announcement)
        return changes

    def restore(self, game: Game, records: Sequence[Record], due: int | None, expected: bytes | None) -> bool:
        """Stores a whole game, and indexes it afresh, if the raw snapshot under its id is still `expected`.

        It causes no webhook, and ends the streams of the game that it replaces.
        """
        changes = _listing_changes(game) | (_app_index_changes(game, with_data=True) if game.setup.app else {})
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

    def delete(self, game_id: str) -> bool:
        """Removes all that is stored for a game, even a damaged one, and ends its streams. False if nothing was."""
        return self._delete(game_id, "")

    def delete_if_untouched(self, game_id: str, since: int) -> bool:
        """Spares a game that has had an event since then."""
        return self._delete(game_id, since)

    def _delete(self, game_id: str, cutoff: int | str) -> bool:
        if has_magic(game_id):  # no game has such an id, and the script would take it for a pattern
            return False
        game = None
        with suppress(DamagedGame):
            game = self.load(game_id)
        if game:
            app, listing = game.setup.app or "", listing_of(game)
        else:
            with self._database.client() as redis:
                app, listing = (redis.hget(game_key(game_id, "app"), "app") or b"").decode(errors="replace"), ""
        args = [game_id, game_channel(game_id), app, listing, cutoff]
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
        entries = self._entries(game.id, after + 1, after + limit) if limit > 0 else []
        if len(entries) < min(limit, game.version - after) and self.load(game.id) == game:  # not deleted or set back
            raise DamagedGame(f"The log of game {game.id} is shorter than its snapshot says.")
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
            return [entry.decode(errors="replace") for entry in redis.lrange(game_key(game_id, "log"), first, last)]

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
        found = []
        for kind in LISTED_KINDS if variants else LISTED_KINDS[:1]:
            found += self._in_each_bucket(
                f"{kind}:{status or 'all'}", lambda redis, key: redis.zrevrangebylex(key, top, "-", 0, limit)
            )
        return [listing.decode() for listing in islice(heapq.merge(*found, reverse=True), limit)]

    def load_listed(self, listings: Sequence[str]) -> list[Game]:
        return self.load_many([listing.partition(".")[2] for listing in listings])

    def count_active(self) -> int:
        return sum(self._in_each_bucket("active", lambda redis, key: redis.scard(key)))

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

    def _in_each_bucket(self, name: str, command: Callable[[Any, str], object]) -> list[Any]:
        return in_each_bucket(self._database, lambda redis, bucket: command(redis, bucket_key(bucket, name)))

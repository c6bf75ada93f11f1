"""The games that have left Redis. With no archive there are none, and SQLAlchemy is never loaded."""

from collections.abc import Iterator, Sequence

from engine.hosted.records import Status
from store.archive.database import Archive
from store.errors import AtCapacity, DamagedGame
from store.game_copy import GameCopy
from store.redis.connections import Database
from store.redis.handover import Handover
from store.redis.runs import RunStore
from store.snapshot import decode_snapshot

# A game in any other status always has something due, and so stays in Redis.
ARCHIVED_STATUSES: tuple[Status, ...] = ("active", "finished", "abandoned")

_ATTEMPTS = 25
_PAGE = 1000


class ArchivedGames:
    """The archive also holds copies of games that are in Redis, and those may be older. So always ask Redis first."""

    def __init__(self, database: Database, archive: Archive) -> None:
        self._archive, self.handover, self.runs = archive, Handover(database), RunStore(database, archive)
        self.enabled = archive.url is not None

    def copy_of(self, game_id: str, *, with_review: bool = False) -> GameCopy | None:
        return self.copies_of([game_id], with_review=with_review).get(game_id)

    def copies_of(self, ids: Sequence[str], *, with_review: bool = False) -> dict[str, GameCopy]:
        if not (self.enabled and ids) or not (wanted := set(ids) - self.handover.deleted_among(ids)):
            return {}
        from store.archive import games

        with self._archive.reading() as db:
            return games.copies(db, list(wanted), with_review=with_review)

    def bring_back(self, game_id: str) -> bool:
        """Returns a game to Redis, so that it can be changed. False if it is there already, or nowhere."""
        for _ in range(_ATTEMPTS):
            if not self.enabled or self.handover.is_in_redis(game_id):
                return False
            last_departure = self.handover.last_departure(game_id)
            if (copy := self.copy_of(game_id, with_review=True)) is None:
                return False
            if not copy.log:
                raise DamagedGame(f"The archive's copy of game {game_id} is not readable.")
            game = decode_snapshot(game_id, copy.snapshot)
            if self.handover.bring_back(game._replace(run=self.runs.run_of(game)), copy, last_departure):
                return True
        raise AtCapacity("The archive is too busy to give this game back. Send the request again.")

    def ids(self) -> Iterator[str]:
        last = ""
        while self.enabled:
            from store.archive import games

            with self._archive.reading() as db:
                page = games.ids_after(db, last, _PAGE)
            if not page:
                return
            yield from page
            last = page[-1]

    def public(self, kinds: Sequence[str], status: Status | None, before: str | None, limit: int) -> list[str]:
        """The listings of public games, newest first."""
        if not self.enabled or status not in (None, *ARCHIVED_STATUSES):
            return []
        from store.archive import listings

        with self._archive.reading() as db:
            return listings.public(db, kinds, [status] if status else ARCHIVED_STATUSES, before, limit)

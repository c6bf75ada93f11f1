"""The record that a run of rematches shares. Redis has it while any of those games is there, and then the archive."""

import orjson

from engine.hosted.game import Game
from engine.hosted.runs import Run
from store.archive.database import Archive
from store.errors import DamagedGame
from store.fields import UNREADABLE, read
from store.redis.connections import Database
from store.redis.keys import bucket_key, bucket_of


class RunStore:
    """It only reads. The scripts that store a game also store its run: see lua/games/runs.lua."""

    def __init__(self, database: Database, archive: Archive) -> None:
        self._database, self._archive = database, archive

    def run_of(self, game: Game) -> Run | None:
        """None for a game that is in no run, and if the record has been lost."""
        if (run_id := game.access.run) is None:
            return None
        with self._database.client() as redis:
            stored = redis.hget(bucket_key(bucket_of(game.id), "runs"), f"record:{run_id}")
        if stored is None and self._archive.url is not None:
            from store.archive import runs

            with self._archive.reading() as db:
                stored = runs.record_of(db, run_id)
        try:
            return None if stored is None else read(Run, orjson.loads(stored))
        except UNREADABLE:
            raise DamagedGame(f"The record of game {game.id}'s rematches is not readable.") from None

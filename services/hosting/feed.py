"""A game's events as they happen, for long polls and streams."""

import time
from collections.abc import Iterator
from contextlib import closing

from engine.events import GameOver
from engine.hosted.game import Game
from engine.hosted.records import Record, Rematch, StatusChanged
from services.runtime.wiring import Services
from store.errors import AtCapacity, StorageUnavailable
from store.watcher import Watch

HEARTBEAT_SECONDS = 15.0
_RETRY_SECONDS = 1.0
_PAGE = 500


def poll(services: Services, game: Game, after: int, limit: int, wait: float) -> tuple[list[Record], bool]:
    """Up to `limit` records past `after`, and whether there are more. Waits for them if there are none yet."""
    records = services.games.records(game, after, limit + 1) if game.version > after else []
    if not records and wait:
        give_up = time.monotonic() + wait
        with closing(services.watcher.watch(game.id)) as watch:
            while not records and not services.watcher.closed and (left := give_up - time.monotonic()) > 0:
                watch.wait(left)
                with services.watcher.turn_to_read():
                    records = services.games.records(game, after, limit + 1)
    return records[:limit], len(records) > limit


def is_complete(game: Game) -> bool:
    """Whether the log will never grow again. A finished game may yet have a rematch, if anyone holds a seat."""
    return game.status == "abandoned" or (game.over and (game.rematch_id is not None or not any(game.access.tokens)))


def follow(services: Services, game: Game, after: int, watch: Watch) -> Iterator[list[Record]]:
    """Batches of records past `after` until the log is complete, with an empty one whenever a heartbeat is due.

    It outlasts a failure of Redis: a browser that reconnected into a 503 would not try again.
    """
    while not services.watcher.closed:
        pause = HEARTBEAT_SECONDS
        try:
            with services.watcher.turn_to_read():
                records = services.games.records(game, after, _PAGE)
                if any(_may_be_last(record) for record in records) or (not records and watch.timed_out):
                    latest = services.games.load(game.id)
                    if latest is None or latest.version < after:  # deleted, or set back by a failover
                        return
                    game = latest
        except (StorageUnavailable, AtCapacity):
            records, pause = [], _RETRY_SECONDS
        if records or watch.timed_out:
            yield records
        after += len(records)
        if is_complete(game) and after >= game.version:
            return
        if len(records) < _PAGE:
            watch.wait(pause)


def _may_be_last(record: Record) -> bool:
    return isinstance(record.fact, GameOver | Rematch | StatusChanged)

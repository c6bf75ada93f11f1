"""A game's events as they happen, for long polls, streams and moves that wait for the CPUs."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress

from engine.events import BidMade, GameOver, Played, TrickWon
from engine.hosted.game import Game
from engine.hosted.records import Moved, Record, Rematch, StatusChanged
from services.hosting.drafts import load_game
from services.hosting.tokens import holds_seat, viewer_of
from services.runtime.fairness import give_way
from services.runtime.wiring import Services
from store.errors import AtCapacity, StorageUnavailable
from store.redis.watcher import Watch

HEARTBEAT_SECONDS = 15.0
EVENTS_A_SLICE = 100  # a millisecond or two of work

_RETRY_SECONDS = 1.0


def poll(
    services: Services, game: Game, after: int, limit: int, wait: float, token: str | None = None
) -> tuple[list[Record], bool]:
    """Up to `limit` records past `after`, and whether there are more. Waits for them if there are none yet.

    It is refused as soon as the game is deleted or `token` is revoked.
    """
    records = _read(services, game, after, min(limit + 1, game.version - after))
    if not records and wait:
        with closing(services.watcher.watch(game.id)) as watch:
            for woken_before, _ in enumerate(_wake_ups(services, watch, wait)):
                with services.watcher.turn_to_read():
                    records = services.games.records(game, after, limit + 1)
                    # The first wake-up only confirms the subscription. A later one with no record has another cause.
                    if not all(map(_is_plain_play, records)) or (not records and (woken_before or watch.ended)):
                        viewer_of(load_game(services, game.id), token)
                if records:
                    break
    return records[:limit], len(records) > limit


def await_cpus(services: Services, game: Game, seconds: float) -> tuple[Game, list[Record]]:
    """The game once no CPU is to move, and the records that led there. If the wait is cut short, what there is."""
    latest, records = game, list[Record]()
    with suppress(StorageUnavailable, AtCapacity), closing(services.watcher.watch(game.id)) as watch:
        for _ in _wake_ups(services, watch, seconds):
            with services.watcher.turn_to_read():
                seen = services.games.load(game.id)
                if seen is None or seen.version < latest.version:
                    break
                records += _read(services, game, latest.version, seen.version - latest.version)
            latest = seen
            if not latest.cpu_to_move:
                break
    return latest, records


def is_complete(game: Game) -> bool:
    """Whether the log will never grow again. A finished game may yet have a rematch, if anyone holds a seat."""
    may_have_rematch = game.status == "finished" and game.setup.rematch and any(game.tokens)
    return game.over and (game.rematch_id is not None or not may_have_rematch)


def follow(
    services: Services, game: Game, after: int, watch: Watch, token: str | None = None
) -> Iterator[list[Record]]:
    """Batches of records past `after` until the log is complete, with an empty one whenever a heartbeat is due.

    It ends if the game is deleted or `token` is revoked. It outlasts a failure of Redis: a browser that reconnected
    into a 503 would not try again.
    """
    while not services.watcher.closed and not watch.ended:
        pause = HEARTBEAT_SECONDS
        try:
            with services.watcher.turn_to_read():
                records = services.games.records(game, after, EVENTS_A_SLICE)
                # The snapshot is read second, so no record that was saved after a revocation gets through.
                if token or any(map(_may_be_last, records)) or (not records and watch.timed_out):
                    latest = services.games.load(game.id)
                    if latest is None or latest.version < after:  # deleted, or set back by a failover
                        return
                    if token and not holds_seat(latest, token):
                        return
                    game = latest
        except (StorageUnavailable, AtCapacity):
            records, pause = [], _RETRY_SECONDS
        if records or watch.timed_out:
            yield records
        after += len(records)
        if is_complete(game) and after >= game.version:
            return
        if len(records) < EVENTS_A_SLICE:
            watch.wait(pause)
        else:
            give_way()


def _wake_ups(services: Services, watch: Watch, seconds: float) -> Iterator[None]:
    give_up = time.monotonic() + seconds
    while not services.watcher.closed and not watch.ended and (left := give_up - time.monotonic()) > 0:
        watch.wait(left)
        yield


def _read(services: Services, game: Game, after: int, count: int) -> list[Record]:
    records: list[Record] = []
    for skipped in range(0, count, EVENTS_A_SLICE):
        if skipped:
            give_way()
        records += services.games.records(game, after + skipped, min(EVENTS_A_SLICE, count - skipped))
    return records


def _is_plain_play(record: Record) -> bool:
    """A bid, a card or a trick: a spectator sees the same, so the token need not be checked again."""
    fact = record.fact
    return isinstance(fact.move if isinstance(fact, Moved) else fact, BidMade | Played | TrickWon)


def _may_be_last(record: Record) -> bool:
    return isinstance(record.fact, GameOver | Rematch | StatusChanged)

"""Makes the archive agree with Redis about some games.

A writer reads Redis only once it holds the archive's one write lock. So however slow it is, it can never put back
what another writer has since deleted or erased: that writer must wait for it, and then reads something newer.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from sqlalchemy import Connection

from engine.hosted.clock import now
from engine.hosted.figures import ended_at, figures_by_player
from engine.hosted.game import Game
from services.archiving import erased_bytes
from services.archiving.ledgers import LEDGERS
from services.runtime.wiring import Services
from store.archive import games, results, runs, upkeep
from store.errors import DamagedGame, StorageUnavailable
from store.game_copy import GameCopy
from store.redis.handover import Reading
from store.redis.old_snapshots import decode_whole
from store.snapshot import decode_snapshot, encode_snapshot

_logger = logging.getLogger(__name__)

BATCH = 25  # games in one transaction

_CLOCK_SKEW_MS = 60_000  # a game is owed from its last event, by the clock of whichever machine saved it
_RETRY_BAD_GAME_MS = 600_000


class _Found(NamedTuple):
    reading: Reading
    game: Game | None  # None if it was deleted, or has left Redis


def owed(services: Services, limit: int = BATCH) -> list[str]:
    return services.handover.owed(now() + _CLOCK_SKEW_MS, limit)


def write_owed(services: Services, leave_before: float = -inf) -> int:
    """Writes the games that have been owed longest, and says how many those were."""
    ids = owed(services)
    write(services, ids, leave_before)
    return len(ids)


def catch_up(services: Services, ids: Sequence[str]) -> None:
    """Writes any of these games that are owed, for a request that should not wait for the archiver."""
    pending = services.handover.owed_among(ids) if services.archive.url else []
    for first in range(0, len(pending), BATCH):
        write(services, pending[first : first + BATCH])


def write(services: Services, ids: Sequence[str], leave_before: float = -inf) -> None:
    """Those with no event after `leave_before` then leave Redis, unless they have changed or have something due."""
    if not ids:
        return
    try:
        with services.archive.writing() as db:
            writes = upkeep.count_of_writes(db)
            found = [_read(services, game_id) for game_id in ids]
            _remove(db, [reading for reading, _ in found if reading.removal])
            _store(db, found)
            runs.write(db, dict(reading.run for reading, _ in found if reading.run))
    except StorageUnavailable:
        raise
    except Exception:
        _write_apart(services, ids, leave_before)
        return
    leaving = [game for _, game in found if game and game.updated <= leave_before]
    services.handover.settle([reading for reading, _ in found], leaving)
    services.archive.link.note_writes(writes)
    if any(reading.removal == "deleted" for reading, _ in found):
        erased_bytes.empty_journal(services)
    imported_again = [reading.game_id for reading, _ in found if reading.removal and reading.copy]
    write(services, imported_again, leave_before)


def _write_apart(services: Services, failed: Sequence[str], leave_before: float) -> None:
    """One bad game must not hold up the rest."""
    if len(failed) > 1:
        for game_id in failed:
            write(services, [game_id], leave_before)
    else:
        _logger.exception("A game cannot be archived. Run `spades check`.", extra={"game": failed[0]})
        services.handover.owe(failed[0], now() + _RETRY_BAD_GAME_MS)


def _read(services: Services, game_id: str) -> _Found:
    reading = services.handover.read(game_id)
    if reading.removal or reading.copy is None:
        return _Found(reading, None)
    game = decode_whole(services.redis, game_id, reading.copy.snapshot)
    if reading.copy.log.count(b"\n") != game.version:
        raise DamagedGame(f"The log of game {game_id} does not match its snapshot.")
    in_this_format = reading.copy._replace(snapshot=encode_snapshot(game))
    return _Found(reading._replace(copy=in_this_format), game)


def _remove(db: Connection, removed: Sequence[Reading]) -> None:
    if deleted := [each.game_id for each in removed if each.removal == "deleted"]:
        results.remove(db, deleted)
        for ledger in LEDGERS:
            ledger.forget_games(db, deleted)
        upkeep.note_erasure(db)
    if removed:
        games.remove(db, [each.game_id for each in removed])


def _store(db: Connection, found: Sequence[_Found]) -> None:
    """It compares whole copies, so a row that has been damaged is written again before its game leaves Redis."""
    present = [games.Written(game, reading.copy) for reading, game in found if game and reading.copy]
    stored = games.copies(db, [each.game.id for each in present], with_review=True)
    if not (changed := [each for each in present if _is_news(each, stored.get(each.game.id))]):
        return
    results.remove(db, [each.game.id for each in changed])
    games.write(db, changed)
    rows, ended = [], []
    for game, copy in changed:
        if game.setup.app and game.over:
            records = copy.outline(game.setup)
            ended.append((ended_at(records), game))
            rows += results.rows_of(game, ended[-1][0], figures_by_player(game, records))
    results.add(db, rows)
    if in_order := [game for _, game in sorted(ended, key=lambda pair: pair[0])]:
        for ledger in LEDGERS:
            ledger.record(db, in_order)


def _is_news(in_redis: games.Written, archived: GameCopy | None) -> bool:
    """It is not if the archive has the same game further on, as after Redis is restored from an older backup."""
    game, copy = in_redis
    if archived is None or archived == copy:
        return archived is None
    with suppress(DamagedGame, IndexError):
        if decode_snapshot(game.id, archived.snapshot).revision > game.revision:
            return archived.entries[game.version] != copy.entries[-1]
    return True

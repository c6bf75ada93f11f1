"""Makes the archive agree with Redis about some games.

A writer reads Redis only once it holds the archive's one write lock. So however slow it is, it can never put back
what another writer has since deleted or erased: that writer must wait for it, and then reads something newer.
"""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from engine.hosted.clock import now
from engine.hosted.figures import ended_at, figures_by_player
from engine.hosted.game import Game
from services.archiving import erased_bytes
from services.archiving.ledgers import LEDGERS
from services.runtime.wiring import Services
from store.archive import games, results, upkeep
from store.codec import decode_records
from store.errors import DamagedGame, StorageUnavailable
from store.redis.handover import Reading
from store.redis.old_snapshots import decode_whole
from store.snapshot import encode_snapshot

_logger = logging.getLogger(__name__)

BATCH = 25  # games in one transaction

_CLOCK_SKEW_MS = 60_000  # a game is owed from its last event, by the clock of whichever machine saved it
_RETRY_BAD_GAME_MS = 600_000


class _Found(NamedTuple):
    reading: Reading
    game: Game | None  # None if it was deleted, or has left Redis


def owed(services: Services, limit: int = BATCH) -> list[str]:
    return services.handover.owed(now() + _CLOCK_SKEW_MS, limit)


def write_owed(services: Services) -> int:
    """Writes the games that have been owed longest, and says how many those were."""
    ids = owed(services)
    write(services, ids)
    return len(ids)


def catch_up(services: Services, ids: Sequence[str]) -> None:
    """Writes any of these games that are owed, for a request that should not wait for the archiver."""
    pending = services.handover.owed_among(ids)
    for first in range(0, len(pending), BATCH):
        write(services, pending[first : first + BATCH])


def write(services: Services, ids: Sequence[str], *, move_out: bool = False) -> int:
    """With `move_out` the games then leave Redis, unless they have changed or become due. Returns how many left."""
    if not ids:
        return 0
    try:
        with services.archive.writing() as db:
            writes = notice_a_restore(services, db, uncommitted=1)
            found = [_read(services, game_id) for game_id in ids]
            _remove(db, [reading for reading, _ in found if reading.removal])
            _store(db, found)
    except StorageUnavailable:
        raise
    except Exception:
        if len(ids) > 1:  # one bad game must not hold up the rest
            return sum(write(services, [game_id], move_out=move_out) for game_id in ids)
        _logger.exception("A game cannot be archived, and stays in Redis. Run `spades check`.", extra={"game": ids[0]})
        services.handover.owe(ids[0], now() + _RETRY_BAD_GAME_MS)
        return 0
    left = sum(services.handover.settle(reading, game if move_out else None) for reading, game in found)
    services.archive.link.note_writes(writes)
    if any(reading.removal == "deleted" for reading, _ in found):
        erased_bytes.empty_journal(services)
    imported_again = [reading.game_id for reading, _ in found if reading.removal and reading.copy]
    return left + write(services, imported_again, move_out=move_out)


def notice_a_restore(services: Services, db: Connection, uncommitted: int = 0) -> int:
    """An archive with fewer writes than Redis has seen is from a backup, and may lack games. Returns its count."""
    seen, writes = services.archive.link.writes(), upkeep.count_of_writes(db)
    if seen > writes - uncommitted:
        _logger.warning("The archive has been set back, so every ended game in Redis will be written to it again.")
        services.archive.link.count_again()
    return writes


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
    if removed:
        games.remove(db, [each.game_id for each in removed])
    if deleted := [each.game_id for each in removed if each.removal == "deleted"]:
        results.replace(db, deleted)
        for ledger in LEDGERS:
            ledger.forget_games(db, deleted)
        upkeep.note_erasure(db)


def _store(db: Connection, found: Sequence[_Found]) -> None:
    stored = games.digests(db, [reading.game_id for reading, _ in found])
    changed = [
        games.Written(game, reading.copy, reading.digest)
        for reading, game in found
        if game and reading.copy and stored.get(game.id) != reading.digest
    ]
    if not changed:
        return
    games.write(db, changed)
    rows, ended = [], []
    for game, copy, _ in changed:
        if game.setup.app and game.over:
            records = decode_records(copy.entries[1:], 1, game.setup)
            ended.append((ended_at(records), game))
            rows += results.rows_of(game, ended[-1][0], figures_by_player(game, records))
    results.replace(db, [each.game.id for each in changed], rows)
    if in_order := [game for _, game in sorted(ended, key=lambda pair: pair[0])]:
        for ledger in LEDGERS:
            ledger.record(db, in_order)

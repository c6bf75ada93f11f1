"""The archiver's slower work. Each task is a generator that does one batch at a step, so that results go first."""

from collections.abc import Iterator
from itertools import islice, takewhile
from math import inf

from engine.hosted.clock import now
from services.archiving.writing import BATCH, write
from services.runtime.archive_health import why_full
from services.runtime.ceiling import is_past_half
from services.runtime.wiring import Services
from store.archive import games

_IN_USE_MS = 60_000  # however full Redis is, a game that changed this recently is likely to change again


def old_enough(services: Services) -> float:
    """A game may leave Redis if it has had no event since this time. None may while the archive is full."""
    if why_full(services.archive, services.settings):
        return -inf
    return now() - 1000 * services.settings.archive_after_seconds


def move_out_old_games(services: Services) -> Iterator[None]:
    """Moves out the games that are old enough, and younger ones too for as long as Redis is past half its ceiling."""
    if (cutoff := old_enough(services)) == -inf:
        return
    yield from _move_out(services, int(cutoff))
    if is_past_half(services):
        yield from takewhile(lambda _: is_past_half(services), _move_out(services, now() - _IN_USE_MS))


def _move_out(services: Services, cutoff: int) -> Iterator[None]:
    for ids in services.handover.idle(cutoff, BATCH):
        write(services, _not_owed(services, ids), cutoff)
        yield


def count_earlier_games(services: Services) -> Iterator[None]:
    """Writes the ended games that nothing marked as owed, because they ended before Redis had this archive."""
    link = services.archive.link
    for bucket in link.uncounted_buckets():
        ids = services.games.ids([bucket])
        while batch := list(islice(ids, BATCH)):
            write(services, [game.id for game in services.games.load_many(_not_owed(services, batch)) if game.over])
            yield
        link.note_counted(bucket)


def expire_archived_games(services: Services) -> Iterator[None]:
    """Applies the retention to games that have left Redis. Their results stay."""
    if (retention := services.settings.retention_seconds) is None:
        return
    cutoff, kept = now() - 1000 * retention, 0
    while True:
        with services.archive.reading() as db:
            if not games.untouched(db, cutoff, kept, 1):
                return
        with services.archive.writing() as db:
            ids = games.untouched(db, cutoff, kept, 4 * BATCH)
            in_redis = services.handover.in_redis_among(ids)  # Redis's own copy says how old those are
            games.remove(db, [game_id for game_id in ids if game_id not in in_redis])
        kept += len(in_redis)
        yield


def _not_owed(services: Services, ids: list[str]) -> list[str]:
    """A game that is owed waits for its turn, so ratings keep their order and a damaged game is not tried each time."""
    owed = services.handover.owed_among(ids)
    return [game_id for game_id in ids if game_id not in owed]

"""Reads ratings: a pool's leaderboard, a player's ranks, and what games did to their players."""

from collections.abc import Sequence
from contextlib import suppress

from engine.hosted.game import Game
from engine.ranking.ratings import Change, Ranked
from services.archiving import writing
from services.runtime.wiring import Services
from store.archive import ratings as stored
from store.errors import ArchiveUnavailable


def page(
    services: Services, app: str, pool: str, after: tuple[int, str] | None, limit: int
) -> tuple[list[Ranked], bool]:
    """Best first, and whether more follow."""
    owed = services.games.load_many(writing.owed(services))  # an app often asks just as a game ends
    writing.write(services, [game.id for game in owed if (game.setup.app, game.setup.pool) == (app, pool)])
    with services.archive.reading() as db:
        found = stored.leaderboard(db, app, pool, after, limit + 1)
    return found[:limit], len(found) > limit


def ranks_of(services: Services, app: str, player: str, pool: str | None) -> list[Ranked]:
    """In that pool, or with none in every pool that the player has played in."""
    with services.archive.reading() as db:
        return stored.ranks_of(db, app, player, pool)


def rating_changes(services: Services, games: Sequence[Game]) -> dict[str, dict[int, Change]]:
    """By game and seat. It is empty while the archive is down, since the results are worth having without them."""
    if ids := [game.id for game in games if game.setup.pool and game.over]:
        with suppress(ArchiveUnavailable):
            writing.catch_up(services, ids)
            with services.archive.reading() as db:
                return stored.changes_in(db, ids)
    return {}

"""Rates games as they reach the archive, and gives each ticket its player's rating."""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection

from engine.hosted.game import Game
from engine.ranking.rated_games import rate_game, rated_players
from engine.ranking.ratings import NEW_PLAYER
from services.runtime.wiring import Services
from store.archive import ratings as stored
from store.errors import ArchiveUnavailable


def rate_games(db: Connection, games: Sequence[Game]) -> None:
    """Rates those of the games that have a pool and have not been rated."""
    rated = [game for game in games if game.setup.pool]
    done = stored.changes_in(db, [game.id for game in rated]) if rated else {}
    for game in rated:
        app, pool = game.setup.app, game.setup.pool
        if app and pool and game.id not in done and (players := rated_players(game)):
            before = stored.records_of(db, app, pool, list(players.values()))
            after, done[game.id] = rate_game(game, before)
            stored.save_records(db, app, pool, before, after)
            stored.save_changes(db, game.id, done[game.id])


def rating_for_pairing(services: Services, app: str, pool: str, player: str) -> float:
    """While the archive is down everyone is paired as a new player, which is better than not playing."""
    with suppress(ArchiveUnavailable), services.archive.reading() as db:
        if found := stored.records_of(db, app, pool, [player]):
            return found[player].rating.mean
    return NEW_PLAYER.mean

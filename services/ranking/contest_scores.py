"""Scores a contest's entries as they reach the archive."""

from collections.abc import Sequence

from sqlalchemy import Connection

from engine.hosted.game import Game
from engine.hosted.results import bound_seats, player_at_first_deal
from engine.ranking.contests import scores_of
from store.archive import contests as stored


def score_entries(db: Connection, games: Sequence[Game]) -> None:
    """A player who never sat down to a deal has seen no cards, and so may enter again."""
    for game in games:
        app, contest_id = game.setup.app, game.setup.contest
        if not (app and contest_id) or stored.is_scored(db, game.id):
            continue
        players = {seat: player for seat in bound_seats(game) if (player := player_at_first_deal(game, seat))}
        # A request that timed out can leave a game whose tokens nobody got, and whose players then entered again.
        if set(stored.entries_of(db, contest_id, list(players.values())).values()) <= {game.id}:
            stored.set_entrants(db, app, contest_id, game.id, players)
            stored.add_scores(db, contest_id, scores_of(game))

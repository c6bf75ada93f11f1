"""Scores a contest's entries as they reach the archive."""

from collections.abc import Sequence

from sqlalchemy import Connection

from engine.hosted.game import Game
from engine.ranking.contests import entrants_of, scores_of
from store.archive import contests as stored


def score_entries(db: Connection, games: Sequence[Game]) -> None:
    for game in games:
        app, contest_id = game.setup.app, game.setup.contest
        if not (app and contest_id) or stored.is_scored(db, game.id):
            continue
        players = entrants_of(game)
        # If a player has another entry on record, as after a restore from a backup, only that one counts.
        if set(stored.entries_of(db, contest_id, list(players.values())).values()) <= {game.id}:
            stored.set_entrants(db, app, contest_id, game.id, players)
            stored.add_scores(db, contest_id, scores_of(game))

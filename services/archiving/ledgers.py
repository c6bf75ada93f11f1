"""The records that follow from games' results, such as ratings. Each is written in the archive's own transactions."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from engine.hosted.game import Game
from services.ranking.contest_scores import score_entries
from services.ranking.ratings import rate_games
from store.archive import contests, ratings


class Ledger(NamedTuple):
    # An app's games that are over, in the order in which they ended. The same game can come again at any time: after
    # a kill, a rematch, an erasure or an import, and when it leaves Redis. It must count only once.
    record: Callable[[Connection, Sequence[Game]], None]
    # An app, and one of its players, whose id has already left every game.
    erase_player: Callable[[Connection, str, str], None]
    # The ids of games that were deleted. Games that a retention removes do not come here.
    forget_games: Callable[[Connection, Sequence[str]], None] = lambda _db, _ids: None
    # An import has restored rows of the ledger's tables, so whatever it derives from them must be worked out again.
    after_import: Callable[[Connection], None] = lambda _db: None


LEDGERS = (
    Ledger(rate_games, ratings.erase_player, after_import=ratings.recount),
    Ledger(score_entries, contests.erase_player, forget_games=contests.remove_scores),
)

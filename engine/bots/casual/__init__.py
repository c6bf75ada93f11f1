"""Casual: a sensible beginner. It counts sure tricks, wins cheaply, saves trumps and ducks once the contract is safe.

It follows the trick, the bids and its team's passes, and notices when a card has become the highest of its suit. It
does not track voids. It looks at the score only to choose a Blind Nil, and to stop a side that is about to win.
"""

from engine.bots.casual.bidding import rank_bids, rank_blind_choice
from engine.bots.casual.passing import rank_passes
from engine.bots.casual.play import rank_cards
from engine.legality import BLIND_CHOICE
from engine.view import SeatView

VERSION = "3"


def rank(view: SeatView, options: int) -> list[int]:
    if view.table.bidding:
        return rank_blind_choice(view) if options == BLIND_CHOICE else rank_bids(view, options)
    return rank_passes(view, options) if view.table.passing else rank_cards(view, options)

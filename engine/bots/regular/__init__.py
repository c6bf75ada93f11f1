"""Regular: a solid club player, which weighs each bid and card by a few estimates and looks no further."""

from engine.bots.regular.bidding import bid_values
from engine.bots.regular.play import card_values
from engine.view import SeatView

VERSION = "1"


def rank(view: SeatView, options: int) -> list[int]:
    values = bid_values(view, options) if view.table.bidding else card_values(view, options)
    return sorted(values, key=values.__getitem__, reverse=True)

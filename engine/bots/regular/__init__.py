"""Regular: a solid club player, which weighs each bid and card by a few estimates and looks no further."""

from engine.bots.regular.bidding import bid_values
from engine.bots.regular.blind import blind_values
from engine.bots.regular.passing import pass_values
from engine.bots.regular.play import card_values
from engine.legality import BLIND_CHOICE
from engine.view import SeatView

VERSION = "3"


def rank(view: SeatView, options: int) -> list[int]:
    if view.table.bidding:
        values = blind_values(view) if options == BLIND_CHOICE else bid_values(view, options)
    else:
        values = pass_values(view) if view.table.passing else card_values(view, options)
    return sorted((move for move in values if options >> move & 1), key=values.__getitem__, reverse=True)

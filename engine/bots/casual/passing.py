"""Casual's pass: the Nil bidder's most dangerous cards, and its partner's lowest."""

from engine.bots.situation import TEN
from engine.cards import SPADES, members, rank_of, suit_mask, suit_of
from engine.legality import NIL
from engine.view import SeatView

_RANKS_A_GUARD = 3  # for each low card beneath it, a high side card counts as this many ranks lower


def rank_passes(view: SeatView, options: int) -> list[int]:
    if view.table.bids[view.seat] == NIL:
        return [card for card in by_danger(view.hand) if options >> card & 1]
    return sorted(members(options), key=lambda card: (suit_of(card) == SPADES, rank_of(card)))


def by_danger(hand: int) -> list[int]:
    """The cards that most threaten a Nil first: high trumps, then high cards with few low ones under them."""

    def danger(card: int) -> tuple[bool, int]:
        held = suit_mask(suit_of(card), hand)
        if suit_of(card) == SPADES:
            return rank_of(card) >= TEN or held.bit_count() > 3, rank_of(card)
        low_cards = sum(lower < card and rank_of(lower) < TEN for lower in members(held))
        return False, rank_of(card) - _RANKS_A_GUARD * low_cards

    return sorted(members(hand), key=danger, reverse=True)

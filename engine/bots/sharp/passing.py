"""A rule of thumb for passing, in rough points. Playouts follow it, and the search improves on it."""

from engine.bots.sharp.jit import Array, below, count, helper, lowest
from engine.bots.sharp.rows import BID, HAND, TURN, cards_of, unseen_cards
from engine.cards import SPADES, suit_of
from engine.legality import NIL

# By a card's place from the bottom of the hand's suit: the chance that the suit is led often enough to force it out,
# and the chance that a trump wins however low it is.
_FORCED_OUT = (0.9, 0.6, 0.25, 0.07, 0.02)
_LOW_TRUMP_WINS = (0.03, 0.07, 0.17, 0.5, 0.8)
_SIDE_SUIT_RISK = 0.04  # of holding a suit at all, since a void would let the Nil throw away a high card


@helper
def pass_score(row: Array, card: int) -> float:
    suit = suit_of(card)
    own, unseen = row[HAND + row[TURN]] & cards_of(row, suit), unseen_cards(row) & cards_of(row, suit)
    if row[BID + row[TURN]] == NIL:
        return 100 * (_nil_risk(own, unseen, suit) - _nil_risk(own ^ 1 << card, unseen, suit)) + _height(card, unseen)
    # The Nil gets the lowest side card, from a short suit if it can, so that its partner may trump sooner.
    return -40 * _height(card, unseen) - 25 * (suit == SPADES) - 1.5 * count(own)


@helper
def _height(card: int, unseen: int) -> float:
    """The share of the suit's unseen cards that the card beats."""
    return count(unseen & below(card)) / max(count(unseen), 1)


@helper
def _nil_risk(own: int, unseen: int, suit: int) -> float:
    """About how many tricks these cards of one suit take against their holder's will."""
    risk, place = _SIDE_SUIT_RISK * (own != 0 and suit != SPADES), 0
    while own:
        height = _height(lowest(own), unseen)
        if suit == SPADES:
            risk += _LOW_TRUMP_WINS[place] + (1 - _LOW_TRUMP_WINS[place]) * height * height * height
        else:
            risk += _FORCED_OUT[place] * height * height
        own, place = own & (own - 1), min(place + 1, 4)
    return risk

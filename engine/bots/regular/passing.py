"""Regular's pass: as the Nil bidder, what leaves the safest hand; as its partner, what the Nil can safely hold."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from engine.bots.regular.hand import nil_chance
from engine.bots.situation import certain_tricks, ranks_by_suit
from engine.cards import SPADES, members, partner_of, rank_of, suit_mask, suit_of
from engine.legality import NIL
from engine.view import SeatView

# The partner passes back the card with the lowest cost. A side card's cost starts from its rank.
_TRUMP_COST = 7
_COST_OF_LENGTH = 0.4  # the sooner the partner runs out of a suit, the sooner it can cover by trumping
_GUARDED_SHARE = 0.6  # the share of its rank that counts, once the Nil has been given a lower card of the suit


def pass_values(view: SeatView) -> dict[int, float]:
    table = view.table
    if table.bids[view.seat] != NIL:
        return {card: -_cost_to_return(view, card) for card in members(view.hand)}
    deck, cover = table.standing.rules.codes.deck, table.bids[partner_of(view.seat)]
    # A card that belongs to no pass worth making comes last, the lowest last of all.
    values = {card: rank_of(card) / 100 - 1 for card in members(view.hand)}
    for passed in _passes_from_the_top(view.hand, table.passes_left):
        chance = _chance_keeping(view.hand ^ passed, deck, cover)
        for card in members(passed):
            values[card] = max(values[card], chance + card * 1e-9)  # the highest of a pass goes first
    return values


def nil_chance_after_passing(hand: int, count: int, deck: int, cover: float) -> float:
    """The chance of a Nil once its worst `count` cards have gone to a partner who can take `cover` tricks."""
    return max(_chance_keeping(hand ^ passed, deck, cover) for passed in _passes_from_the_top(hand, count))


def _chance_keeping(kept: int, deck: int, cover: float) -> float:
    return nil_chance(ranks_by_suit(kept, deck), cover) * 0.1 ** certain_tricks(kept, deck & ~kept)


def _passes_from_the_top(hand: int, count: int) -> Iterator[int]:
    """Every set of `count` cards that takes the highest of each suit that it touches."""
    for suits in combinations_with_replacement(range(4), count):
        kept = hand
        for suit in suits:
            if not (held := suit_mask(suit, kept)):
                break
            kept ^= 1 << held.bit_length() - 1
        else:
            yield hand ^ kept


def _cost_to_return(view: SeatView, card: int) -> float:
    suit = suit_of(card)
    if suit == SPADES:
        return _TRUMP_COST + rank_of(card)
    guarded = suit_mask(suit, view.table.passed_to(partner_of(view.seat))) & (1 << card) - 1
    length = suit_mask(suit, view.hand).bit_count()
    return rank_of(card) * (_GUARDED_SHARE if guarded else 1) + _COST_OF_LENGTH * length

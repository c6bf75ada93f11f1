"""Rough chances about the unseen cards, from those already played and the voids that they showed."""

from math import comb

from engine.bots.situation import Situation
from engine.cards import ALL_SPADES, SPADES, suit_mask

# What is left of a card's chances after each higher card that is still out, with a low card to spare and without.
_GUARDED, _BARE = 0.85, 0.25


def lacks(now: Situation, seat: int, cards: int) -> float:
    """The chance that a seat which has yet to play to this trick holds none of `cards`."""
    possible = now.unseen & ~now.table.voids[seat]
    return comb((possible & ~cards).bit_count(), now.tricks_left) / comb(possible.bit_count(), now.tricks_left)


def can_trump(now: Situation, seat: int, led_suit: int) -> float:
    return lacks(now, seat, suit_mask(led_suit)) * (1 - lacks(now, seat, ALL_SPADES))


def can_beat(now: Situation, seat: int, led_suit: int, best: int) -> float:
    """The chance that a seat which has yet to play has a legal card that beats `best`."""
    higher = 1 - lacks(now, seat, suit_mask(best // 13) & -(2 << best))
    if led_suit == SPADES:
        return higher
    if best // 13 == SPADES:
        return higher * lacks(now, seat, suit_mask(led_suit))
    return higher + can_trump(now, seat, led_suit)


def must_beat(now: Situation, seat: int, led_suit: int, best: int) -> float:
    """The chance that a seat which has yet to play holds the suit led, and only above `best`."""
    if best // 13 != led_suit:
        return 0
    suit = suit_mask(led_suit)
    return lacks(now, seat, suit & (1 << best) - 1) - lacks(now, seat, suit)


def height(now: Situation, card: int) -> float:
    """The share of the suit's unseen cards that are lower than `card`."""
    out = now.unseen & suit_mask(card // 13)
    return (out & (1 << card) - 1).bit_count() / (out.bit_count() or 1)


def promises(now: Situation, suit: int, held: list[int]) -> list[float]:
    """For each of the cards `held` in a suit, lowest first, the chance that it takes a later trick."""
    out = now.unseen & suit_mask(suit)
    rounds = out.bit_count() / 3
    trumpers = [] if suit == SPADES else [seat for seat in (now.left, now.right) if not now.is_void(seat, SPADES)]
    showed_out = [now.is_void(seat, suit) for seat in trumpers]
    by_length = min(max(0.07 + 0.08 * (len(held) - rounds), 0.1), 0.97) if suit == SPADES else 0

    chances = []
    for guards, card in enumerate(held):
        higher = (out >> card).bit_count()
        chance = _GUARDED**higher if higher <= guards else _GUARDED**guards * _BARE ** (higher - guards)
        # The later the round in which the card comes good, the likelier that an opponent trumps it.
        spare_rounds = rounds - higher - (len(held) - 1 - guards)
        for void in showed_out:
            chance *= 0.05 if void or spare_rounds <= 0 else min(0.05 + 0.31 * spare_rounds, 0.97)
        chances.append(by_length + (1 - by_length) * chance)
    return chances

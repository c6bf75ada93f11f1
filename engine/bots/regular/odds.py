"""Rough chances about the unseen cards, from the cards played and passed, the voids, and the spades that bids count."""

from functools import lru_cache
from math import comb

from engine.bots.situation import Situation
from engine.cards import SPADES, TRUMPS, members, suit_of
from engine.legality import UNKNOWN_COUNT

# Each higher card that is still out multiplies a card's chance of winning a trick by one of these. The first applies
# if there is a lower card to give up in its place.
_GUARDED, _BARE = 0.85, 0.25
# The chance that an opponent with trumps, and none of the suit, lets a winner through.
_NOT_TRUMPED = 0.05


def lacks(now: Situation, seat: int, cards: int) -> float:
    """The chance that a seat which has yet to play to this trick holds none of `cards`."""
    pool, drawn, trumps = now.possible[seat], now.tricks_left, now.trumps[seat]
    if known := now.known[seat]:
        if known & cards:
            return 0
        pool, drawn = pool & ~known, drawn - known.bit_count()
    if trumps == UNKNOWN_COUNT:
        return _misses(cards, pool, drawn)
    return _misses(cards, pool & TRUMPS, trumps) * _misses(cards, pool & ~TRUMPS, drawn - trumps)


def _misses(cards: int, pool: int, drawn: int) -> float:
    """The chance that none of `cards` is among so many drawn from `pool`."""
    return comb((pool & ~cards).bit_count(), drawn) / comb(pool.bit_count(), drawn)


def can_trump(now: Situation, seat: int, led_suit: int) -> float:
    if (seat, led_suit) not in now.trumping_chances:
        now.trumping_chances[seat, led_suit] = lacks(now, seat, now.suits[led_suit]) * (1 - lacks(now, seat, TRUMPS))
    return now.trumping_chances[seat, led_suit]


def can_beat(now: Situation, seat: int, led_suit: int, best: int) -> float:
    """The chance that a seat which has yet to play has a legal card that beats `best`."""
    higher = 1 - lacks(now, seat, now.unseen_above(best))
    if led_suit == SPADES:
        return higher
    if suit_of(best) == SPADES:
        return higher * lacks(now, seat, now.suits[led_suit])
    return higher + can_trump(now, seat, led_suit)


def must_beat(now: Situation, seat: int, led_suit: int, best: int) -> float:
    """The chance that a seat which has yet to play holds the suit led, and only above `best`."""
    if suit_of(best) != led_suit:
        return 0
    suit = now.suits[led_suit]
    return lacks(now, seat, suit & (1 << best) - 1) - lacks(now, seat, suit)


def height(now: Situation, card: int) -> float:
    """The share of the suit's unseen cards that are lower than `card`."""
    out = now.unseen & now.suits[suit_of(card)]
    return (out & (1 << card) - 1).bit_count() / (out.bit_count() or 1)


def later_chances(now: Situation, suit: int, held: int) -> dict[int, float]:
    """For each of the cards `held` in a suit, the chance that it takes a later trick."""
    mask, voids = now.suits[suit], now.table.voids
    trumpers = void_trumpers = 0
    if suit != SPADES:
        for seat in now.opponents:
            if now.possible[seat] & TRUMPS:
                trumpers += 1
                void_trumpers += voids[seat] & mask != 0
    return _later_chances(held, now.unseen & mask, trumpers, void_trumpers)


# Most of a hand's suits are as they were on its last turn.
@lru_cache(maxsize=4096)
def _later_chances(held: int, out: int, trumpers: int, void_trumpers: int) -> dict[int, float]:
    length, rounds = held.bit_count(), out.bit_count() / 3
    by_length = min(max(0.07 + 0.08 * (length - rounds), 0.1), 0.97) if held & TRUMPS else 0
    chances = {}
    for guards, card in enumerate(members(held)):
        higher = (out >> card).bit_count()
        chance = _GUARDED**higher if higher <= guards else _GUARDED**guards * _BARE ** (higher - guards)
        # The later the round in which the card comes good, the likelier that an opponent trumps it.
        spare_rounds = rounds - higher - (length - 1 - guards)
        follows = min(_NOT_TRUMPED + 0.31 * spare_rounds, 0.97) if spare_rounds > 0 else _NOT_TRUMPED
        chance *= follows ** (trumpers - void_trumpers) * _NOT_TRUMPED**void_trumpers
        chances[card] = by_length + (1 - by_length) * chance
    return chances

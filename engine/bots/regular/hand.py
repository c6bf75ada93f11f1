"""The tricks that 13 cards should take, and their chance of a Nil. `suits` holds each suit's ranks, lowest first."""

from math import exp

from engine.bots.situation import ACE
from engine.cards import SPADES, TRUMPS

# The tricks that an ace, a king and so on down are each worth.
_SPADE_HONOURS = (1.13, 0.96, 0.76, 0.6, 0.46)
_SIDE_HONOURS = (0.98, 0.62, 0.18, 0.16)
_UNGUARDED = 0.6  # the share that a high card keeps with too few low cards to give up to the higher ones
# Extra tricks, indexed by the number of spades.
_SPADE_LENGTHS = (0, 0, 0.29, 0.48, 0.84)
_EACH_LONGER_SPADE = 0.55
# With jokers everyone holds more trumps, and shorter side suits, for the same 13 tricks.
_EACH_EXTRA_TRUMP = 0.13
_SHORT_SUITS = (0.84, 0.61, 0.26)  # tricks won by trumping a side suit of no, one or two cards
# For a side suit's lowest three cards: the highest rank that is safe in a Nil, and the danger of an ace in that place.
_NIL_DANGERS = ((0, 3.3), (3, 1.35), (3, 0.46))


def strength(suits: list[list[int]], deck: int) -> float:
    """The tricks that the hand can expect."""
    spades = len(suits[SPADES])
    tricks = _SPADE_LENGTHS[min(spades, 4)] + _EACH_LONGER_SPADE * max(spades - 4, 0)
    tricks -= _EACH_EXTRA_TRUMP * ((deck & TRUMPS).bit_count() - 13)
    for suit, ranks in enumerate(suits):
        honours = _SPADE_HONOURS if suit == SPADES else _SIDE_HONOURS
        for above in (ACE - rank for rank in ranks if ACE - rank < len(honours)):
            value = honours[above] * (1 if len(ranks) > above else _UNGUARDED)
            if suit != SPADES:
                # Others run out of a long suit early, and trump it.
                value *= max(1 - 0.12 * (above + 0.5) * max(len(ranks) - 3, 0), 0)
            tricks += value
        if suit != SPADES:
            tricks += 0.08 * max(sum(rank >= ACE - 2 for rank in ranks) - 1, 0)
            if len(ranks) < 3:
                tricks += _SHORT_SUITS[len(ranks)] * min(spades, 3) / 3
    return max(tricks, 0)


def lone_nil_chance(suits: list[list[int]]) -> float:
    """The chance of a Nil in cutthroat, where a third opponent takes the place of the partner who would cover it."""
    chance: float = nil_chance(suits, 0) ** 1.8
    return chance


def nil_chance(suits: list[list[int]], partner_strength: float) -> float:
    """The chance of taking no trick. Short suits help, by making room for discards, and so does a strong partner."""
    side_danger = relief = 0.0
    for ranks in suits[:SPADES]:
        relief += 0.24 * max(3 - len(ranks), 0) ** 2
        for rank, (safe, danger) in zip(ranks, _NIL_DANGERS, strict=False):
            side_danger += danger * (max(rank - safe, 0) / (ACE - safe)) ** 3
    spades = suits[SPADES]
    spade_danger = sum(0.97 * (max(rank, 0) / ACE) ** 4 for rank in spades) + 0.52 * max(len(spades) - 3, 0)
    cover = partner_strength - 3.5
    return exp(-side_danger * exp(-relief - 0.135 * cover) - spade_danger * exp(-0.22 * cover))

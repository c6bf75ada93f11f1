"""Cards and seats as small integers, and sets of cards as bitmasks.

A card is 13 * suit + rank. Seats run clockwise from North, and a seat's team is `seat % 2`.
"""

from collections.abc import Iterable

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
NORTH, EAST, SOUTH, WEST = range(4)

RANKS = "23456789TJQKA"
SUITS = "CDHS"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
SEATS = ("N", "E", "S", "W")
SEAT_NAMES = ("North", "East", "South", "West")
TEAMS = ("NS", "EW")
CARD_NAMES = tuple(rank + suit for suit in SUITS for rank in RANKS)

ONE_SUIT = (1 << 13) - 1
DECK = (1 << 52) - 1
ALL_SPADES = ONE_SUIT << 13 * SPADES
ACE_OF_SPADES = 51


def suit_mask(suit: int) -> int:
    return ONE_SUIT << 13 * suit


def mask_of(cards: Iterable[int]) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def members(mask: int) -> list[int]:
    """The cards (or bids) in a mask, lowest first."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return found


def card_names(mask: int) -> list[str]:
    """The cards as a hand is written: spades, hearts, diamonds, clubs, each from the top."""
    return [CARD_NAMES[card] for card in reversed(members(mask))]

"""Cards and seats as small integers, and sets of cards as bitmasks.

A card is 13 * suit + rank. Jokers and promoted deuces are numbered as spades above the ace, so within a
suit the higher number always wins. Seats run clockwise from North. Numba compiles the integer functions too.
"""

from collections.abc import Iterable

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
NORTH, EAST, SOUTH, WEST = range(4)

RANKS = "23456789TJQKA"
SUITS = "CDHS"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
SEATS = ("N", "E", "S", "W")
SEAT_NAMES = ("North", "East", "South", "West")

ACE_OF_SPADES = 51
# Decks rank the promoted 2D below or above the promoted 2S. It has a number for each rank, so that comparing or
# naming cards never depends on the deck.
LOW_TRUMP_2D, TRUMP_2S, HIGH_TRUMP_2D, LITTLE_JOKER, BIG_JOKER = range(52, 57)
CARD_NAMES = tuple(rank + suit for suit in SUITS for rank in RANKS)  # the 52 cards of the standard deck
PRINTED_NAMES = (*CARD_NAMES, "2D", "2S", "2D", "LJ", "BJ")  # indexed by any card's number

ONE_SUIT = (1 << 13) - 1
DECK = (1 << 52) - 1  # the standard deck
ANY_CARD = (2 << BIG_JOKER) - 1
TRUMPS = ANY_CARD & -(1 << 13 * SPADES)  # of any deck


def suit_of(card: int) -> int:
    return SPADES if card > ACE_OF_SPADES else card // 13


def rank_of(card: int) -> int:
    """0 for a plain deuce, 12 for an ace, and more for the trumps above the ace."""
    return card - 13 * suit_of(card)


def suit_mask(suit: int, deck: int = DECK) -> int:
    """The cards of a suit in `deck`, which may be any set of cards."""
    return deck & (TRUMPS if suit == SPADES else ONE_SUIT << 13 * suit)


def seat_after(seat: int, places: int = 1) -> int:
    """The seat that many places clockwise. The next seat is on this one's left."""
    return (seat + places) & 3


def partner_of(seat: int) -> int:
    """The seat opposite. Use it only where there must be partners, as in a pass. Elsewhere ask `Rules.sides`."""
    return seat ^ 2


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
    return [PRINTED_NAMES[card] for card in reversed(members(mask))]

"""A hand in progress as one row of integers, which compiled code can copy and change quickly.

The constants name the row's columns. A set of cards is a bitmask, and the mover is the seat whose turn it is.
"""

import numpy as np

from engine.bots.sharp.jit import Array, count, helper
from engine.cards import TRUMPS, suit_mask
from engine.legality import UNKNOWN_COUNT, partner_bid, trumps_shown
from engine.rules import RuleCodes

# Four columns each, by seat. LEADS holds the cards that the seat led, and SLOUGHS those that it played off suit.
# DUCKED holds each opponent's winning card that it followed suit to without beating. RECEIVED holds the cards that it
# was passed and kept. STYLE is how the seat is taken to play; a real hand starts with SHARP in every seat.
HAND, BID, WON, VOIDS, PLAYED, LEADS, SLOUGHS, DUCKED, RECEIVED, STYLE = range(0, 40, 4)
# Two columns, by partnership: the cards that passes have moved away from the seat that was dealt them.
SWAPPED = 40
# Four columns each, by side. A game with two sides leaves the last two at 0.
SCORE, BAGS = 42, 46
# One column each, but for RULES, where the fields of RuleCodes begin. PASSES and PLAYS count cards. LED, WINNING and
# WINNER are the first card of the trick, its best card and who played that. BLIND and LOOKED are masks of seats.
PHASE, TURN, PASSES, PLAYS, LED, WINNING, WINNER, BROKEN, BLIND, LOOKED, DEALER, HAND_NUMBER, RULES = range(50, 63)
NIL_VALUE, DECK, SIDE_COUNT = (RULES + RuleCodes._fields.index(name) for name in ("nil_value", "deck", "side_count"))
ROW_SIZE = RULES + len(RuleCodes._fields)

# The values of PHASE. A finished hand stays in PLAYING.
FACE_DOWN, BIDDING, PASSING, PLAYING = range(4)
# The values of STYLE. The first three play as the networks do, less and less well. The last two are the rule bots.
SHARP, SOUND, LOOSE, REGULAR, CASUAL = range(5)
# By style, which of the networks' `VOICES` speaks for the seat: Sharp's own, or a rule bot's mimic.
VOICE_OF = (0, 0, 0, 1, 2)
PLAYS_IN_HAND = 52
MOST_SIDES = 4
MAX_OPTIONS = 17  # a hand that has been passed four cards


@helper
def rules_of(row: Array) -> RuleCodes:
    at = RULES
    return RuleCodes(
        row[at], row[at + 1], row[at + 2], row[at + 3], row[at + 4], row[at + 5],
        row[at + 6], row[at + 7], row[at + 8], row[at + 9], row[at + 10], row[at + 11],
        row[at + 12], row[at + 13], row[at + 14], row[at + 15], row[at + 16], row[at + 17],
        row[at + 18], row[at + 19], row[at + 20], row[at + 21], row[at + 22], row[at + 23],
    )  # fmt: skip


@helper
def by_seat(row: Array, column: int) -> tuple[int, int, int, int]:
    return row[column], row[column + 1], row[column + 2], row[column + 3]


@helper
def side_of(row: Array, seat: int) -> int:
    """`seat % side_count`, without the cost of a division. `seat` may count on past 3."""
    return int(seat & row[SIDE_COUNT] - 1)


@helper
def same_side(row: Array, seat: int, other: int) -> bool:
    return side_of(row, seat) == side_of(row, other)


@helper
def bid_of_partner(row: Array, seat: int) -> int:
    """NO_BID if the partner has yet to bid, or if there is none."""
    return partner_bid(by_seat(row, BID), seat, rules_of(row))


@helper
def leading_rival(row: Array, side: int) -> int:
    """The other side with the highest score."""
    leader = side_of(row, side + 1)
    for offset in range(2, row[SIDE_COUNT]):
        if row[SCORE + side_of(row, side + offset)] > row[SCORE + leader]:
            leader = side_of(row, side + offset)
    return leader


def movers_voices(rows: Array) -> Array:
    voices: Array = np.take(VOICE_OF, rows[np.arange(len(rows)), STYLE + rows[:, TURN]])
    return voices


def movers_sides(rows: Array) -> Array:
    sides: Array = rows[:, TURN] % rows[:, SIDE_COUNT]
    return sides


@helper
def cards_of(row: Array, suit: int) -> int:
    return suit_mask(suit, row[DECK])


@helper
def is_blind(row: Array, seat: int) -> bool:
    return bool(row[BLIND] >> seat & 1)


@helper
def seen_hand(row: Array) -> int:
    """The mover's cards, or none while they are face down."""
    return 0 if row[PHASE] == FACE_DOWN else int(row[HAND + row[TURN]])


@helper
def unseen_cards(row: Array) -> int:
    """The cards that are neither played nor seen in the mover's hand."""
    return int(row[DECK] & ~(seen_hand(row) | row[PLAYED] | row[PLAYED + 1] | row[PLAYED + 2] | row[PLAYED + 3]))


@helper
def trumps_left(row: Array, seat: int) -> int:
    """How many trumps a Mirror or Whiz bid proves that the seat still holds, or UNKNOWN_COUNT."""
    shown = trumps_shown(row[BID + seat], rules_of(row))
    return shown if shown == UNKNOWN_COUNT else shown - count(row[PLAYED + seat] & TRUMPS)


@helper
def known_voids(row: Array, seat: int) -> int:
    """The cards that the seat's play or bid has shown it cannot hold."""
    return int(row[VOIDS + seat] | (TRUMPS if trumps_left(row, seat) == 0 else 0))

"""The keys of the cache in `first_layer.py`: hashes of all that an encoder reads, for the table or for one suit.

Rows with the same key must give the same inputs, so whatever an encoder starts to read must be added here.
A key is a sum of columns times random 64-bit numbers, so two that should differ agree about once in 10^14 pairs.
"""

import numpy as np

from engine.bots.sharp.jit import Array, helper, lowest
from engine.bots.sharp.rows import (
    BID,
    HAND,
    LED,
    ROW_SIZE,
    SCORE,
    STYLE,
    SWAPPED,
    TURN,
    VOIDS,
    WINNING,
    cards_of,
    seen_hand,
    trumps_left,
)
from engine.cards import SPADES, suit_of
from engine.legality import NO_CARD

_FACTORS = np.random.default_rng(0).integers(-(1 << 63), 1 << 63, ROW_SIZE + 8) | 1
_MORE = ROW_SIZE  # the factors from here on are for values that are not columns of the row


@helper
def table_key(row: Array, hands_open: bool) -> int:
    key = 0
    for column in range(BID, VOIDS):
        key += row[column] * _FACTORS[column]
    if hands_open:
        for column in range(STYLE, SWAPPED):
            key += row[column] * _FACTORS[column]
    for column in range(SCORE, ROW_SIZE):
        key += row[column] * _FACTORS[column]
    # Of the trick's cards, only whether they are spades counts.
    for column in (LED, WINNING):
        kind = (row[column] != NO_CARD) + (suit_of(row[column]) == SPADES)
        key += (kind - row[column]) * _FACTORS[column]
    for seat in range(4):
        key += trumps_left(row, seat) * _FACTORS[_MORE + seat]
    return int(key)


@helper
def suit_key(row: Array, suit: int, hands_open: bool) -> int:
    mask = cards_of(row, suit)
    shift = lowest(mask)
    key = (mask >> shift) * _FACTORS[_MORE + 4] + suit * _FACTORS[_MORE + 5] + row[TURN] * _FACTORS[TURN]
    for column in range(VOIDS, STYLE):
        key += ((row[column] & mask) >> shift) * _FACTORS[column]
    key += (suit_of(row[LED]) == suit) * _FACTORS[LED]
    if hands_open:
        key += (row[LED] != NO_CARD) * _FACTORS[_MORE + 6]
        for column in range(HAND, HAND + 4):
            key += ((row[column] & mask) >> shift) * _FACTORS[column]
    else:
        key += ((seen_hand(row) & mask) >> shift) * _FACTORS[HAND]
    if suit_of(row[WINNING]) == suit or (hands_open and (suit == SPADES or suit == suit_of(row[LED]))):
        key += (row[WINNING] + 1) * _FACTORS[WINNING]
    if suit == SPADES:
        for seat in range(4):
            key += (trumps_left(row, seat) == 0) * _FACTORS[_MORE + seat]
    return int(key)

"""Turns rows into the networks' inputs.

Ranks are counted among the cards still out, and the side suits are sorted into slots, so that
positions which differ only in the names of their cards look the same.
"""

from typing import Any, NamedTuple

import numpy as np

from engine.bots.sharp.features import STYLES_AT, TABLE_WIDTH, describe_table, gauge
from engine.bots.sharp.jit import Array, above, below, count, highest, kernel, lowest
from engine.bots.sharp.rows import (
    BIDS_IN_HAND,
    DUCKED,
    HAND,
    LEADS,
    LED,
    MAX_OPTIONS,
    PLAYED,
    SLOUGHS,
    STEP,
    STYLE,
    VOIDS,
    WINNER,
    WINNING,
    distinct_moves,
    equal_cards,
    mover,
    unseen_by,
)
from engine.cards import SPADES, suit_mask
from engine.legality import NO_CARD, cards_beating

SUIT_WIDTH, OPEN_SUIT_WIDTH, CARD_WIDTH = 80, 96, 32


class SeatInputs(NamedTuple):
    """What each row's mover can see. The arrays are NumPy's in play and PyTorch's in training."""

    table: Any  # (rows, TABLE_WIDTH)
    suits: Any  # (4 slots, rows, SUIT_WIDTH)
    cards: Any  # (card options of all rows, CARD_WIDTH)
    card_row: Any  # the row of each card option
    card_suit: Any  # its index in `suits`, flattened
    card_place: Any  # its index in `moves`, flattened
    moves: Any  # (rows, MAX_OPTIONS), -1 where there is none; a bid stands at its own index


class OpenInputs(NamedTuple):
    """All four hands of each row, for the critic. In play these are sampled deals, never the real one."""

    table: Any
    suits: Any


def seat_inputs(rows: Array, pad_to: int = 1) -> SeatInputs:
    """`pad_to` rounds the array lengths up, because PyTorch builds a new kernel for each new shape."""
    return SeatInputs(*_encode_seats(rows, pad_to))


def open_inputs(rows: Array, pad_to: int = 1) -> OpenInputs:
    return OpenInputs(*_encode_open(rows, pad_to))


@kernel
def suit_slots(row: Array) -> tuple[int, int, int, int]:
    """Spades, then the side suit led (or else the mover's longest), then the other two."""
    first = row[LED] // 13
    if not 0 <= first < SPADES:
        hand, first = row[HAND + mover(row)], 0
        for suit in (1, 2):
            if count(hand & suit_mask(suit)) > count(hand & suit_mask(first)):
                first = suit
    return SPADES, first, (first + 1) % 3, (first + 2) % 3


@kernel
def _round_up(size: int, multiple: int) -> int:
    return (size + multiple - 1) // multiple * multiple


@kernel
def _encode_seats(rows: Array, pad_to: int) -> tuple[Array, Array, Array, Array, Array, Array, Array]:
    size = _round_up(len(rows), pad_to)
    options = np.empty(len(rows), np.int64)
    card_count = 0
    for index in range(len(rows)):
        options[index] = distinct_moves(rows[index])
        card_count += count(options[index]) if rows[index, STEP] >= BIDS_IN_HAND else 0
    card_count = _round_up(card_count, 1 if pad_to == 1 else 4 * pad_to)

    table = np.zeros((size, TABLE_WIDTH), np.float32)
    suits = np.zeros((4, size, SUIT_WIDTH), np.float32)
    cards = np.zeros((card_count, CARD_WIDTH), np.float32)
    card_row, card_suit = np.zeros(card_count, np.int64), np.zeros(card_count, np.int64)
    # Padding lands in the last place, which 13 cards never reach.
    card_place = np.full(card_count, MAX_OPTIONS - 1, np.int64)
    moves = np.full((size, MAX_OPTIONS), -1, np.int64)

    option = 0
    for index in range(len(rows)):
        row, place = rows[index], 0
        describe_table(row, table[index])
        slots = suit_slots(row)
        for slot in range(4):
            _describe_suit(row, slots[slot], suits[slot, index])
            remaining = options[index] & suit_mask(slots[slot]) if row[STEP] >= BIDS_IN_HAND else 0
            while remaining:
                moves[index, place] = lowest(remaining)
                _describe_card(row, lowest(remaining), cards[option])
                card_row[option], card_suit[option] = index, slot * size + index
                card_place[option] = index * MAX_OPTIONS + place
                option, place, remaining = option + 1, place + 1, remaining & (remaining - 1)
        if row[STEP] < BIDS_IN_HAND:
            for bid in range(MAX_OPTIONS):
                moves[index, bid] = bid if options[index] >> bid & 1 else -1
    return table, suits, cards, card_row, card_suit, card_place, moves


@kernel
def _describe_suit(row: Array, suit: int, out: Array) -> None:
    seat, mask = mover(row), suit_mask(suit)
    own, unseen = row[HAND + seat] & mask, unseen_by(row, seat) & mask
    live, remaining = own | unseen, own
    while remaining:
        card = lowest(remaining)
        remaining &= remaining - 1
        from_top, from_bottom = count(live & above(card)), count(live & below(card))
        if from_top < 10:
            out[from_top] = 1
        if from_bottom < 9:
            out[10 + from_bottom] = 1
    gauge(out, 19, count(own), 7)
    gauge(out, 26, count(unseen), 11)
    out[37] = count(own) / 5
    out[38] = suit == SPADES
    out[39] = suit == row[LED] // 13
    if suit == row[WINNING] // 13:
        higher, lower = count(unseen & above(row[WINNING])), count(unseen & below(row[WINNING]))
        out[40], out[41], out[42], out[43] = 1, higher == 0, higher < 2, higher / 5
        out[44], out[45], out[46] = lower == 0, lower < 3, lower / 5
    out[47] = row[LEADS + seat] & mask != 0
    out[48] = row[SLOUGHS + seat] & mask != 0
    out[49] = row[VOIDS + seat] & mask != 0

    for offset in range(1, 4):
        other, at = (seat + offset) & 3, 40 + 10 * offset
        played, ducked = row[PLAYED + other] & mask, row[DUCKED + other] & mask
        out[at] = row[VOIDS + other] & mask != 0
        if played:
            out[at + 1] = count(played) / 3
            out[at + 2] = count(row[LEADS + other] & mask) / 2
            out[at + 3] = count(row[SLOUGHS + other] & mask) / 2
            out[at + 4] = (highest(played) % 13 + 1) / 13
            out[at + 5] = (13 - lowest(played) % 13) / 13
            out[at + 6] = count(unseen & below(lowest(played))) / 3
            out[at + 7] = count(unseen & below(highest(played))) / 5
        if ducked:
            out[at + 8] = 1
            out[at + 9] = count(unseen & above(lowest(ducked))) / 3


@kernel
def _describe_card(row: Array, card: int, out: Array) -> None:
    seat, mask = mover(row), suit_mask(card // 13)
    own, unseen, equals = row[HAND + seat] & mask, unseen_by(row, seat) & mask, equal_cards(row, card)
    higher, lower = count(unseen & above(card)), count(unseen & below(card))
    own_higher, own_lower = own & ~equals & above(card), own & ~equals & below(card)
    gauge(out, 0, higher, 5)
    gauge(out, 5, lower, 5)
    out[10], out[11] = higher / 6, lower / 6
    out[12], out[13] = own_higher == 0, count(own_higher) / 3
    out[14], out[15] = own_lower == 0, count(own_lower) / 3
    gauge(out, 16, count(equals) - 1, 2)
    if own_higher:
        out[18] = 1 / max(count(unseen & above(card) & below(lowest(own_higher))), 1)
    if own_lower:
        out[19] = 1 / max(count(unseen & below(card) & above(highest(own_lower))), 1)
    out[20] = card // 13 == SPADES
    out[21] = card % 13 / 12
    out[22] = lower / max(higher + lower, 1)
    if row[LED] == NO_CARD:
        out[23] = 1
        return
    takers = cards_beating(row[WINNING])
    takes = takers >> card & 1 == 1
    out[24] = card // 13 != row[LED] // 13
    if takes:
        out[25] = 1
        out[26] = own_lower & takers == 0
        out[27] = row[WINNER] == seat ^ 2
        out[28] = row[STEP] & 3 == 3
        out[29] = higher == 0
    else:
        out[30] = own_higher & ~takers == 0
        out[31] = row[WINNER] == seat ^ 2


@kernel
def _encode_open(rows: Array, pad_to: int) -> tuple[Array, Array]:
    size = _round_up(len(rows), pad_to)
    table = np.zeros((size, TABLE_WIDTH), np.float32)
    suits = np.zeros((4, size, OPEN_SUIT_WIDTH), np.float32)
    for index in range(len(rows)):
        row = rows[index]
        describe_table(row, table[index])
        slots = suit_slots(row)
        for offset in range(4):
            _describe_open_suit(row, slots[offset], suits[offset, index])
            gauge(table[index], STYLES_AT + 2 * offset, row[STYLE + ((mover(row) + offset) & 3)], 2)
    return table, suits


@kernel
def _describe_open_suit(row: Array, suit: int, out: Array) -> None:
    mask = suit_mask(suit)
    live = (row[HAND] | row[HAND + 1] | row[HAND + 2] | row[HAND + 3]) & mask
    contested = row[LED] != NO_CARD and (suit == row[LED] // 13 or suit == SPADES)
    out[92], out[93], out[94] = suit == SPADES, suit == row[LED] // 13, suit == row[WINNING] // 13
    for offset in range(4):
        seat, at = (mover(row) + offset) & 3, 23 * offset
        own = remaining = row[HAND + seat] & mask
        while remaining:
            card = lowest(remaining)
            remaining &= remaining - 1
            from_top, from_bottom = count(live & above(card)), count(live & below(card))
            if from_top < 7:
                out[at + from_top] = 1
            if from_bottom < 5:
                out[at + 7 + from_bottom] = 1
        gauge(out, at + 12, count(own), 6)
        out[at + 18] = row[VOIDS + seat] & mask != 0
        if own:
            out[at + 19] = count(live & below(lowest(own))) / 6
            out[at + 20] = count(live & below(highest(own))) / 8
        if contested:
            takers = cards_beating(row[WINNING])
            out[at + 21], out[at + 22] = own & takers != 0, own & ~takers != 0

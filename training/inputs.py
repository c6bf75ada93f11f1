"""Encodes many rows at once, as arrays for a batch of training."""

from typing import Any, NamedTuple

import numpy as np

from engine.bots.sharp.encoding import (
    CARD_WIDTH,
    OPEN_SUIT_WIDTH,
    SUIT_WIDTH,
    describe_card,
    describe_deal,
    describe_seat,
    slot_of,
)
from engine.bots.sharp.features import TABLE_WIDTH
from engine.bots.sharp.holders import place_of
from engine.bots.sharp.jit import Array, borrowed, kernel, lowest
from engine.bots.sharp.options import distinct_moves, polite_moves
from engine.bots.sharp.rows import HAND, PHASE, PLAYING, TURN

CARD_PLACES = 14  # padding lands in the last, which 13 cards never reach


class SeatInputs(NamedTuple):
    """What each row's mover can see."""

    table: Any  # (rows, TABLE_WIDTH)
    suits: Any  # (4 slots, rows, SUIT_WIDTH)
    cards: Any  # (card options of all rows, CARD_WIDTH)
    card_row: Any  # the row of each card option
    card_suit: Any  # its index in `suits`, flattened
    card_place: Any  # its index in (rows, CARD_PLACES), flattened


class OpenInputs(NamedTuple):
    """All four hands of each row, for the critic."""

    table: Any
    suits: Any


def seat_inputs(rows: Array, pad_to: int = 1) -> SeatInputs:
    """`pad_to` rounds the array lengths up, because PyTorch builds a new kernel for each new shape."""
    size, options = _round_up(len(rows), pad_to), np.zeros(len(rows), np.int64)
    _list_cards(rows, options)
    cards = _round_up(int(np.bitwise_count(options).sum()), 4 * pad_to)
    inputs = SeatInputs(
        np.zeros((size, TABLE_WIDTH), np.float32),
        np.zeros((4, size, SUIT_WIDTH), np.float32),
        np.zeros((cards, CARD_WIDTH), np.float32),
        np.zeros(cards, np.int64),
        np.zeros(cards, np.int64),
        np.full(cards, CARD_PLACES - 1),
    )
    _describe_seats(rows, options, inputs)
    return inputs


def open_inputs(rows: Array, pad_to: int = 1) -> OpenInputs:
    size = _round_up(len(rows), pad_to)
    inputs = OpenInputs(np.zeros((size, TABLE_WIDTH), np.float32), np.zeros((4, size, OPEN_SUIT_WIDTH), np.float32))
    _describe_deals(rows, *inputs)
    return inputs


def true_holders(rows: Array) -> Array:
    """Shaped like `network.holder_logits`, with 1 for the seat that holds each card."""
    holders = np.zeros((4, len(rows), 13, 3), np.float32)
    _mark_holders(rows, holders)
    return holders


def _round_up(size: int, multiple: int) -> int:
    return -(-size // multiple) * multiple


@kernel
def _list_cards(rows: Array, options: Array) -> None:
    for index in range(len(rows)):
        if rows[index, PHASE] == PLAYING:
            options[index] = distinct_moves(rows[index], polite_moves(rows[index]))


@kernel
def _describe_seats(rows: Array, options: Array, inputs: SeatInputs) -> None:
    rows, table, suits, cards = borrowed(rows), borrowed(inputs.table), borrowed(inputs.suits), borrowed(inputs.cards)
    option = 0
    for index in range(len(rows)):
        row, remaining, place = rows[index], options[index], 0
        describe_seat(row, table[index], suits[:, index])
        while remaining:
            describe_card(row, lowest(remaining), cards[option])
            inputs.card_row[option], inputs.card_place[option] = index, index * CARD_PLACES + place
            inputs.card_suit[option] = slot_of(row, lowest(remaining)) * len(table) + index
            option, place, remaining = option + 1, place + 1, remaining & (remaining - 1)


@kernel
def _describe_deals(rows: Array, table: Array, suits: Array) -> None:
    rows, table, suits = borrowed(rows), borrowed(table), borrowed(suits)
    for index in range(len(rows)):
        describe_deal(rows[index], table[index], suits[:, index])


@kernel
def _mark_holders(rows: Array, holders: Array) -> None:
    rows = borrowed(rows)
    for index in range(len(rows)):
        row = rows[index]
        for offset in range(3):
            remaining = row[HAND + ((row[TURN] + 1 + offset) & 3)]
            while remaining:
                slot, from_top = place_of(row, lowest(remaining))
                holders[slot, index, from_top, offset] += 1
                remaining &= remaining - 1

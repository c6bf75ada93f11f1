"""Adds up a network's first trunk layer from its pieces, and remembers them.

Sampled deals differ as wholes, but a seat seldom has many possible holdings in one suit, and the table has few states.
So most pieces have been met before, and neither their inputs nor their layers need working out again.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.bots.sharp.dense import LANES, STARTS, aligned_zeros, linear, rectified
from engine.bots.sharp.encoding import describe_open_suit, describe_open_table, describe_suit, suit_slots
from engine.bots.sharp.features import TABLE_WIDTH, describe_table
from engine.bots.sharp.jit import Array, helper
from engine.bots.sharp.keys import suit_key, table_key
from engine.bots.sharp.layout import KERNEL_LAYERS, PARTS, SLOT_LAYERS

# The lines of a scratch array. There are four each of CODES and CARD_SHARES, by slot.
CODES, CARD_SHARES, CONTEXT, SHARED, INPUT, HIDDEN, OUTPUT = 0, 4, *range(8, 13)
_WIDTH = -(-max(max(shape) for shape in KERNEL_LAYERS.values()) // LANES) * LANES
_PLACES = 512  # more would push the weights out of the processor's cache


class Workspace(NamedTuple):
    """One thread's, for one set of weights. What it remembers changes no result."""

    scratch: Array
    keys: Array
    pieces: Array


def new_workspace() -> Workspace:
    scratch, pieces = (aligned_zeros(lines * _WIDTH, np.float32).reshape(-1, _WIDTH) for lines in (OUTPUT + 1, _PLACES))
    return Workspace(scratch, np.zeros(_PLACES, np.int64), pieces)


@helper
def clear(line: Array, width: int) -> None:
    for column in range(width):
        line[column] = 0


@helper
def _place_of(key: int) -> int:
    return key >> 48 & _PLACES - 1


def _adder(part: str) -> Callable[[Array, Array, Workspace], None]:
    table_layer, suit_layer, slot_layer = f"{part}.table", f"{part}.suit", f"{part}.{SLOT_LAYERS[0]}"
    slot_stride = STARTS[f"{part}.{SLOT_LAYERS[1]}"] - STARTS[slot_layer]
    suit_width, width = KERNEL_LAYERS[suit_layer][0], KERNEL_LAYERS[table_layer][1]
    card_width, hands_open = KERNEL_LAYERS[slot_layer][1] - width, part == "critic"
    describe_the_table = describe_open_table if hands_open else describe_table
    describe_a_suit = describe_open_suit if hands_open else describe_suit
    # These keep apart the keys of different layers.
    salts = np.random.default_rng(1 + PARTS.index(part)).integers(-(1 << 63), 1 << 63, 1 + len(SLOT_LAYERS))

    def add_pieces(weights: Array, row: Array, space: Workspace) -> None:
        """Leaves the rectified layer in HIDDEN, and for the player the CARD_SHARES."""
        scratch, keys, pieces = space
        inputs, total, slots = scratch[INPUT], scratch[HIDDEN], suit_slots(row)
        key = table_key(row) + salts[-1]
        piece = pieces[_place_of(key)]
        if keys[_place_of(key)] != key:
            keys[_place_of(key)] = key
            clear(inputs, TABLE_WIDTH)
            describe_the_table(row, inputs)
            linear(weights, table_layer, inputs, piece)
        for column in range(width):
            total[column] = piece[column]
        for slot in range(4):
            layer = min(slot, len(SLOT_LAYERS) - 1)
            key = suit_key(row, slots[slot], hands_open) + salts[layer]
            piece, card_share = pieces[_place_of(key)], scratch[CARD_SHARES + slot]
            if keys[_place_of(key)] != key:
                keys[_place_of(key)] = key
                clear(inputs, suit_width)
                describe_a_suit(row, slots[slot], inputs)
                rectified(weights, suit_layer, inputs, scratch[OUTPUT])
                linear(weights[layer * slot_stride :], slot_layer, scratch[OUTPUT], piece)
            for column in range(width):
                total[column] += piece[column]
            for column in range(card_width):
                card_share[column] = piece[width + column]
        for column in range(width):
            total[column] = total[column] if total[column] > 0 else np.float32(0)

    add_pieces.__qualname__ = f"add_{part}_pieces"
    return helper(add_pieces)


add_player_pieces, add_bidder_pieces, add_critic_pieces = map(_adder, PARTS)

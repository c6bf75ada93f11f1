"""Computes a network's first trunk layer as a sum of five terms, one for the table and one for each suit.

Each term is cached. Two sampled deals are seldom the same, but they often give a seat the same cards in one suit, and
the table has few states. So most terms are found in the cache, and need neither encoding nor multiplying.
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

# The lines of the scratch array. CODES and CARD_SHARES have four lines each, one for each suit slot: the suit as the
# network has encoded it, and what that suit adds to the first card layer.
CODES, CARD_SHARES, CONTEXT, SHARED, INPUT, HIDDEN, OUTPUT = 0, 4, *range(8, 13)
_WIDTH = -(-max(max(shape) for shape in KERNEL_LAYERS.values()) // LANES) * LANES
_PLACES = 512  # terms cached; more would push the weights out of the processor's cache


class Workspace(NamedTuple):
    """Scratch memory and the cache of terms, for one thread and one set of weights. The cache changes no result."""

    scratch: Array
    keys: Array
    terms: Array


def new_workspace() -> Workspace:
    scratch, terms = (aligned_zeros(lines * _WIDTH, np.float32).reshape(-1, _WIDTH) for lines in (OUTPUT + 1, _PLACES))
    return Workspace(scratch, np.zeros(_PLACES, np.int64), terms)


@helper
def clear(line: Array, width: int) -> None:
    for column in range(width):
        line[column] = 0


@helper
def _place_of(key: int) -> int:
    return key >> 48 & _PLACES - 1


def _adder(part: str) -> Callable[[Array, Array, Workspace], None]:
    """Makes the function for one network, since a kernel needs each layer's name as a constant."""
    table_layer, suit_layer, slot_layer = f"{part}.table", f"{part}.suit", f"{part}.{SLOT_LAYERS[0]}"
    slot_stride = STARTS[f"{part}.{SLOT_LAYERS[1]}"] - STARTS[slot_layer]
    suit_width, width = KERNEL_LAYERS[suit_layer][0], KERNEL_LAYERS[table_layer][1]
    card_width, hands_open = KERNEL_LAYERS[slot_layer][1] - width, part == "critic"
    describe_the_table = describe_open_table if hands_open else describe_table
    describe_a_suit = describe_open_suit if hands_open else describe_suit
    # Added to the keys, so that one cache can hold the terms of different layers.
    salts = np.random.default_rng(1 + PARTS.index(part)).integers(-(1 << 63), 1 << 63, 1 + len(SLOT_LAYERS))

    def sum_terms(weights: Array, row: Array, space: Workspace) -> None:
        """Leaves the rectified layer in HIDDEN, and for the player the CARD_SHARES."""
        scratch, keys, terms = space
        inputs, total, slots = scratch[INPUT], scratch[HIDDEN], suit_slots(row)
        key = table_key(row, hands_open) + salts[-1]
        term = terms[_place_of(key)]
        if keys[_place_of(key)] != key:
            keys[_place_of(key)] = key
            clear(inputs, TABLE_WIDTH)
            describe_the_table(row, inputs)
            linear(weights, table_layer, inputs, term)
        for column in range(width):
            total[column] = term[column]
        for slot in range(4):
            layer = min(slot, len(SLOT_LAYERS) - 1)
            key = suit_key(row, slots[slot], hands_open) + salts[layer]
            term, card_share = terms[_place_of(key)], scratch[CARD_SHARES + slot]
            if keys[_place_of(key)] != key:
                keys[_place_of(key)] = key
                clear(inputs, suit_width)
                describe_a_suit(row, slots[slot], inputs)
                rectified(weights, suit_layer, inputs, scratch[OUTPUT])
                linear(weights[layer * slot_stride :], slot_layer, scratch[OUTPUT], term)
            for column in range(width):
                total[column] += term[column]
            for column in range(card_width):
                card_share[column] = term[width + column]
        for column in range(width):
            total[column] = total[column] if total[column] > 0 else np.float32(0)

    sum_terms.__qualname__ = f"sum_{part}_terms"
    return helper(sum_terms)


sum_player_terms, sum_bidder_terms, sum_critic_terms = map(_adder, PARTS)

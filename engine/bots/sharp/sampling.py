"""Draws deals of the unseen cards that fit every hand's size and every void shown."""

import numpy as np

from engine.bots.sharp.jit import Array, count, kernel, lowest
from engine.bots.sharp.rows import HAND, PLAYED, VOIDS, mover, unseen_by


@kernel
def draw_deals(row: Array, odds: Array, randoms: Array) -> Array:
    """A copy of `row` with all four hands for each row of `randoms`.

    `odds` is positive, by card and seat clockwise from the mover's left. A deal is drawn in exact
    proportion to the product of its cards' odds, so none is ever rejected. `randoms` has 39 columns.
    """
    seat = mover(row)
    others = ((seat + 1) & 3, (seat + 2) & 3, (seat + 3) & 3)
    remaining = unseen_by(row, seat)
    cards, allowed = np.empty(count(remaining), np.int64), np.zeros((count(remaining), 3))
    for index in range(len(cards)):
        cards[index] = card = lowest(remaining)
        remaining &= remaining - 1
        for offset in range(3):
            if not row[VOIDS + others[offset]] >> card & 1:
                allowed[index, offset] = odds[card, offset]
    ways = _ways_to_finish(allowed)

    deals = np.empty((len(randoms), len(row)), np.int64)
    for number in range(len(randoms)):
        deal = deals[number]
        for column in range(len(row)):
            deal[column] = row[column]
        for other in others:
            deal[HAND + other] = 0
        left, partner = 13 - count(row[PLAYED + others[0]]), 13 - count(row[PLAYED + others[1]])
        for index in range(len(cards)):
            to_left, to_partner, to_right = _branches(allowed, ways, index, left, partner)
            point = randoms[number, index] * (to_left + to_partner + to_right)
            offset = 0 if point < to_left else 1 if point < to_left + to_partner else 2
            left, partner = left - (offset == 0), partner - (offset == 1)
            deal[HAND + others[offset]] |= 1 << cards[index]
    return deals


@kernel
def _ways_to_finish(allowed: Array) -> Array:
    """[i, a, b] sums the odds of dealing the cards from i on: a to the left, b to the partner, the rest right."""
    ways = np.zeros((len(allowed) + 1, 14, 14))
    ways[len(allowed), 0, 0] = 1
    for index in range(len(allowed) - 1, -1, -1):
        for left in range(14):
            for partner in range(14):
                to_left, to_partner, to_right = _branches(allowed, ways, index, left, partner)
                ways[index, left, partner] = to_left + to_partner + to_right
    return ways


@kernel
def _branches(allowed: Array, ways: Array, index: int, left: int, partner: int) -> tuple[float, float, float]:
    return (
        allowed[index, 0] * ways[index + 1, left - 1, partner] if left else 0.0,
        allowed[index, 1] * ways[index + 1, left, partner - 1] if partner else 0.0,
        allowed[index, 2] * ways[index + 1, left, partner],
    )

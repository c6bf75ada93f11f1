"""Maps the player network's guesses at who holds each unseen card to cards and seats, and back."""

import numpy as np

from engine.bots.sharp.encoding import suit_slots
from engine.bots.sharp.jit import Array, above, count, kernel, lowest
from engine.bots.sharp.rows import HAND, mover, unseen_by
from engine.cards import suit_mask


@kernel
def _place(row: Array, card: int) -> tuple[int, int]:
    """An unseen card's suit slot, and how many unseen cards of its suit are higher."""
    slots, slot = suit_slots(row), 0
    while slots[slot] != card // 13:
        slot += 1
    return slot, count(unseen_by(row, mover(row)) & suit_mask(card // 13) & above(card))


@kernel
def true_holders(rows: Array, size: int) -> Array:
    """Training's answers for `size` rows, shaped like `holder_logits`: 1 for the seat that holds the card."""
    holders = np.zeros((4, size, 13, 3), np.float32)
    for index in range(len(rows)):
        row = rows[index]
        for offset in range(3):
            remaining = row[HAND + ((mover(row) + 1 + offset) & 3)]
            while remaining:
                slot, from_top = _place(row, lowest(remaining))
                holders[slot, index, from_top, offset] = 1
                remaining &= remaining - 1
    return holders


@kernel
def logits_by_card(row: Array, logits: Array) -> Array:
    """One row's `holder_logits`, by card and seat clockwise from the mover's left."""
    by_card = np.zeros((52, 3))
    remaining = unseen_by(row, mover(row))
    while remaining:
        slot, from_top = _place(row, lowest(remaining))
        for offset in range(3):
            by_card[lowest(remaining), offset] = logits[slot, 0, from_top, offset]
        remaining &= remaining - 1
    return by_card

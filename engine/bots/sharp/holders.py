"""Maps the player network's guesses at who holds each unseen card to cards and seats."""

from engine.bots.sharp.encoding import slot_of
from engine.bots.sharp.jit import Array, above, count, helper, kernel, lowest
from engine.bots.sharp.rows import cards_of, unseen_cards
from engine.cards import suit_of


@helper
def place_of(row: Array, card: int) -> tuple[int, int]:
    """An unseen card's suit slot, and its place from the top. A joker deck's lowest trumps share the thirteenth."""
    return slot_of(row, card), min(count(unseen_cards(row) & cards_of(row, suit_of(card)) & above(card)), 12)


@kernel
def sort_by_card(row: Array, logits: Array, by_card: Array) -> None:
    """Turns logits by slot, place and seat into logits by card and seat. Seats run from the mover's left."""
    remaining = unseen_cards(row)
    while remaining:
        slot, from_top = place_of(row, lowest(remaining))
        for offset in range(3):
            by_card[lowest(remaining), offset] = logits[slot, from_top, offset]
        remaining &= remaining - 1

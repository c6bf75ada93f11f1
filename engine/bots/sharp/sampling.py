"""Draws deals of the unseen cards that fit every hand's size, the voids shown, the passes seen and the spades bid."""

import numpy as np

from engine.bots.sharp.jit import Array, count, helper, highest, kernel
from engine.bots.sharp.rows import (
    DECK,
    FACE_DOWN,
    HAND,
    MAX_OPTIONS,
    PHASE,
    PLAYED,
    RECEIVED,
    TURN,
    VOIDS,
    trumps_left,
    unseen_cards,
)
from engine.cards import TRUMPS, members
from engine.legality import UNKNOWN_COUNT

_MOST_UNSEEN = 43  # for a seat that has passed four cards


def draw_deals(row: Array, odds: Array, size: int, rng: np.random.Generator) -> Array:
    """Four hands for each of `size` deals.

    `odds` is positive, by card and seat clockwise from the mover's left. A deal is drawn in exact
    proportion to the product of its cards' odds, so none is ever rejected.
    """
    if row[PHASE] == FACE_DOWN:
        shuffled = rng.permuted(np.tile(members(int(row[DECK])), (size, 1)), axis=1)
        return (1 << shuffled).reshape(size, 4, 13).sum(axis=2)  # type: ignore[no-any-return]
    hands, ways = np.zeros((size, 4), np.int64), np.zeros((_MOST_UNSEEN + 1, MAX_OPTIONS + 1, MAX_OPTIONS + 1))
    draw_into(row, odds.copy(), ways, rng.random((size, count(unseen_cards(row)))), hands)
    return hands


@kernel
def draw_into(row: Array, odds: Array, ways: Array, randoms: Array, hands: Array) -> None:
    """Changes `odds`. `ways` and `hands` start as zeros, and `randoms` has a number for each deal and unseen card."""
    seat, unseen = row[TURN], unseen_cards(row)
    _rule_out(row, odds)
    left_room = 13 - count(row[PLAYED + ((seat + 1) & 3)])
    across_room = count(unseen) - left_room - 13 + count(row[PLAYED + ((seat + 3) & 3)])
    _count_ways(row, odds, left_room, across_room, ways)
    for number in range(len(hands)):
        hands[number, seat] = row[HAND + seat]
        remaining, left, across = unseen, left_room, across_room
        while remaining:
            card = highest(remaining)
            remaining ^= 1 << card
            to_left, to_across, to_right = _branches(odds, ways, card, count(remaining), left, across)
            point = randoms[number, count(remaining)] * (to_left + to_across + to_right)
            offset = (point >= to_left) + (point >= to_left + to_across)
            left, across = left - (offset == 0), across - (offset == 1)
            hands[number, (seat + 1 + offset) & 3] |= 1 << card


@helper
def _rule_out(row: Array, odds: Array) -> None:
    received = row[RECEIVED] | row[RECEIVED + 1] | row[RECEIVED + 2] | row[RECEIVED + 3]
    for offset in range(3):
        other = (row[TURN] + 1 + offset) & 3
        denied = row[VOIDS + other] | received & ~row[RECEIVED + other]
        for card in range(len(odds)):
            if denied >> card & 1:
                odds[card, offset] = 0


@helper
def _count_ways(row: Array, odds: Array, left_room: int, across_room: int, ways: Array) -> None:
    """[n, a, b] sums the odds of dealing the n lowest unseen cards: a to the left, b across, the rest right."""
    unseen = unseen_cards(row)
    rooms = (left_room, across_room, count(unseen) - left_room - across_room)
    ways[0, 0, 0], dealt = 1, 0
    for card in range(len(odds)):
        if unseen >> card & 1 == 0:
            continue
        dealt += 1
        for left in range(left_room + 1):
            for across in range(across_room + 1):
                # The trumps come last, so what is left of each seat's room after the side suits is its trumps.
                if dealt == count(unseen & ~TRUMPS) and not _fits_the_bids(
                    row, rooms, (left, across, dealt - left - across)
                ):
                    continue
                to_left, to_across, to_right = _branches(odds, ways, card, dealt - 1, left, across)
                ways[dealt, left, across] = to_left + to_across + to_right


@helper
def _fits_the_bids(row: Array, rooms: tuple[int, int, int], side_cards: tuple[int, int, int]) -> bool:
    for offset in range(3):
        trumps = trumps_left(row, (row[TURN] + 1 + offset) & 3)
        if trumps != UNKNOWN_COUNT and trumps != rooms[offset] - side_cards[offset]:
            return False
    return True


@helper
def _branches(odds: Array, ways: Array, card: int, lower: int, left: int, across: int) -> tuple[float, float, float]:
    return (
        odds[card, 0] * ways[lower, left - 1, across] if left else 0.0,
        odds[card, 1] * ways[lower, left, across - 1] if across else 0.0,
        odds[card, 2] * ways[lower, left, across],
    )

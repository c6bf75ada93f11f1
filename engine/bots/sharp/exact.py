"""Keeps simulated players from throwing away a contract, a Nil or the game in the last tricks.

The network judges exact holdings poorly, and sometimes ducks a trick that every real bot would take. Solving every
layout, as the real bots do, is too slow for a playout. So two cards are compared only if the choice between them
matters in the simulated deal, and then in a sample of the layouts that the mover cannot rule out.
"""

import numpy as np

from engine.bots.endings import MOST_TRICKS
from engine.bots.endings.compiled import best_play_kernel
from engine.bots.endings.minimax import TRICK_BITS, Opening
from engine.bots.sharp.jit import Array, copy_into, count, helper, kernel, lowest
from engine.bots.sharp.options import distinct_moves, legal_moves
from engine.bots.sharp.outlook import score_row
from engine.bots.sharp.rows import (
    BROKEN,
    HAND,
    LED,
    MOST_SIDES,
    PLAYS,
    ROW_SIZE,
    SIDE_COUNT,
    TURN,
    WINNER,
    WINNING,
    WON,
    rules_of,
    side_of,
)
from engine.bots.sharp.sampling import draw_into
from engine.cards import BIG_JOKER

_LAYOUTS = 24
_MOST_UNSEEN = 3 * MOST_TRICKS
# The same numbers every time, so that the sample depends only on what the mover sees.
_RANDOMS = np.random.default_rng(0).random((_LAYOUTS, _MOST_UNSEEN))
_WAYS_TO_SHARE = 1 << 4 * TRICK_BITS
_GAME = 1000  # points
_MORE_THAN_A_BAG = 19  # points; a bag that moves to the other side changes the lead by 18
# The layouts are drawn evenly, while the network reads the bids and the play. So only a clear gain overrules it.
_CLEAR_GAIN = 8  # points


@kernel
def mend_cards(rows: Array, cards: Array) -> None:
    """Replaces each row's card, if it is in the last tricks and another is clearly better."""
    for index in range(len(rows)):
        row = rows[index]
        if cards[index] >= 0 and 1 < count(row[HAND + row[TURN]]) <= MOST_TRICKS:
            others = distinct_moves(row, legal_moves(row)) & ~(1 << cards[index])
            if others:
                cards[index] = _best_card(row, cards[index], others)


@helper
def _best_card(row: Array, card: int, others: int) -> int:
    worths, deal = _worths(row), row[HAND : HAND + 4].reshape(1, 4)
    worth_in_deal = _mean_worth(row, card, deal, worths)
    best, best_gain = card, float(_CLEAR_GAIN)
    while others:
        other = lowest(others)
        others &= others - 1
        # Better or worse alike, or the mover would profit from cards that it cannot see.
        if abs(_mean_worth(row, other, deal, worths) - worth_in_deal) > _MORE_THAN_A_BAG:
            deals = _possible_deals(row)
            gain = _mean_worth(row, other, deals, worths) - _mean_worth(row, card, deals, worths)
            if gain > best_gain:
                best, best_gain = other, gain
    return best


@helper
def _possible_deals(row: Array) -> Array:
    deals, ways = np.zeros((_LAYOUTS, 4), np.int64), np.zeros((_MOST_UNSEEN + 1, MOST_TRICKS + 1, MOST_TRICKS + 1))
    draw_into(row, np.ones((BIG_JOKER + 1, 3)), ways, _RANDOMS.copy(), deals)
    return deals


@helper
def _mean_worth(row: Array, card: int, deals: Array, worths: Array) -> float:
    """The card's worth to the mover over the deals, with every seat playing its best for its own side."""
    seat, layouts = row[TURN], np.empty(3 * len(deals), np.int64)
    for at in range(len(layouts)):
        layouts[at] = deals[at // 3, (seat + 1 + at % 3) & 3]
    winner, spade_lead = (row[WINNER] - seat) & 3, rules_of(row).spade_lead
    start = Opening(row[HAND + seat], row[PLAYS] & 3, row[LED], winner, row[WINNING], row[BROKEN] != 0, spade_lead)
    total = 0
    for taken in best_play_kernel(start, card, layouts, np.arange(_WAYS_TO_SHARE), 0, worths):
        total += worths[4 * taken]
    return total / len(deals)


@helper
def _worths(row: Array) -> Array:
    """In points, for each way to share the tricks left, and then for each seat from the mover."""
    worths, finished = np.zeros(4 * _WAYS_TO_SHARE, np.int64), np.empty(ROW_SIZE, np.int64)
    sheets, left = np.empty((MOST_SIDES, 4), np.int64), count(row[HAND + row[TURN]])
    for taken in range(_WAYS_TO_SHARE):
        if _share(taken, 0) + _share(taken, 1) + _share(taken, 2) + _share(taken, 3) != left:
            continue
        copy_into(finished, row, ROW_SIZE)
        for place in range(4):
            finished[WON + ((row[TURN] + place) & 3)] += _share(taken, place)
        leads, shares = np.zeros(MOST_SIDES, np.float32), np.zeros(MOST_SIDES, np.float32)
        game_over = score_row(finished, sheets, leads, shares)
        for place in range(4):
            side = side_of(row, row[TURN] + place)
            worths[4 * taken + place] = round(
                100 * leads[side] + game_over * _GAME * (shares[side] - 1 / row[SIDE_COUNT])
            )
    return worths


@helper
def _share(taken: int, place: int) -> int:
    return taken >> TRICK_BITS * place & (1 << TRICK_BITS) - 1

"""What the mimicking voices are taught: the moves that the rule bots made.

Each becomes a row of the player's or the bidder's lesson in which only the move made is marked.
"""

import numpy as np

from engine.bots.sharp.jit import Array, kernel
from engine.bots.sharp.options import equal_cards
from engine.bots.sharp.rows import PASSING, PHASE, PLAYING
from training.bidding import BIDS_VALUED, BidLesson
from training.cards import MOST_CARDS, CardLesson


def mimic_bids(rows: Array, moves: Array) -> BidLesson:
    at = rows[:, PHASE] < PASSING
    values, importance = np.zeros((2, at.sum(), BIDS_VALUED), np.float32)
    importance[:, 0] = 1
    return BidLesson(rows[at], np.tile(moves[at, None], BIDS_VALUED), values, importance)


def mimic_cards(rows: Array, options: Array, moves: Array) -> CardLesson:
    """A card that is not among the polite `options` is left out."""
    playing = rows[:, PHASE] == PLAYING
    rows, options, equals = rows[playing], options[playing, :MOST_CARDS], moves[playing]
    _widen_to_equals(rows, equals)
    made = (options >= 0) & (equals[:, None] >> options.clip(0) & 1 == 1)
    kept = made.any(axis=1)
    return CardLesson(rows[kept], made[kept], np.zeros(made[kept].shape, np.float32))


@kernel
def _widen_to_equals(rows: Array, cards: Array) -> None:
    for index in range(len(rows)):
        cards[index] = equal_cards(rows[index], cards[index])

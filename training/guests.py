"""The players that share the training tables with the network being trained.

Casual and Regular run in Python and are slow. The others are the network itself with a bad habit, and cost nothing.
"""

from typing import NamedTuple

import numpy as np

from engine.bots.sharp.jit import Array, borrowed, helper, kernel
from engine.bots.sharp.moves import WAIT
from engine.bots.sharp.rows import (
    BIDDING,
    CASUAL,
    LED,
    LOOSE,
    PHASE,
    PLAYING,
    PLAYS,
    REGULAR,
    SHARP,
    SOUND,
    TURN,
    WINNER,
    WINNING,
    same_side,
)
from engine.cards import SPADES, suit_of
from engine.legality import NIL, NO_CARD, beats

_BID_SLIPS = (-2, -1, -1, -1, 1, 1, 1, 2)
_GRAB_SCORE = 30  # 15 points, which outweighs a bag but not a Nil or a contract


class Guest(NamedTuple):
    share: float  # of the tables
    style: int
    level: str = ""  # the rule bot that makes its moves, if it is one
    bid_slips: float = 0  # the chance that it bids a trick or two off
    shuns_nil: bool = False
    card_noise: float = 0.6  # the temperature of its softmax
    grabs: bool = False  # whether it takes tricks that it does not need


GUESTS = {
    "none": Guest(0.5, SHARP),
    "older Sharp": Guest(0.02, SHARP),
    "Regular": Guest(0.09, REGULAR, level="regular"),
    "Casual": Guest(0.09, CASUAL, level="casual"),
    "loose bidder": Guest(0.07, SOUND, bid_slips=0.5, card_noise=2),
    "Nil-shy": Guest(0.07, SOUND, bid_slips=0.1, shuns_nil=True, card_noise=2),
    "trick grabber": Guest(0.09, LOOSE, bid_slips=0.2, shuns_nil=True, card_noise=2, grabs=True),
    "noisy": Guest(0.07, LOOSE, bid_slips=0.25, card_noise=8),
}
LEARNER, OLDER, NOISY = map(list(GUESTS).index, ("none", "older Sharp", "noisy"))
# Each trait as an array, by the guest's place in GUESTS.
SHARES, STYLES, LEVELS, _SLIPS, _SHUNS_NIL, _CARD_NOISE, _GRABS = map(np.array, zip(*GUESTS.values(), strict=True))


def with_habits(rows: Array, who: Array, options: Array, scores: Array, rng: np.random.Generator) -> Array:
    """The network's `scores` as each row's mover would have them. A card's score includes the mover's noise."""
    scores, bidding, playing = scores.copy(), rows[:, PHASE] == BIDDING, rows[:, PHASE] == PLAYING
    scores[bidding & _SHUNS_NIL[who] & (options[:, 0] == NIL), 0] -= 0.5
    at = np.flatnonzero(bidding & (rng.random(len(rows)) < _SLIPS[who]))
    best = options[at, scores[at].argmax(axis=1), None]
    off_target = abs(options[at] - np.maximum(best + rng.choice(_BID_SLIPS, best.shape), 1))
    scores[at] = np.where(options[at] == WAIT, -np.inf, np.where(best == NIL, scores[at], -off_target))
    _favour_grabbing(rows, np.flatnonzero(playing & _GRABS[who]), options, scores)
    scores[playing] += _CARD_NOISE[who[playing], None] * rng.gumbel(size=scores[playing].shape)
    return scores


@kernel
def _favour_grabbing(rows: Array, grabbers: Array, options: Array, scores: Array) -> None:
    rows = borrowed(rows)
    for index in grabbers:
        for place in range(options.shape[1]):
            if options[index, place] != WAIT:
                scores[index, place] += _GRAB_SCORE * _grabbiness(rows[index], options[index, place])


@helper
def _grabbiness(row: Array, card: int) -> float:
    """From 0 to 1: high leads, and cards that take the trick from an opponent, most of all the last card."""
    if row[LED] == NO_CARD:
        return 1.0 if suit_of(card) != SPADES and card % 13 >= 11 else 0.0
    if same_side(row, row[WINNER], row[TURN]) or not beats(card, row[WINNING]):
        return 0.0
    return 1.0 if row[PLAYS] & 3 == 3 else 0.6

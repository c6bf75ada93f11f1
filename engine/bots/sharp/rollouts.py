"""Plays sampled deals on with the networks in every seat, each in its own style and seeing only its own cards."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from engine.bots.sharp.exact import mend_cards
from engine.bots.sharp.inference import Networks
from engine.bots.sharp.jit import Array, borrowed, kernel
from engine.bots.sharp.moves import WAIT, make_moves
from engine.bots.sharp.rows import LOOSE, MAX_OPTIONS, PHASE, PLAYING, PLAYS, PLAYS_IN_HAND, STYLE, TURN

# Given some rows and their scores, adds noise to the scores of cards, so that a seat sometimes plays a lesser one.
Slips = Callable[[Array, Array], None]

_LOOSE_TEMPERATURE = 6


def after_each(moves: Sequence[int], deals: Array) -> Array:
    """By move, then deal: the row once that move is made."""
    rows = np.tile(deals, (len(moves), 1))
    make_moves(rows, np.repeat(moves, len(deals)))
    return rows


def slight_slips(rng: np.random.Generator) -> Slips:
    """Every seat draws its cards by their softmax."""

    def slips(rows: Array, scores: Array) -> None:
        scores += _gumbel(rng, len(rows)) * (rows[:, PHASE, None] == PLAYING)

    return slips


def loose_slips(rng: np.random.Generator, deal_count: int) -> Slips:
    """Only loose seats slip. For the rows of `after_each`: a deal has the same luck after every move."""
    return partial(_add_luck, _LOOSE_TEMPERATURE * _gumbel(rng, deal_count + PLAYS_IN_HAND), deal_count)


@kernel
def _add_luck(luck: Array, deal_count: int, rows: Array, scores: Array) -> None:
    """Each deal starts at its own line of `luck`, and moves on a line with each card."""
    luck, rows, scores = borrowed(luck), borrowed(rows), borrowed(scores)
    for index in range(len(rows)):
        row = rows[index]
        if row[PHASE] == PLAYING and row[STYLE + row[TURN]] == LOOSE:
            for place in range(MAX_OPTIONS):
                scores[index, place] += luck[index % deal_count + row[PLAYS], place]


def play_on(networks: Networks, rows: Array, until_plays: int, slips: Slips | None = None, exact: bool = False) -> int:
    """Advances rows in place, and returns the network evaluations spent.

    With `exact`, which is slower, the last tricks are checked as `exact.py` describes.
    """
    spent, each = 0, np.arange(len(rows))
    while (going := rows[:, PLAYS] < until_plays).any():
        options, scores, work = networks.preferences(rows)
        if slips:
            slips(rows, scores)
        moves = np.where(going, options[each, scores.argmax(axis=1)], WAIT)
        if exact:
            mend_cards(rows, moves)
        make_moves(rows, moves)
        spent += work
    return spent


def _gumbel(rng: np.random.Generator, row_count: int) -> Array:
    """Several times quicker than `rng.gumbel`, which has no 32-bit form."""
    noise: Array = -np.log(rng.standard_exponential((row_count, MAX_OPTIONS), np.float32) + np.float32(1e-30))
    return noise

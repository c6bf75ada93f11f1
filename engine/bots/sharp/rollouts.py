"""Plays sampled deals on with the network in every seat, each seeing only its own cards."""

from collections.abc import Sequence

import numpy as np

from engine.bots.sharp.exact import mend_cards
from engine.bots.sharp.inference import Networks
from engine.bots.sharp.jit import Array
from engine.bots.sharp.moves import WAIT, make_moves
from engine.bots.sharp.rows import PHASE, PLAYING, PLAYS


def after_each(moves: Sequence[int], deals: Array) -> Array:
    """By move, then deal: the row once that move is made."""
    rows = np.tile(deals, (len(moves), 1))
    make_moves(rows, np.repeat(moves, len(deals)))
    return rows


def play_on(
    networks: Networks, rows: Array, until_plays: int, rng: np.random.Generator | None = None, exact: bool = False
) -> int:
    """Advances rows in place, and returns the network evaluations spent.

    Each seat makes its best move, or with `rng` draws its cards by their softmax. With `exact`, which is slower,
    the last tricks are checked as `exact.py` describes.
    """
    spent, each = 0, np.arange(len(rows))
    while (going := rows[:, PLAYS] < until_plays).any():
        options, scores, work = networks.preferences(rows)
        if rng:
            scores += _gumbel(rng, scores.shape) * (rows[:, PHASE, None] == PLAYING)
        moves = np.where(going, options[each, scores.argmax(axis=1)], WAIT)
        if exact:
            mend_cards(rows, moves)
        make_moves(rows, moves)
        spent += work
    return spent


def _gumbel(rng: np.random.Generator, shape: tuple[int, ...]) -> Array:
    """Several times quicker than `rng.gumbel`, which has no 32-bit form."""
    noise: Array = -np.log(rng.standard_exponential(shape, np.float32) + np.float32(1e-30))
    return noise

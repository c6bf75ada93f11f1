"""Plays sampled deals on with the networks in every seat, each in its own style and seeing only its own cards."""

from collections.abc import Callable, Sequence

import numpy as np

from engine.bots.sharp.exact import mend_cards
from engine.bots.sharp.inference import Networks
from engine.bots.sharp.jit import Array
from engine.bots.sharp.moves import WAIT, make_moves
from engine.bots.sharp.rows import LOOSE, MAX_OPTIONS, PHASE, PLAYING, PLAYS, movers_styles

# Gives, for some rows, what to add to the scores of their cards, so that a seat sometimes plays a lesser one.
Slips = Callable[[Array], Array]

_LOOSE_TEMPERATURE = 6


def after_each(moves: Sequence[int], deals: Array) -> Array:
    """By move, then deal: the row once that move is made."""
    rows = np.tile(deals, (len(moves), 1))
    make_moves(rows, np.repeat(moves, len(deals)))
    return rows


def slight_slips(rng: np.random.Generator) -> Slips:
    """Every seat draws its cards by their softmax."""
    return lambda rows: _gumbel(rng, len(rows))


def loose_slips(rng: np.random.Generator, deal_count: int) -> Slips:
    """Only loose seats slip. For the rows of `after_each`: a deal has the same luck after every move."""

    def slips(rows: Array) -> Array:
        luck = np.tile(_LOOSE_TEMPERATURE * _gumbel(rng, deal_count), (len(rows) // deal_count, 1))
        luck[movers_styles(rows) != LOOSE] = 0
        return luck

    return slips


def play_on(networks: Networks, rows: Array, until_plays: int, slips: Slips | None = None, exact: bool = False) -> int:
    """Advances rows in place, and returns the network evaluations spent.

    With `exact`, which is slower, the last tricks are checked as `exact.py` describes.
    """
    spent, each = 0, np.arange(len(rows))
    while (going := rows[:, PLAYS] < until_plays).any():
        options, scores, work = networks.preferences(rows)
        if slips:
            scores += slips(rows) * (rows[:, PHASE, None] == PLAYING)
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

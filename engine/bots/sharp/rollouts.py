"""Plays sampled deals on with the network in every seat, each seeing only its own cards."""

import numpy as np

from engine.bots.sharp.inference import Networks
from engine.bots.sharp.jit import Array
from engine.bots.sharp.outlook import Stakes, settle, worth
from engine.bots.sharp.rows import STEP, STEPS_IN_HAND, forced_moves, make_moves
from engine.legality import NO_CARD


def play_on(networks: Networks, rows: Array, until_step: int) -> int:
    """Advances rows that stand at one step, in place. Returns the network evaluations spent."""
    work = 0
    for _ in range(rows[0, STEP], until_step):
        moves = forced_moves(rows)
        if len(choosing := np.flatnonzero(moves == NO_CARD)):
            options, scores = networks.preferences(rows[choosing])
            moves[choosing] = options[np.arange(len(choosing)), scores.argmax(axis=1)]
            work += len(choosing)
        make_moves(rows, moves)
    return work


def worth_of(networks: Networks, rows: Array, stakes: Stakes) -> Array:
    """To NS, in points: exact for finished hands, and the critic's estimate for others."""
    finished = rows[0, STEP] == STEPS_IN_HAND
    return 100 * (worth(settle(rows, networks.log_odds), stakes) if finished else networks.values(rows))

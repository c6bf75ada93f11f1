"""Measures one move against another, for the game review."""

import numpy as np

from engine.bots.sharp.inference import shipped_networks
from engine.bots.sharp.rows import equal_cards, history_rows, move_of
from engine.bots.sharp.search import Method, Search
from engine.state import Action, Play
from engine.view import SeatView

# Hands are played to the end, so that a cost rests on real scores and not on the critic's opinion.
_METHOD = Method(tricks_ahead=13)
_DEALS_PER_ROUND = 100
_MOST_ROUNDS = 4
_ERROR_SOUGHT = 1.5


def same_move(view: SeatView, one: Action, other: Action) -> bool:
    """True also for two cards that no live card separates."""
    if isinstance(one, Play) and isinstance(other, Play):
        return bool(equal_cards(history_rows(view.table)[-1], one.card) >> other.card & 1)
    return one == other


def cost_of(view: SeatView, action: Action, better: Action) -> tuple[float, float]:
    """The points that `action` gives up, and their standard error.

    The deals are fresh: those that picked `better` would flatter it.
    """
    search = Search(shipped_networks(), view, np.random.default_rng([view.hand, view.table.step]), _METHOD)
    for _ in range(_MOST_ROUNDS):
        gain, error = search.sample([move_of(action), move_of(better)], _DEALS_PER_ROUND)
        if error[1] <= _ERROR_SOUGHT:
            break
    return float(gain[1]), float(error[1])

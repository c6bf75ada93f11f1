"""Measures one move against another, for the game review."""

import numpy as np

from engine.bots.sharp.moves import history_rows
from engine.bots.sharp.options import equal_cards
from engine.bots.sharp.outcomes import Playouts
from engine.state import Action, Pass, Play, move_number
from engine.view import SeatView

_DEALS = 300


def same_move(view: SeatView, one: Action, other: Action) -> bool:
    """True also for two cards that no live card separates."""
    if isinstance(one, Pass | Play) and isinstance(other, Pass | Play):
        return bool(equal_cards(history_rows(view.table)[-1], one.card) >> other.card & 1)
    return one == other


def cost_of(view: SeatView, action: Action, better: Action) -> tuple[float, float]:
    """The points that `action` gives up, and their standard error.

    The deals are fresh: those that picked `better` would flatter it.
    """
    outcomes = Playouts(view, seed=-1).sample([move_number(action), move_number(better)], _DEALS)
    gains, shares = outcomes.worth[1] - outcomes.worth[0], outcomes.weights / outcomes.weights.sum()
    mean = gains @ shares
    return float(mean), float(np.sqrt((gains - mean) ** 2 @ shares**2))

"""Grades the moves of a finished hand against Sharp, on what each seat could see at the time."""

from collections.abc import Collection
from typing import NamedTuple

from engine import bots
from engine.bots.decision import Reason
from engine.bots.reasons import explain
from engine.reducer import apply
from engine.state import Action, State, new_hand
from engine.view import SeatView, movers_view

GRADES = ("best", "fine", "inaccuracy", "mistake", "blunder")
# The points that a move must cost, beyond doubt, to earn each grade.
_LEAST_COSTS = (("blunder", 25.0), ("mistake", 10.0), ("inaccuracy", 3.0))
_STANDARD_ERRORS_OF_DOUBT = 2


class GradedMove(NamedTuple):
    hand_number: int
    step: int  # the actions before this one
    seat: int
    action: Action
    best: Action
    cost: float
    cost_error: float
    grade: str
    reason: Reason  # for `best`


def review_hand(finished: State, seats: Collection[int]) -> list[GradedMove]:
    """Every bid and card of the given seats."""
    state = new_hand(finished.standing, finished.dealer, tuple(finished.dealt(seat) for seat in range(4)))
    graded = []
    for action in finished.actions():
        if state.turn in seats:
            graded.append(grade_move(movers_view(state), action))
        state = apply(state, action)
    return graded


def grade_move(view: SeatView, action: Action) -> GradedMove:
    # Imported on first use: Numba is slow to load.
    from engine.bots.sharp import comparison

    best, cost, error = bots.choose(view, "sharp"), 0.0, 0.0
    if comparison.same_move(view, action, best):
        best, grade = action, "best"
    else:
        cost, error = comparison.cost_of(view, action, best)
        grade = grade_for(cost, error)
        if cost <= 0:
            best, cost, grade = action, 0.0, "best"
    hand_number, step = view.table.standing.hand_number, view.table.step
    return GradedMove(
        hand_number, step, view.seat, action, best, round(cost, 1), round(error, 1), grade, explain(view, best)
    )


def grade_for(cost: float, error: float) -> str:
    certain_cost = cost - _STANDARD_ERRORS_OF_DOUBT * error
    return next((grade for grade, least in _LEAST_COSTS if certain_cost >= least), "fine")

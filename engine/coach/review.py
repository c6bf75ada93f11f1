"""Grades the moves of a finished hand against Sharp, on what each seat could see at the time."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from engine import bots
from engine.bots.decision import Reason
from engine.bots.reasons import explain
from engine.bots.reasons.facts import are_equal, live_cards
from engine.bots.shortlist import shortlist
from engine.bots.situation import Situation
from engine.coach.chances import ChanceAfterTrick, chance_after_trick
from engine.coach.comparison import compare
from engine.coach.grades import grade_for
from engine.coach.why import why_better
from engine.reducer import apply
from engine.state import Action, Pass, Play, State, move_number, new_hand
from engine.view import SeatView, movers_view


class GradedMove(NamedTuple):
    hand_number: int
    step: int  # the actions before this one
    seat: int
    action: Action
    best: Action
    cost: float  # in Sharp's blend of points and the chance of winning
    cost_error: float
    grade: str
    reason: Reason  # for `best`
    points_lost: float = 0.0  # on the score sheet
    win_probability_lost: float = 0.0
    why: Reason | None = None  # what `best` achieves that `action` does not


def review_hand(finished: State, seats: Collection[int], steps: Collection[int] | None = None) -> list[GradedMove]:
    """Every move of the given seats, or only those of them at the given steps."""
    return [
        grade_move(movers_view(state), action)
        for state, action in zip(_states_of(finished), finished.actions(), strict=False)
        if state.turn in seats and (steps is None or state.step in steps)
    ]


def chances_in(finished: State) -> list[ChanceAfterTrick]:
    return [chance_after_trick(state) for state in _states_of(finished) if state.plays and not state.trick.cards]


def _states_of(finished: State) -> Iterator[State]:
    state = new_hand(finished.standing, finished.dealer, tuple(finished.dealt(seat) for seat in range(4)))
    yield state
    for action in finished.actions():
        state = apply(state, action)
        yield state


def grade_move(view: SeatView, action: Action) -> GradedMove:
    decision = bots.decide(view, "sharp")
    reason = decision.reason if action == decision.action else explain(view, action)
    as_best = GradedMove(
        view.table.standing.hand_number, view.table.step, view.seat, action, action, 0, 0, "best", reason
    )
    if _amounts_to(view, action, decision.action):
        return as_best
    comparison = compare(view, decision.action, action)
    cost, error = round(comparison.cost, 1), round(comparison.cost_error, 1)
    if comparison.table_prefers_chosen:
        # Sharp chooses in haste, and this longer look favours the player. But a move that it rules out is not best.
        if shortlist(view, "sharp").moves >> move_number(action) & 1:
            return as_best
        cost, comparison = 0, comparison._replace(cost=0)
    graded = as_best._replace(
        best=decision.action,
        cost_error=error,
        grade=grade_for(cost, error),
        reason=decision.reason,
        why=why_better(view, comparison),
    )
    if cost <= 0:
        return graded
    return graded._replace(
        cost=cost,
        points_lost=round(comparison.points_lost, 1),
        win_probability_lost=round(max(comparison.win_probability_lost, 0), 4),
    )


def _amounts_to(view: SeatView, action: Action, best: Action) -> bool:
    """True also for an equal card, and for one that Sharp would pass next, since the order makes no difference."""
    if not (isinstance(action, Pass | Play) and isinstance(best, Pass | Play)):
        return action == best
    if action == best or (isinstance(best, Play) and are_equal(action.card, best.card, live_cards(Situation(view)))):
        return True
    if view.table.passes_left < 2:
        return False
    later = movers_view(apply(view.table, best))
    return _amounts_to(later, action, bots.choose(later, "sharp"))

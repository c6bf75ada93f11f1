"""Measures a move against a better one, by playing both out in the same deals."""

from typing import TYPE_CHECKING, Any, NamedTuple

from engine.coach.averages import Averages, averages_after, mean_and_error
from engine.coach.evaluation import merit, samples
from engine.coach.grades import is_in_doubt
from engine.state import Action, move_number
from engine.view import SeatView

if TYPE_CHECKING:
    from engine.bots.sharp.outcomes import Outcomes

# The replay viewer evaluates with these, so a comparison starts from the very figures that its table shows.
VIEWERS_SEED, VIEWERS_EFFORT = 0, 40
_MOST_FURTHER_SAMPLES = 5
_BY_DEAL_ALONE = ("weights", "overlaps", "hands")  # the other arrays of Outcomes are indexed by move first


class Comparison(NamedTuple):
    better: Action
    chosen: Action
    after_better: Averages
    after_chosen: Averages
    cost: float  # in Sharp's blend of points and the chance of winning
    cost_error: float
    table_prefers_chosen: bool = False  # whether the table of values ranks `chosen` above `better`

    @property
    def points_lost(self) -> float:
        return self.after_better.points - self.after_chosen.points

    @property
    def win_probability_lost(self) -> float:
        return self.after_better.win_probability - self.after_chosen.win_probability


def compare(view: SeatView, better: Action, chosen: Action) -> Comparison:
    """Adds deals while the grade is in doubt."""
    sampler = samples(view, [move_number(better), move_number(chosen)], VIEWERS_SEED, VIEWERS_EFFORT)
    outcomes = next(sampler)
    as_in_table = comparison_of(view, outcomes)
    if merit(as_in_table.after_chosen) > merit(as_in_table.after_better):
        return as_in_table._replace(table_prefers_chosen=True)
    for _ in range(_MOST_FURTHER_SAMPLES):
        if not is_in_doubt(*_cost(outcomes)):
            break
        outcomes = _pooled(outcomes, next(sampler))
    return comparison_of(view, outcomes)


def comparison_of(view: SeatView, outcomes: "Outcomes") -> Comparison:
    """`outcomes` has two moves, the better first."""
    better, chosen = map(view.table.action_for, outcomes.moves)
    cost, error = _cost(outcomes)
    return Comparison(better, chosen, averages_after(view, outcomes, 0), averages_after(view, outcomes, 1), cost, error)


def _cost(outcomes: "Outcomes") -> tuple[float, float]:
    return mean_and_error(outcomes, outcomes.worth[0] - outcomes.worth[1])


def _pooled(first: "Outcomes", second: "Outcomes") -> "Outcomes":
    import numpy as np

    joined: dict[str, Any] = {
        name: np.concatenate([getattr(first, name), getattr(second, name)], axis=0 if name in _BY_DEAL_ALONE else 1)
        for name in first._fields
        if name != "moves"
    }
    return first._replace(**joined)

"""How a hand is expected to end after a move: averages over deals that fit what the mover has seen."""

from math import sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.scoring import contract_points, side_contract
from engine.view import SeatView

if TYPE_CHECKING:
    from engine.bots.sharp.jit import Array
    from engine.bots.sharp.outcomes import Outcomes


class Averages(NamedTuple):
    points: float  # the total of the mover's side for this hand, less the mean of the other sides'
    points_error: float
    win_probability: float  # of the mover's side
    # Indexed by seat:
    tricks: tuple[float, ...]
    nil_made: tuple[float, ...]
    # Indexed by side:
    contract_made: tuple[float, ...]
    contract_points: tuple[float, ...]
    bags: tuple[float, ...]
    penalised: tuple[float, ...]  # the chance of paying the bag penalty


def averages_after(view: SeatView, outcomes: "Outcomes", index: int) -> Averages:
    """For the move at `index` in `outcomes.moves`."""
    sides, weights = view.table.sides, outcomes.weights

    def mean(values: Any) -> tuple[float, ...]:
        # Dividing last keeps a certainty at exactly 1.
        return tuple((weights @ values / weights.sum()).tolist())

    side, points_by_side = sides.of(view.seat), outcomes.points[index].T
    lead = points_by_side[side] - points_by_side[list(sides.rivals(side))].mean(axis=0)
    return Averages(
        *mean_and_error(outcomes, lead),
        win_probability=mean(outcomes.winning[index])[side],
        tricks=mean(outcomes.tricks[index]),
        nil_made=mean(outcomes.nil_made[index]),
        contract_made=mean(outcomes.contract_made[index]),
        contract_points=mean(_contract_lines(view, outcomes, index)),
        bags=mean(outcomes.bags[index]),
        penalised=mean(outcomes.bag_penalty[index] < 0),
    )


def mean_and_error(outcomes: "Outcomes", values: "Array") -> tuple[float, float]:
    """The mean of a value for each deal, and its standard error."""
    weights, deals = outcomes.weights, float(outcomes.weights.sum())
    mean = float(weights @ values) / deals
    squares = weights * outcomes.overlaps
    return mean, sqrt(float(squares @ (values - mean) ** 2) / max(deals**2 - float(squares.sum()), deals))


def _contract_lines(view: SeatView, outcomes: "Outcomes", index: int) -> list[list[int]]:
    rules = view.table.standing.rules.codes
    return [
        [contract_points(side_contract(side, bids, rules), made, rules) for side, made in enumerate(made_by_side)]
        for bids, made_by_side in zip(
            outcomes.bids[index].tolist(), outcomes.contract_made[index].tolist(), strict=True
        )
    ]

"""Sharp's choice: the network's preference, revised by as much search as the effort allows."""

from typing import NamedTuple

import numpy as np

from engine.bots.sharp.inference import Networks, shipped_networks
from engine.bots.sharp.jit import Array
from engine.bots.sharp.rows import NIL_VALUE, history_rows
from engine.bots.sharp.search import Method, Search
from engine.position import build_state
from engine.scoring import Standing
from engine.view import SeatView, movers_view

_WORK_PER_EFFORT = 1300  # network evaluations
_DEALS_PER_EFFORT = 5
_MOST_ROUNDS = 8
_MOVES_SEARCHED = 5
_STANDARD_ERRORS_OF_HOPE = 1.5


class Plan(NamedTuple):
    """How the network's scores translate to points, how far off they tend to be, and what to search."""

    points_per_score: float
    error: float
    reach: float = 0  # only moves less than this far behind, in points, are searched
    method: Method = Method()
    extrapolate_nil: bool = False


# Search wins nothing here: see `benchmarks.search`.
_BIDS = Plan(points_per_score=100, error=4)
_EARLY_CARDS = Plan(points_per_score=0.6, error=2.5)
_EARLY_TRICKS = 4
# Later the right card turns on exact holdings, which the network judges poorly.
_LATE_CARDS = Plan(points_per_score=0.35, error=10, reach=6)
# Training seldom met a Nil worth less than the first of these, and the bidder overrates one.
_FAMILIAR_NIL_VALUES = (50, 100)
_BIDS_WITH_CHEAP_NIL = _BIDS._replace(extrapolate_nil=True)


def version() -> str:
    return shipped_networks().version


def plan_for(view: SeatView) -> Plan:
    table, rules = view.table, view.table.standing.rules
    if table.bidding:
        return _BIDS_WITH_CHEAP_NIL if rules.nil_allowed and rules.nil_value < _FAMILIAR_NIL_VALUES[0] else _BIDS
    return _EARLY_CARDS if len(table.plays) < 4 * _EARLY_TRICKS else _LATE_CARDS


def rank(view: SeatView, seed: int, effort: int, plan: Plan | None = None) -> list[tuple[int, float]]:
    """The distinct moves, best first, each with its value in points relative to the best."""
    networks, plan = shipped_networks(), plan or plan_for(view)
    options, scores = (_extrapolated if plan.extrapolate_nil else _scored)(networks, history_rows(view.table)[-1])
    order = np.argsort(-scores, kind="stable")[: (options >= 0).sum()]
    moves, values = options[order], plan.points_per_score * (scores[order] - scores.max()).astype(np.float64)
    searched = min(int((values > -plan.reach).sum()), _MOVES_SEARCHED)
    if effort and searched > 1:
        rng = np.random.default_rng([seed % (1 << 64), view.hand, view.table.step])
        search = Search(networks, view, rng, plan.method)
        values[:searched] = _revised(search, moves[:searched], values[:searched], plan.error, effort)
    values = np.round(values - values.max(), 1) + 0.0  # adding zero turns -0.0 into 0.0
    return [(int(moves[index]), float(values[index])) for index in np.argsort(-values, kind="stable")]


def _scored(networks: Networks, row: Array) -> tuple[Array, Array]:
    options, scores = networks.preferences(row[None])
    return options[0], scores[0]


def _extrapolated(networks: Networks, row: Array) -> tuple[Array, Array]:
    """A bid's points are linear in what Nil is worth, so two familiar values give its score at any other."""
    rows = np.tile(row, (2, 1))
    rows[:, NIL_VALUE] = low, high = _FAMILIAR_NIL_VALUES
    (options, _), scores = networks.preferences(rows)
    at_low, at_high = scores[:, options >= 0]
    return options[options >= 0], at_low + (at_high - at_low) * (row[NIL_VALUE] - low) / (high - low)


def _revised(search: Search, moves: Array, prior: Array, prior_error: float, effort: int) -> Array:
    """Samples in rounds, dropping the moves that fall clearly behind, until one is left or the work is spent."""
    values, running = prior.copy(), np.arange(len(moves))
    for _ in range(_MOST_ROUNDS):
        gain, error = search.sample(moves[running].tolist(), effort * _DEALS_PER_EFFORT)
        belief = prior_error**2 / (prior_error**2 + error**2)
        values[running] = belief * gain + (1 - belief) * prior[running]
        doubt = np.sqrt(belief) * error
        doubt[0] = doubt[1:][values[running[1:]].argmax()]
        contending = values[running] + _STANDARD_ERRORS_OF_HOPE * doubt > values[running].max()
        if contending.sum() < 2 or search.work >= effort * _WORK_PER_EFFORT:
            break
        # The network's favourite stays in, as the move that the others are measured against.
        contending[0] = True
        running = running[contending]
    return values


def warm() -> None:
    """Compiles or loads every kernel, by searching a card of a made-up hand both part-way and to the end."""
    view = movers_view(build_state(Standing(), 0, {2: range(0, 52, 4)}, dict.fromkeys(range(4), 3), [1]))
    for tricks_ahead in (1, 13):
        Search(shipped_networks(), view, np.random.default_rng(0), Method(tricks_ahead=tricks_ahead)).sample([0, 4], 2)

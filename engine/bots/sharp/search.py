"""Revises the network's opinion of some moves, by playing each of them on in the same sampled deals."""

from typing import NamedTuple

import numpy as np

from engine.bots.sharp.deals import Belief
from engine.bots.sharp.inference import Networks
from engine.bots.sharp.jit import Array
from engine.bots.sharp.network import LAST_JUDGED_PLAYS
from engine.bots.sharp.outlook import deciding_worth, settle, stakes_of, worth
from engine.bots.sharp.plans import WORK_PER_EFFORT, Plan
from engine.bots.sharp.rollouts import after_each, loose_slips, play_on
from engine.bots.sharp.rows import PLAYS_IN_HAND
from engine.view import SeatView

_FIRST_DEALS_PER_EFFORT = 3.2
_LEAST_DEALS = 4
_MOST_ROUNDS = 6
# Evidence this far from the network's opinion shows that it is wrong by more than its usual error.
_STANDARD_ERRORS_OF_SURPRISE = 2.5
# A move stays in the search while this many standard errors would put it usefully ahead of the best so far.
_STANDARD_ERRORS_TO_CATCH_UP = 1.5
_LEAST_USEFUL_GAIN = 1.2  # points
_QUICK_DEALS_PER_EFFORT = 1.6
_PROMISING_GAIN = 3.0  # points, beyond one standard error
# Points that a deal not yet drawn may swing. It keeps the error above 0 when a few deals all agree.
_UNSEEN_SWING = 15.0


class Sample(NamedTuple):
    weights: Array  # by deal
    overlaps: Array
    worths: Array  # by move, then deal, in points

    def gains_over(self, place: int) -> tuple[Array, Array]:
        """Each move's mean gain over the one in that place, and its standard error."""
        gains, shares = self.worths - self.worths[place], self.weights / self.weights.sum()
        means, squared_shares = gains @ shares, shares * self.overlaps / self.weights.sum()
        effective_size = 1 / squared_shares.sum()  # how many equally weighted draws the sample is worth
        variances = (gains - means[:, None]) ** 2 @ squared_shares / max(1 - 1 / effective_size, 0.5)
        return means, np.sqrt(variances + (_UNSEEN_SWING / effective_size) ** 2)


class Search:
    def __init__(self, networks: Networks, view: SeatView, seed: int, plan: Plan) -> None:
        self._networks, self._plan, self._work = networks, plan, 0
        self._belief = Belief(networks, view, seed, plan.weighing)
        self._side = view.table.standing.rules.sides.of(view.seat)
        horizon = (len(view.table.plays) // 4 + plan.tricks_ahead) * 4
        self._horizon = horizon if horizon <= LAST_JUDGED_PLAYS else PLAYS_IN_HAND
        if self._horizon == PLAYS_IN_HAND:
            self._stakes = stakes_of(self._belief.history[:1], networks.log_odds)

    @property
    def work(self) -> int:
        return self._work + self._belief.work

    def sample(self, moves: Array, deal_count: int) -> Sample:
        """Plays each move on in the same fresh deals."""
        deals, weights, overlaps = self._belief.draw(deal_count)
        rows = after_each(moves.tolist(), deals)
        slips = loose_slips(self._belief.rng, len(deals)) if self._plan.weighing.reads_styles else None
        self._work += play_on(self._networks, rows, self._horizon, slips) + len(rows)
        if self._horizon < PLAYS_IN_HAND:
            by_side = self._networks.values(rows)
        else:
            by_side = (deciding_worth if self._plan.deciding else worth)(
                settle(rows, self._networks.log_odds), self._stakes
            )
        return Sample(weights, overlaps, 100 * by_side[:, self._side].reshape(len(moves), -1))

    def promising(self, moves: Array, effort: int) -> Array:
        """Which moves a few deals put well ahead of the first."""
        means, errors = self.sample(moves, max(round(effort * _QUICK_DEALS_PER_EFFORT), _LEAST_DEALS)).gains_over(0)
        ahead: Array = means - errors > _PROMISING_GAIN
        return ahead

    def revise(self, moves: Array, prior: Array, effort: int) -> Array:
        """Each move's gain over the first, the network's choice, starting from the `prior` gains.

        Samples in rounds, dropping the moves that fall clearly behind, until one is left or the work is spent.
        """
        values, running = prior.copy(), np.arange(len(moves))
        seen = Sample(np.empty(0), np.empty(0), np.empty((len(moves), 0)))
        deal_count = max(round(effort * _FIRST_DEALS_PER_EFFORT), _LEAST_DEALS)
        for _ in range(_MOST_ROUNDS):
            work_before = self.work
            seen = Sample(*map(np.hstack, zip(seen, self.sample(moves[running], deal_count), strict=True)))
            values[running], contending = _judged(prior[running], self._plan.error, seen)
            if contending.sum() < 2:
                break
            # The network's choice stays in, as the move that the others are measured against.
            contending[0] = True
            work_per_deal = (self.work - work_before) / deal_count * (1 + contending.sum()) / (1 + len(running))
            work_left = effort * WORK_PER_EFFORT * self._plan.work_share - self.work
            deal_count = int(min(seen.weights.sum(), work_left / work_per_deal))
            if deal_count < max(effort, _LEAST_DEALS):
                break
            running, seen = running[contending], seen._replace(worths=seen.worths[contending])
        return values


def _judged(prior: Array, prior_error: float, sample: Sample) -> tuple[Array, Array]:
    """Each move's expected gain, and whether more deals could yet show it to be the best."""
    means, errors = sample.gains_over(0)
    spreads = prior_error**2 + np.maximum((means - prior) ** 2 - _STANDARD_ERRORS_OF_SURPRISE**2 * errors**2, 0)
    trust = spreads / (spreads + errors**2)
    values = prior + trust * (means - prior)
    leader = values.argmax()
    trust[0] = trust[leader]
    uncertainty = np.sqrt(trust) * sample.gains_over(int(leader))[1]
    contending = values + _STANDARD_ERRORS_TO_CATCH_UP * uncertainty > values[leader] + _LEAST_USEFUL_GAIN
    # A move that the deals favour stays in, however little the network thinks of it.
    contending |= means - errors > means[leader]
    contending[leader] = True
    return values, contending

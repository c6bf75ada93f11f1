"""How hands end when they are played out: real points and chances, for analysis."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.bots.sharp import outlook
from engine.bots.sharp.deals import Belief, Deals, Weighing
from engine.bots.sharp.inference import Networks, shipped_networks
from engine.bots.sharp.jit import Array
from engine.bots.sharp.moves import history_rows, standing_row
from engine.bots.sharp.plans import WORK_PER_EFFORT
from engine.bots.sharp.rollouts import after_each, play_on, slight_slips
from engine.bots.sharp.rows import BID, HAND, PLAYS_IN_HAND, SIDE_COUNT, WON, movers_sides
from engine.legality import NIL
from engine.scoring import Standing
from engine.state import State
from engine.view import SeatView


class Outcomes(NamedTuple):
    """`weights`, `overlaps` and `hands` are by deal. The other arrays are by move, then deal, then side or seat."""

    moves: tuple[int, ...]
    weights: Array  # they sum to the number of deals asked for
    overlaps: Array  # the weight divided by the times that the deal was drawn
    hands: Array  # the cards held before the move
    points: Array  # the score sheet's total
    bids: Array
    tricks: Array
    contract_made: Array  # true where the side has no contract
    nil_made: Array  # false where the seat bid no Nil
    bags: Array  # new in this hand
    bag_penalty: Array
    game_over: Array
    winning: Array  # each side's chance of the game after the hand
    worth: Array  # what Sharp plays for, to the mover's side, in points


class Playouts:
    """Plays moves out in deals that fit a seat's view. With `varied`, seats sometimes play a lesser card."""

    def __init__(self, view: SeatView, seed: int, varied: bool = False) -> None:
        self._networks = shipped_networks(view.table.standing.rules)
        self._belief = Belief(self._networks, view, seed, Weighing(reads_styles=False))
        self._varied, self._work = varied, 0

    @property
    def work(self) -> int:
        """The network evaluations spent so far."""
        return self._work + self._belief.work

    def sample(self, moves: Sequence[int], deal_count: int) -> Outcomes:
        """Any legal moves, in the same fresh deals."""
        deals = self._belief.draw(deal_count)
        rows, slips = after_each(moves, deals.rows), slight_slips(self._belief.rng) if self._varied else None
        self._work += play_on(self._networks, rows, PLAYS_IN_HAND, slips, exact=True) + len(rows)
        return _outcomes(self._networks, tuple(moves), deals, rows)


def play_out(state: State, count: int, seed: int) -> Outcomes:
    """Varied playouts of a state whose four hands are known, shaped as for one move."""
    deals = Deals(np.tile(history_rows(state)[-1], (count, 1)), np.ones(count), np.ones(count))
    rows, networks = deals.rows.copy(), shipped_networks(state.standing.rules)
    slips = slight_slips(np.random.default_rng([seed % (1 << 64), state.step]))
    play_on(networks, rows, PLAYS_IN_HAND, slips, exact=True)
    return _outcomes(networks, (), deals, rows)


def chance_of_winning(standing: Standing, dealer: int) -> tuple[float, ...]:
    """By side, before the hand that `dealer` deals."""
    (chances,) = outlook.chance_of(standing_row(standing, dealer)[None], shipped_networks(standing.rules).log_odds)
    return tuple(chances[: len(standing.scores)].tolist())


def work_for(effort: int) -> int:
    """The most network evaluations that Sharp spends on a choice."""
    return effort * WORK_PER_EFFORT


def _outcomes(networks: Networks, moves: tuple[int, ...], deals: Deals, finished: Array) -> Outcomes:
    log_odds, side_count, own = networks.log_odds, finished[0, SIDE_COUNT], movers_sides(deals.rows)[0]
    settled = outlook.settle(finished, log_odds)
    bids, tricks, sheets = finished[:, BID : BID + 4], finished[:, WON : WON + 4], settled.sheets[:, :side_count]
    columns = (
        sheets[..., outlook.TOTAL],
        bids,
        tricks,
        sheets[..., outlook.MADE] != 0,
        (bids == NIL) & (tricks == 0),
        sheets[..., outlook.NEW_BAGS],
        sheets[..., outlook.BAG_PENALTY],
        settled.game_over,
        settled.chance[:, :side_count],
        100 * outlook.worth(settled, outlook.stakes_of(deals.rows[:1], log_odds))[:, own],
    )
    by_move = (column.reshape(-1, len(deals.rows), *column.shape[1:]) for column in columns)
    return Outcomes(moves, deals.weights, deals.overlaps, deals.rows[:, HAND : HAND + 4], *by_move)

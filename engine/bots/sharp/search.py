"""Compares moves by playing each of them on in the same sampled deals."""

from typing import NamedTuple

import numpy as np

from engine.bots.sharp.inference import Networks, softmax
from engine.bots.sharp.jit import Array
from engine.bots.sharp.likelihood import log_likelihoods
from engine.bots.sharp.outlook import stakes_of
from engine.bots.sharp.rollouts import play_on, worth_of
from engine.bots.sharp.rows import BIDS_IN_HAND, STEPS_IN_HAND, history_rows, make_moves, movers
from engine.bots.sharp.sampling import draw_deals
from engine.view import SeatView


class Method(NamedTuple):
    guess_weight: float = 1.0  # trust in the network's guess at who holds each card; 0 deals evenly
    evidence_weight: float = 0.45  # how far deals are reweighted by the others' bids and cards; 0 not at all
    cards_weighed: int = 12  # how many of the others' latest cards count as evidence
    draws_per_deal: float = 1.5
    tricks_ahead: int = 3  # played before the critic takes over; 13 plays every hand out


class MoveValue(NamedTuple):
    """For each move, its gain in points over the first, and the standard error of that."""

    gain: Array
    error: Array


class Search:
    """Samples for one decision. It is built from a seat's view, so the real deal is out of its reach."""

    def __init__(self, networks: Networks, view: SeatView, rng: np.random.Generator, method: Method) -> None:
        self.work = 0
        self._networks, self._rng, self._method = networks, rng, method
        self._history = history_rows(view.table)
        self._sign = 1 - 2 * (view.seat % 2)
        self._odds = softmax(method.guess_weight * networks.holder_logits(self._history[-1])) + 0.01
        self._stakes = stakes_of(self._history[:1], networks.log_odds)

        others = np.flatnonzero(movers(self._history[:-1]) != view.seat)
        latest_cards = others[others >= BIDS_IN_HAND][::-1][: method.cards_weighed]
        self._evidence = np.concatenate([others[others < BIDS_IN_HAND], latest_cards])
        horizon = (view.table.step // 4 + method.tricks_ahead) * 4
        # The last three tricks are cheap to play out, and an exact score beats the critic's guess.
        self._horizon = STEPS_IN_HAND if horizon >= STEPS_IN_HAND - 12 else horizon
        self._weights: list[Array] = []
        self._outcomes: dict[int, list[Array]] = {}

    def sample(self, moves: list[int], deal_count: int) -> MoveValue:
        """Adds deals, and estimates from all so far. `moves` may only shrink from call to call."""
        deals, weights = self._weighted_deals(deal_count)
        rows = np.tile(deals, (len(moves), 1))
        make_moves(rows, np.repeat(moves, len(deals)))
        self.work += play_on(self._networks, rows, self._horizon) + len(rows)
        outcomes = self._sign * worth_of(self._networks, rows, self._stakes).reshape(len(moves), -1)
        self._weights.append(weights)
        for move, outcome in zip(moves, outcomes, strict=True):
            self._outcomes.setdefault(move, []).append(outcome)

        shares = np.concatenate(self._weights) / sum(map(np.sum, self._weights))
        gains = np.array([np.concatenate(self._outcomes[move]) for move in moves])
        gains -= gains[0]
        mean = gains @ shares
        return MoveValue(mean, np.sqrt((gains - mean[:, None]) ** 2 @ shares**2))

    def _weighted_deals(self, count: int) -> tuple[Array, Array]:
        """Distinct deals, with weights that sum to `count`."""
        method = self._method
        weigh = method.evidence_weight > 0 and len(self._evidence) > 0
        draws = round(count * method.draws_per_deal) if weigh else count
        deals = draw_deals(self._history[-1], self._odds, self._rng.random((draws, 39)))
        # Late in a hand few deals are left, and most draws repeat one.
        _, first, copies = np.unique(deals[:, :4] @ _HAND_MIXERS, return_index=True, return_counts=True)
        deals = deals[first]
        if not weigh:
            return deals, copies
        likelihoods, work = log_likelihoods(self._networks, self._history, deals, self._evidence)
        self.work += work
        shares = softmax(method.evidence_weight * likelihoods + np.log(copies))
        picks = np.diff(np.floor(np.cumsum(shares) * count + self._rng.random()), prepend=0)
        return deals[picks > 0], picks[picks > 0]


# Odd multipliers that fold four hands into one number, wrapping at 64 bits.
_HAND_MIXERS = np.random.default_rng(0).integers(1 << 62, size=4) | 1

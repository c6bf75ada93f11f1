"""What a seat believes about the cards that it cannot see, as weighted deals."""

from typing import NamedTuple

import numpy as np

from engine.bots.sharp.inference import Networks, softmax
from engine.bots.sharp.jit import Array
from engine.bots.sharp.likelihood import log_likelihoods, telling_steps
from engine.bots.sharp.moves import history_rows, moves_of
from engine.bots.sharp.rows import HAND
from engine.bots.sharp.sampling import draw_deals
from engine.view import SeatView

# Odd multipliers that fold four hands into one number, wrapping at 64 bits.
_HAND_MIXERS = np.random.default_rng(0).integers(1 << 62, size=4) | 1


class Weighing(NamedTuple):
    guess_weight: float = 1.0  # trust in the network's guess at who holds each card; 0 deals evenly
    evidence_weight: float = 1.0  # how far deals are reweighted by the others' moves; 0 not at all
    cards_weighed: int = 9  # how many of the others' latest cards count as evidence
    draws_per_deal: float = 1.5


class Belief:
    """It is built from a seat's view, so the real deal is out of its reach."""

    def __init__(self, networks: Networks, view: SeatView, seed: int, weighing: Weighing) -> None:
        self.work = 0
        self.rng = np.random.default_rng([seed % (1 << 64), view.hand, view.table.step])
        self.history, self._moves = history_rows(view.table), moves_of(view.table)
        self._networks, self._weighing = networks, weighing
        self._odds = softmax(weighing.guess_weight * networks.holder_logits(self.history[-1])) + 0.01
        self._steps = telling_steps(self.history, self._moves, weighing.cards_weighed)

    def draw(self, count: int) -> tuple[Array, Array]:
        """The rows of distinct deals, and whole weights that sum to `count`."""
        weighing = self._weighing
        weigh = weighing.evidence_weight > 0 and len(self._steps) > 0
        draws = round(count * weighing.draws_per_deal) if weigh else count
        hands = draw_deals(self.history[-1], self._odds, draws, self.rng)
        # Late in a hand few deals are left, and most draws repeat one.
        _, first, weights = np.unique((hands ^ hands >> 28) @ _HAND_MIXERS, return_index=True, return_counts=True)
        hands = hands[first]
        if weigh:
            likelihoods, work = log_likelihoods(self._networks, self.history, self._moves, hands, self._steps)
            self.work += work
            shares = softmax(weighing.evidence_weight * likelihoods + np.log(weights))
            weights = np.diff(np.floor(np.cumsum(shares) * count + self.rng.random()), prepend=0)
            hands, weights = hands[weights > 0], weights[weights > 0]
        rows = np.tile(self.history[-1], (len(hands), 1))
        rows[:, HAND : HAND + 4] = hands
        return rows, weights

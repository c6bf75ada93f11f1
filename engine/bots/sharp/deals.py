"""What a seat believes about the cards that it cannot see, as weighted deals."""

from typing import NamedTuple

import numpy as np

from engine.bots.sharp.inference import Networks, softmax
from engine.bots.sharp.jit import Array
from engine.bots.sharp.likelihood import log_likelihoods, telling_steps
from engine.bots.sharp.moves import history_rows, moves_of
from engine.bots.sharp.rows import HAND
from engine.bots.sharp.sampling import draw_deals
from engine.cards import seat_after
from engine.legality import NO_CARD
from engine.view import SeatView

# Odd multipliers that fold four hands into one number, wrapping at 64 bits.
_HAND_MIXERS = np.random.default_rng(0).integers(1 << 62, size=4) | 1
# The network's guesses and the likelihoods both learn from the others' moves. So that those do not count twice, this
# share of the guesses is divided out when a deal is weighed.
_DOUBLE_COUNTED = 0.67
# The order in which the other seats are weighed, counted from the mover's left. The seat across comes first: a partner
# is the likeliest to play as Sharp does, and so rules out the most deals.
_WEIGHING_ORDER = (1, 0, 2)


class Weighing(NamedTuple):
    guess_weight: float = 1.0  # trust in the network's guess at who holds each card; 0 deals evenly
    evidence_weight: float = 0.7  # how far deals are reweighted by the others' moves; 0 not at all
    draws_per_deal: float = 3.0


class Deals(NamedTuple):
    """Each array has an entry for each distinct deal."""

    rows: Array
    weights: Array  # whole numbers
    overlaps: Array  # the weight divided by the times drawn; errors need it, as a heavy draw is still only one draw


class Belief:
    """Draws deals of the unseen cards. It is built from a seat's view, so it cannot know the real deal."""

    def __init__(self, networks: Networks, view: SeatView, seed: int, weighing: Weighing) -> None:
        self.work = 0
        self.rng = np.random.default_rng([seed % (1 << 64), view.hand, view.table.step])
        self.history, self._moves = history_rows(view.table), moves_of(view.table)
        self._networks, self._weighing, self._seat = networks, weighing, view.seat
        self._odds = softmax(weighing.guess_weight * networks.holder_logits(self.history[-1])) + 0.01
        # After an unseen pass only the guesses know what the bids meant.
        self._double_counted = 0 if NO_CARD in self._moves else _DOUBLE_COUNTED
        self._steps = {
            place: steps
            for place in (_WEIGHING_ORDER if weighing.evidence_weight else ())
            if len(steps := telling_steps(self.history, self._moves, seat_after(view.seat, 1 + place)))
        }

    def draw(self, count: int) -> Deals:
        """Deals whose weights sum to `count`.

        Weighs one seat's moves at a time, and drops unlikely deals after each, so that little is spent on them.
        """
        drawn, *kept = np.geomspace(count, count * self._weighing.draws_per_deal, len(self._steps) + 1)[::-1].round()
        hands = draw_deals(self.history[-1], self._odds, int(drawn), self.rng)
        # Late in a hand few deals are left, and most draws repeat one.
        _, first, draws = np.unique((hands ^ hands >> 28) @ _HAND_MIXERS, return_index=True, return_counts=True)
        hands, weights = hands[first], draws
        for place, total in zip(self._steps, kept, strict=True):
            shares = weights * self._support(place, hands)
            weights = np.diff(np.floor(np.cumsum(shares * total / shares.sum()) + self.rng.random()), prepend=0)
            hands, weights, draws = (each[weights > 0] for each in (hands, weights, draws))
        rows = np.tile(self.history[-1], (len(hands), 1))
        rows[:, HAND : HAND + 4] = hands
        return Deals(rows, weights, weights / draws)

    def _support(self, place: int, deals: Array) -> Array:
        """How much one other seat's moves favour each deal."""
        hands, which = np.unique(deals[:, seat_after(self._seat, 1 + place)], return_inverse=True)
        likelihoods, work = log_likelihoods(self._networks, self.history, self._moves, hands, self._steps[place])
        self.work += work
        held = np.unpackbits(hands.view(np.uint8).reshape(-1, 8), axis=1, count=len(self._odds), bitorder="little")
        guessed = held @ np.log(self._odds[:, place])
        support: Array = softmax(self._weighing.evidence_weight * (likelihoods - self._double_counted * guessed))[which]
        return support

"""What a seat believes about the cards that it cannot see, as weighted deals."""

from typing import NamedTuple

import numpy as np

from engine.bots.sharp.inference import Networks, softmax
from engine.bots.sharp.jit import Array
from engine.bots.sharp.likelihood import STYLES, likelihoods, telling_steps
from engine.bots.sharp.moves import history_rows, moves_of
from engine.bots.sharp.rows import HAND, STYLE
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
    reads_styles: bool = True  # whether a seat plays on in the style that its moves show, or as Sharp does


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
        hands, weights, by_style = hands[first], draws, np.ones((len(first), 3, len(STYLES)))
        for place, total in zip(self._steps, kept, strict=True):
            support, by_style[:, place] = self._support(place, hands)
            shares = weights * support
            weights = np.diff(np.floor(np.cumsum(shares * total / shares.sum()) + self.rng.random()), prepend=0)
            hands, weights, draws, by_style = (each[weights > 0] for each in (hands, weights, draws, by_style))
        rows = np.tile(self.history[-1], (len(hands), 1))
        rows[:, HAND : HAND + 4] = hands
        deals = Deals(rows, weights, weights / draws)
        return self._with_styles(deals, by_style) if self._weighing.reads_styles else deals

    def _with_styles(self, deals: Deals, by_style: Array) -> Deals:
        """Draws the other seats' styles for each unit of a deal's weight, and splits the deal where they differ."""
        parents = np.repeat(np.arange(len(deals.rows)), deals.weights.astype(int))
        bounds = by_style.cumsum(axis=2)[parents]
        places = (bounds < self.rng.random((len(parents), 3, 1)) * bounds[..., -1:]).sum(axis=2)
        kinds = np.ravel_multi_index((parents, *places.T), (len(deals.rows), *[len(STYLES)] * 3))
        _, first, weights = np.unique(kinds, return_index=True, return_counts=True)
        rows = deals.rows[parents[first]]
        rows[:, [STYLE + seat_after(self._seat, 1 + place) for place in range(3)]] = np.take(STYLES, places[first])
        return Deals(rows, weights, deals.overlaps[parents[first]])

    def _support(self, place: int, deals: Array) -> tuple[Array, Array]:
        """How much one other seat's moves favour each deal, and their likelihood by deal and style."""
        hands, which = np.unique(deals[:, seat_after(self._seat, 1 + place)], return_inverse=True)
        by_style, work = likelihoods(self._networks, self.history, self._moves, hands, self._steps[place])
        self.work += work
        held = np.unpackbits(hands.view(np.uint8).reshape(-1, 8), axis=1, count=len(self._odds), bitorder="little")
        guessed = held @ np.log(self._odds[:, place])
        evidence = np.log(by_style.mean(axis=1)) - self._double_counted * guessed
        return softmax(self._weighing.evidence_weight * evidence)[which], by_style[which]

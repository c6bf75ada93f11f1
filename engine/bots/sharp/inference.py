"""Runs the shipped networks with NumPy, in batches of float32."""

import hashlib
import io
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from engine.bots.sharp import network
from engine.bots.sharp.encoding import open_inputs, seat_inputs
from engine.bots.sharp.holders import logits_by_card
from engine.bots.sharp.jit import Array
from engine.bots.sharp.rows import BIDS_IN_HAND, MAX_OPTIONS, STEP, movers

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
_BATCH = 256  # larger batches spill out of the processor's cache


class Networks:
    """`network.Layers` over one weights file. It keeps no other state, so threads may share it."""

    def __init__(self, npz: bytes) -> None:
        self.version = hashlib.sha256(npz).hexdigest()[:12]
        with np.load(io.BytesIO(npz), allow_pickle=False) as saved:
            self._layers = {
                name: (
                    saved[f"{name}.weight"].T.astype(np.float32, order="C"),
                    saved[f"{name}.bias"].astype(np.float32),
                )
                for name in network.LAYERS
            }

    def dense(self, name: str, inputs: Array) -> Array:
        weight, bias = self._layers[name]
        outputs: Array = inputs @ weight
        outputs += bias
        return outputs

    def relu(self, values: Array) -> Array:
        return np.maximum(values, 0, out=values)

    def join(self, parts: Sequence[Array]) -> Array:
        return np.concatenate(parts, axis=1)

    def take(self, values: Array, indices: Array) -> Array:
        return values.take(indices, axis=0)

    def preferences(self, rows: Array) -> tuple[Array, Array]:
        """Each row's distinct moves, and a score for each: a card's logit or a bid's value, or -inf for no move.

        The rows are all in the bidding or all in the play.
        """
        moves, scores = _in_batches(self._preferences, rows)
        return moves, scores

    def _preferences(self, rows: Array) -> tuple[Array, Array]:
        inputs = seat_inputs(rows)
        if rows[0, STEP] < BIDS_IN_HAND:
            return inputs.moves, np.where(inputs.moves >= 0, network.bid_values(self, inputs), -np.inf)
        scores = np.full((len(rows), MAX_OPTIONS), -np.inf, np.float32)
        scores.ravel()[inputs.card_place] = network.card_logits(self, inputs, *network.trunk(self, "player", inputs))
        return inputs.moves, scores

    def values(self, rows: Array) -> Array:
        """The critic's worth of each row to NS."""
        (for_mover,) = _in_batches(lambda some: (network.critic_outputs(self, open_inputs(some))[:, 0],), rows)
        for_ns: Array = for_mover * (1 - 2 * (movers(rows) & 1))
        return for_ns

    def holder_logits(self, row: Array) -> Array:
        """Who holds each unseen card, by card and seat clockwise from the mover's left."""
        codes = network.trunk(self, "player", seat_inputs(row[None]))
        return logits_by_card(row, network.holder_logits(self, *codes))

    def log_odds(self, sides: Array) -> Array:
        log_odds: Array = network.winning_log_odds(self, sides)
        return log_odds


def _in_batches(run: Callable[[Array], tuple[Array, ...]], rows: Array) -> tuple[Array, ...]:
    if len(rows) <= _BATCH:
        return run(rows)
    results = [run(rows[start : start + _BATCH]) for start in range(0, len(rows), _BATCH)]
    return tuple(np.concatenate(column) for column in zip(*results, strict=True))


def softmax(scores: Array) -> Array:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Array = weights / weights.sum(axis=-1, keepdims=True)
    return shares


@cache
def shipped_networks() -> Networks:
    # Requests and jobs are what run in parallel; a thread pool under each would only fight them.
    threadpool_limits(1, user_api="blas")
    return Networks(WEIGHTS_FILE.read_bytes())

"""One set of weights, and the questions that its networks answer."""

import threading
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from engine.bots.sharp import forward
from engine.bots.sharp.dense import pack
from engine.bots.sharp.first_layer import CODES, CONTEXT, new_workspace
from engine.bots.sharp.holders import sort_by_card
from engine.bots.sharp.jit import Array
from engine.bots.sharp.network import LAYERS, VOICES
from engine.bots.sharp.outlook import winning_log_odds
from engine.bots.sharp.rows import MAX_OPTIONS, MOST_SIDES
from engine.cards import PRINTED_NAMES
from engine.rules import DEFAULT_RULES, Rules

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
CUTTHROAT_WEIGHTS_FILE = WEIGHTS_FILE.with_name("cutthroat-weights.npz")


class Preferences(NamedTuple):
    moves: Array  # each row's distinct moves from the lowest, and then WAIT
    scores: Array  # a card's logit, a bid's worth in hundreds of points or a pass's in points; -inf for no move
    work: int  # the networks' evaluations


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.space = new_workspace()


class Networks:
    """Threads may share it."""

    def __init__(self, saved: Mapping[str, Array]) -> None:
        self._packed, self._thread = pack(saved), _PerThread()
        # These run in NumPy: the guesses are made once a choice, and the outlook is too fine for 16 bits.
        self._layers = {
            name: (saved[f"{name}.weight"].T.astype(np.float32, order="C"), saved[f"{name}.bias"].astype(np.float32))
            for name in LAYERS
            if name.startswith(("player.holder", "outlook."))
        }

    @classmethod
    def load(cls, path: Path) -> "Networks":
        with np.load(path, allow_pickle=False) as saved:
            return cls(saved)

    def preferences(self, rows: Array, options: int = 0) -> Preferences:
        """In the voice of each mover's style: among the mask `options`, or by default among its polite moves."""
        moves, scores, work = self._score(rows, options, 1)
        return Preferences(moves, scores[:, 0], work)

    def preferences_by_voice(self, rows: Array) -> Preferences:
        """The scores are by row, voice and move."""
        return self._score(rows, 0, VOICES)

    def _score(self, rows: Array, options: int, voices: int) -> Preferences:
        moves = np.empty((len(rows), MAX_OPTIONS), np.int64)
        scores = np.empty((len(rows), voices, MAX_OPTIONS), np.float32)
        recent = np.full(2 << len(rows).bit_length(), -1, np.int32)
        work = forward.score_moves(self._packed, rows, options, self._thread.space, recent, moves, scores)
        return Preferences(moves, scores, work)

    def values(self, rows: Array) -> Array:
        """The critic's worth of each row to each side, in hundreds of points."""
        values = np.zeros((len(rows), MOST_SIDES), np.float32)
        forward.judge(self._packed, rows, self._thread.space, values)
        return values

    def holder_logits(self, row: Array) -> Array:
        """Who holds each unseen card, by card and seat clockwise from the mover's left."""
        scratch, by_card = self._thread.space.scratch, np.zeros((len(PRINTED_NAMES), 3))
        forward.run_player_trunk(self._packed, row, self._thread.space)
        hidden = self._dense("player.holder1", scratch[CODES : CODES + 4])
        hidden += self._dense("player.holder_context", scratch[CONTEXT])
        sort_by_card(row, self._dense("player.holder_out", hidden.clip(0)).reshape(4, 13, 3), by_card)
        return by_card

    def log_odds(self, sides: Array) -> Array:
        log_odds: Array = winning_log_odds(self._dense, sides)
        return log_odds

    def _dense(self, name: str, inputs: Array) -> Array:
        weight, bias = self._layers[name]
        outputs: Array = inputs[..., : len(weight)] @ weight
        outputs += bias
        return outputs


def softmax(scores: Array) -> Array:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Array = weights / weights.sum(axis=-1, keepdims=True)
    return shares


def shipped_networks(rules: Rules = DEFAULT_RULES) -> Networks:
    """Cutthroat has weights of its own, for the same networks."""
    return _loaded(WEIGHTS_FILE if rules.partners else CUTTHROAT_WEIGHTS_FILE)


@cache
def _loaded(path: Path) -> Networks:
    # Requests and jobs are what run in parallel; a thread pool under each would only fight them.
    threadpool_limits(1, user_api="blas")
    return Networks.load(path)

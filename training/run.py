"""A training run: its state, one round of it, and its checkpoints."""

import time
from concurrent.futures import Executor
from pathlib import Path

import numpy as np
import torch

from engine.bots.sharp.inference import Networks
from engine.bots.sharp.jit import Array
from engine.bots.sharp.rows import BID, BLIND, WON
from engine.legality import NIL
from training.learning import PARTS, Learner
from training.model import frozen, initial_weights, saved_weights
from training.schedule import TABLES, Stage, cools_down, schedule_at
from training.selfplay import Lessons, joined, play_round
from training.tables import Tables

_ROUNDS_BETWEEN_SNAPSHOTS = 250
_SNAPSHOTS_KEPT = 8
# Playing takes three times as long as studying, so the tables are split into groups that play side by side.
_GROUPS = 2
_SAVED_AS_THEY_ARE = ("rounds", "cpu_seconds", "cooling", "_new", "_groups", "_snapshots", "_lessons")


class Run:
    """Each round plays new hands while the networks study the round before.

    Every task has a random stream of its own, so the result does not depend on the threads.
    """

    def __init__(self, stage: Stage, start: Path | None = None) -> None:
        """From random weights, or as a further stage from the weights file `start`."""
        self.stage = stage
        self.rounds, self.cpu_seconds, self.cooling = 0, 0.0, False
        self.weights = saved_weights(start) if start else initial_weights(stage.seed)
        # Inputs and outputs that the networks have gained since `start` was trained are far behind the rest.
        self._new = {name: value == 0 for name, value in self.weights.items() if start and (value == 0).any()}
        self._precision = torch.bfloat16 if stage.bfloat16 else torch.float32
        self._learners = [Learner(part, self.weights, self._precision) for part in PARTS]
        rng = np.random.default_rng(stage.seed)
        self._groups = [Tables(TABLES // _GROUPS, rng, stage.cutthroat) for _ in range(_GROUPS)]
        self._snapshots: list[dict[str, Array]] = []
        self._lessons: Lessons | None = None

    @property
    def hands(self) -> int:
        return self.rounds * TABLES

    def play_and_learn(self, total_hands: int, threads: Executor) -> dict[str, float]:
        """One round. Returns figures to watch."""
        started = time.process_time()
        schedule = schedule_at(self.hands, total_hands, self.stage)
        self.cooling = cools_down(self.hands, total_hands)
        round_rng = np.random.default_rng([self.stage.seed, self.rounds])
        current = frozen(self.weights)
        if self.rounds % _ROUNDS_BETWEEN_SNAPSHOTS == 0:
            self._snapshots = [*self._snapshots, current][-_SNAPSHOTS_KEPT if self.rounds > 500 else -1 :]
        networks = Networks(current), Networks(self._snapshots[round_rng.integers(len(self._snapshots))])

        playing = [
            threads.submit(play_round, tables, *networks, schedule, rng)
            for tables, rng in zip(self._groups, round_rng.spawn(_GROUPS), strict=True)
        ]
        studying = {
            part: threads.submit(learner.study, getattr(self._lessons, part), schedule, self._new, rng)
            for part, learner, rng in zip(PARTS, self._learners, round_rng.spawn(len(PARTS)), strict=True)
            if self._lessons
        }
        figures = {f"{part}_loss": task.result() for part, task in studying.items()}
        lessons, rows = zip(*(task.result() for task in playing), strict=True)
        self._lessons, finished = Lessons(*map(joined, zip(*lessons, strict=True))), np.concatenate(rows)
        self.rounds += 1
        self.cpu_seconds += time.process_time() - started

        bids, tricks = finished[:, BID : BID + 4], finished[:, WON : WON + 4]
        nils = bids == NIL
        return figures | {
            "table_bid": float(bids.clip(0).sum(axis=1).mean()),
            "nil_rate": float(nils.mean()),
            "nils_made": float((nils & (tricks == 0)).sum() / max(nils.sum(), 1)),
            "blind_nil_rate": float((finished[:, BLIND] != 0).mean()),
            "card_choices_studied": len(self._lessons.player.rows) / TABLES,
            "cards_tried": float(self._lessons.player.tried.sum() / TABLES),
        }

    def save(self, path: Path) -> None:
        checkpoint = {name: getattr(self, name) for name in ("stage", "weights", *_SAVED_AS_THEY_ARE)}
        checkpoint["optimisers"] = [optimiser.state_dict() for optimiser in self._optimisers()]
        unfinished = path.with_suffix(".partial")
        torch.save(checkpoint, unfinished)
        unfinished.replace(path)

    @classmethod
    def load(cls, path: Path, *, bfloat16: bool) -> "Run":
        """A checkpoint is a pickle: open only your own. The precision may change, for a move to another processor."""
        checkpoint = torch.load(path, weights_only=False)
        run = cls(checkpoint["stage"]._replace(bfloat16=bfloat16))
        for name in _SAVED_AS_THEY_ARE:
            setattr(run, name, checkpoint[name])
        for name, value in run.weights.items():
            value.data.copy_(checkpoint["weights"][name])
        for optimiser, state in zip(run._optimisers(), checkpoint["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        return run

    def _optimisers(self) -> list[torch.optim.Optimizer]:
        return [optimiser for learner in self._learners for optimiser in learner.optimisers]

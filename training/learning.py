"""Each network's loss, and the optimiser that follows it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor, from_numpy

from engine.bots.sharp.jit import Array
from engine.bots.sharp.outlook import winning_log_odds
from engine.bots.sharp.rows import movers_voices
from training import network
from training.bidding import BidLesson
from training.cards import POINTS_PER_CARD_SCORE, CardLesson
from training.inputs import true_holders
from training.model import Model, Weights
from training.muon import Muon
from training.schedule import Schedule
from training.selfplay import CriticLesson, OutlookLesson

_CARD_LOSS_SCALE = 60.0
_HOLDER_WEIGHT = 0.3
# Small, so that the mimics take little of the layers that they share with Sharp's own voice.
_CARD_MIMIC_WEIGHT, _BID_MIMIC_WEIGHT = 0.6, 0.02


def _mimic_loss(rows: Array, scores: Tensor, made: Tensor) -> Tensor:
    """How surprised the mimics are by the moves `made`, which are places in `scores`. Sharp's own rows add nothing."""
    surprise = torch.nn.functional.cross_entropy(scores, made, reduction="none")
    return (surprise * from_numpy(movers_voices(rows) > 0)).mean()


def _player_loss(model: Model, lesson: CardLesson) -> Tensor:
    """Only differences between cards matter, so a row's mean error is ignored. It also guesses the hidden cards."""
    scores, (suits, context) = model.play(lesson.rows)
    tried = from_numpy(lesson.tried).float()
    errors = (POINTS_PER_CARD_SCORE * scores - from_numpy(lesson.worths)) * tried
    mean_error = errors.sum(dim=1, keepdim=True) / tried.sum(dim=1, keepdim=True)
    misjudgement = (tried * (errors - mean_error) ** 2).sum(dim=1).mean()

    # Softmax is slow along a short last axis, and half of the rows teach enough.
    some = len(lesson.rows) // 2
    some_suits = suits.view(4, len(context), -1)[:, :some].flatten(0, 1)
    guesses = network.holder_logits(model, some_suits, context[:some]).movedim(3, 0).contiguous()
    holders = from_numpy(true_holders(lesson.rows[:some])).movedim(3, 0)
    surprise = -(guesses.log_softmax(dim=0) * holders).sum() / holders.sum()
    mimicry = _mimic_loss(lesson.rows, scores, tried.argmax(dim=1))
    return _HOLDER_WEIGHT * surprise + misjudgement / _CARD_LOSS_SCALE + _CARD_MIMIC_WEIGHT * mimicry


def _bidder_loss(model: Model, lesson: BidLesson) -> Tensor:
    """Only differences between bids matter, so a row's mean error is ignored."""
    scores, bids, importance = model.bid(lesson.rows), from_numpy(lesson.bids), from_numpy(lesson.importance)
    errors = scores.gather(1, bids) - from_numpy(lesson.values)
    mean_error = (errors * importance).sum(dim=1, keepdim=True) / importance.sum(dim=1, keepdim=True)
    mimicry = _mimic_loss(lesson.rows, scores, bids[:, 0])
    return (importance * (errors - mean_error) ** 2).mean() + _BID_MIMIC_WEIGHT * mimicry


def _critic_loss(model: Model, lesson: CriticLesson) -> Tensor:
    squared = (model.judge(lesson.rows) - from_numpy(lesson.targets)) ** 2
    return (squared * from_numpy(lesson.importance)).sum(dim=1).mean()


def _outlook_loss(model: Model, lesson: OutlookLesson) -> Tensor:
    log_odds = winning_log_odds(model.dense, from_numpy(lesson.sides).transpose(0, 1))
    return torch.nn.functional.cross_entropy(log_odds.T, from_numpy(lesson.chance[:, : len(log_odds)]))


# Each network's loss, and its shares of the batch size and the learning rate.
_COURSES: dict[str, tuple[Callable[[Model, Any], Tensor], float, float]] = {
    "player": (_player_loss, 1.0, 1.0),
    "bidder": (_bidder_loss, 0.25, 1.5),
    "critic": (_critic_loss, 0.75, 1.5),
    "outlook": (_outlook_loss, 0.5, 2.0),
}
PARTS = tuple(_COURSES)
_SLICE = 1024  # rows that go through at once; more would spill out of the processor's cache


class Learner:
    """Trains one network: Muon for its hidden layers, and Adam for its outputs and biases."""

    def __init__(self, part: str, weights: Weights, precision: torch.dtype) -> None:
        self._loss, self._batch_share, self._pace = _COURSES[part]
        self._precision = precision
        self._weights = {name: value.requires_grad_() for name, value in weights.items() if name.startswith(part)}
        hidden = [name for name in self._weights if name.endswith(".weight") and "_out" not in name]
        others = [value for name, value in self._weights.items() if name not in hidden]
        self.optimisers: list[torch.optim.Optimizer] = [torch.optim.Adam(others, betas=(0.9, 0.99), fused=True)]
        if hidden:
            self.optimisers.append(Muon([self._weights[name] for name in hidden], precision))

    def study(self, lesson: Any, schedule: Schedule, new: Weights, rng: np.random.Generator) -> float:
        """One pass over the lesson. Returns the mean loss. `new` has masks of the weights that are catching up."""
        order = rng.permutation(len(lesson[0]))
        slices = np.array_split(order[: len(order) // _SLICE * _SLICE or None], max(len(order) // _SLICE, 1))
        batches = round(len(order) / (self._batch_share * schedule.batch_size))
        if isinstance(lesson, BidLesson):
            batches //= 1 + schedule.extra_biddings
        losses = []
        for batch in np.array_split(np.stack(slices), min(max(batches, 1), len(slices))):
            for indices in batch:
                sample = type(lesson)(*(column[indices] for column in lesson))
                loss = self._loss(Model(self._weights, self._precision), sample)
                (loss / len(batch)).backward()
                losses.append(loss.item())
            self._step(schedule, new)
        return float(np.mean(losses))

    def _step(self, schedule: Schedule, new: Weights) -> None:
        torch.nn.utils.clip_grad_norm_(self._weights.values(), 1.0)
        before = {name: value.detach().clone() for name, value in self._weights.items() if name in new}
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = self._pace * schedule.learning_rate
            optimiser.step()
            optimiser.zero_grad()
        for name, old in before.items():
            value = self._weights[name].data
            value += (schedule.new_weight_boost - 1) * new[name] * (value - old)

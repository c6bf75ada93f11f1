"""Sharp's networks in PyTorch."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor

from engine.bots.sharp.jit import Array
from engine.bots.sharp.network import BID_WIDTH, LAYERS
from engine.bots.sharp.rows import movers_voices
from engine.legality import BLIND_NIL, LOOK
from training import network
from training.inputs import CARD_PLACES, OpenInputs, SeatInputs, open_inputs, seat_inputs

Weights = dict[str, Tensor]
_Inputs = TypeVar("_Inputs", SeatInputs, OpenInputs)

_PAD_TO = 64
_NO_SUCH_CARD = -100.0  # a score that a softmax ignores, and that can still be multiplied by zero


def initial_weights(seed: int) -> Weights:
    generator = torch.Generator().manual_seed(seed)
    weights = {}
    for name, (inputs, outputs) in LAYERS.items():
        gain = 0.05 if name.endswith("_out") else 1.0
        weights[f"{name}.weight"] = torch.randn(outputs, inputs, generator=generator) * gain / inputs**0.5
        weights[f"{name}.bias"] = torch.zeros(outputs)
    # Starting near a bid of three saves learning that thirteen is rash.
    weights["bidder.bid_out.bias"] = -0.2 * (torch.arange(BID_WIDTH) - 3.0).abs()
    weights["bidder.bid_out.bias"][[BLIND_NIL, LOOK]] = torch.tensor([-0.2, 0.0])
    return weights


def saved_weights(path: Path) -> Weights:
    """Those of a weights file. Inputs and outputs that the networks have gained since start at zero weight."""
    weights = initial_weights(0)
    with np.load(path, allow_pickle=False) as saved:
        for name, (inputs, _) in LAYERS.items():
            weight, bias = (saved[f"{name}.{kind}"].astype(np.float32) for kind in ("weight", "bias"))
            # New inputs come last, but for the table's, which three suit codes follow.
            codes = 3 * LAYERS[name.replace("trunk1", "suit")][1] if name.endswith("trunk1") else 0
            weight = np.insert(weight, [weight.shape[1] - codes] * (inputs - weight.shape[1]), 0, axis=1)
            weights[f"{name}.weight"].zero_()[: len(weight)] = torch.from_numpy(weight)
            weights[f"{name}.bias"][: len(bias)] = torch.from_numpy(bias)
    return weights


def in_precision(weights: Weights, precision: torch.dtype) -> Weights:
    """Leaves the outputs and the whole outlook as they are, since those turn on differences too fine for 16 bits."""
    return {
        name: value if name.startswith("outlook.") or "_out." in name else value.to(precision)
        for name, value in weights.items()
    }


class Model:
    """`network.Layers` over the given weights, computing in `precision`. Gradients flow back to them."""

    def __init__(self, weights: Weights, precision: torch.dtype) -> None:
        self._precision, self._weights = precision, in_precision(weights, precision)

    def dense(self, name: str, inputs: Tensor) -> Tensor:
        weight = self._weights[f"{name}.weight"]
        return torch.nn.functional.linear(inputs.to(weight.dtype), weight, self._weights[f"{name}.bias"])

    def relu(self, values: Tensor) -> Tensor:
        return values.relu_()

    def join(self, parts: Sequence[Tensor]) -> Tensor:
        return torch.cat(list(parts), dim=1)

    def take(self, values: Tensor, indices: Tensor) -> Tensor:
        return values.index_select(0, indices)

    def _tensors(self, inputs: _Inputs) -> _Inputs:
        tensors = map(torch.from_numpy, inputs)
        return type(inputs)(*(part.to(self._precision) if part.is_floating_point() else part for part in tensors))

    def play(self, rows: Array) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        """The score of each row's distinct cards from the lowest, in its mover's voice, and the trunk's codes."""
        inputs = self._tensors(seat_inputs(rows, _PAD_TO))
        codes = network.trunk(self, "player", inputs)
        logits = network.card_logits(self, inputs, *codes)
        logits = logits.gather(1, _voices(rows)[inputs.card_row, None])[:, 0]
        grid = logits.new_full((len(inputs.table) * CARD_PLACES,), _NO_SUCH_CARD)
        grid = grid.index_copy(0, inputs.card_place, logits)
        return grid.view(-1, CARD_PLACES)[: len(rows), :-1], codes

    def bid(self, rows: Array) -> Tensor:
        """Each bid's score in the mover's voice, by move number."""
        scores = network.bid_values(self, self._tensors(seat_inputs(rows, _PAD_TO)))
        return scores[torch.arange(len(rows)), _voices(rows)]

    def judge(self, rows: Array) -> Tensor:
        return network.critic_outputs(self, self._tensors(open_inputs(rows, _PAD_TO)))[: len(rows)]


def _voices(rows: Array) -> Tensor:
    return torch.from_numpy(movers_voices(rows))


def frozen(weights: Weights) -> dict[str, Array]:
    return {name: value.detach().numpy().copy() for name, value in weights.items()}

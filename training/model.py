"""Sharp's networks in PyTorch."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor

from engine.bots.sharp import network
from engine.bots.sharp.encoding import OpenInputs, SeatInputs, open_inputs, seat_inputs
from engine.bots.sharp.jit import Array
from engine.bots.sharp.rows import MAX_OPTIONS

Weights = dict[str, Tensor]
_Inputs = TypeVar("_Inputs", SeatInputs, OpenInputs)

IMPOSSIBLE = -1e4
_PAD_TO = 64


def initial_weights(seed: int) -> Weights:
    generator = torch.Generator().manual_seed(seed)
    weights = {}
    for name, (inputs, outputs) in network.LAYERS.items():
        gain = 0.05 if name.endswith("_out") else 1.0
        weights[f"{name}.weight"] = torch.randn(outputs, inputs, generator=generator) * gain / inputs**0.5
        weights[f"{name}.bias"] = torch.zeros(outputs)
    # Starting near a bid of three saves learning that thirteen is rash.
    weights["bidder.bid_out.bias"] = -0.2 * (torch.arange(MAX_OPTIONS) - 3.0).abs()
    return weights


class Model:
    """`network.Layers` over the given weights, computing in `precision`. Gradients flow back to them."""

    def __init__(self, weights: Weights, precision: torch.dtype) -> None:
        self._precision = precision
        # The outlook's differences are too fine for 16 bits.
        self._weights = {
            name: value if name.startswith("outlook.") else value.to(precision) for name, value in weights.items()
        }

    def dense(self, name: str, inputs: Tensor) -> Tensor:
        return torch.nn.functional.linear(inputs, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])

    def relu(self, values: Tensor) -> Tensor:
        return values.relu_()

    def join(self, parts: Sequence[Tensor]) -> Tensor:
        return torch.cat(list(parts), dim=1)

    def take(self, values: Tensor, indices: Tensor) -> Tensor:
        return values.index_select(0, indices)

    def _tensors(self, inputs: _Inputs) -> _Inputs:
        tensors = map(torch.from_numpy, inputs)
        return type(inputs)(*(part.to(self._precision) if part.is_floating_point() else part for part in tensors))

    def play(self, rows: Array) -> tuple[Tensor, Array, tuple[Tensor, Tensor]]:
        """The log-probability of each row's card options, those cards, and the trunk's codes."""
        inputs = self._tensors(seat_inputs(rows, _PAD_TO))
        codes = network.trunk(self, "player", inputs)
        logits = network.card_logits(self, inputs, *codes).float()
        grid = logits.new_full((inputs.moves.numel(),), IMPOSSIBLE).index_copy(0, inputs.card_place, logits)
        options = grid.view(-1, MAX_OPTIONS)[: len(rows), :-1]
        return options.log_softmax(dim=1), inputs.moves[: len(rows)].numpy(), codes

    def bid(self, rows: Array) -> tuple[Tensor, Array]:
        """Each bid's value, and whether it may be made."""
        inputs = self._tensors(seat_inputs(rows, _PAD_TO))
        return network.bid_values(self, inputs)[: len(rows)].float(), inputs.moves[: len(rows)].numpy() >= 0

    def judge(self, rows: Array) -> Tensor:
        return network.critic_outputs(self, self._tensors(open_inputs(rows, _PAD_TO)))[: len(rows)].float()

    def log_odds(self, sides: Array) -> Array:
        return np.asarray(network.winning_log_odds(self, torch.from_numpy(sides)))


def frozen(weights: Weights) -> Weights:
    return {name: value.detach().clone() for name, value in weights.items()}

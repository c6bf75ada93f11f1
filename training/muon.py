"""The Muon optimiser (Keller Jordan and others, 2024), in a precision of the caller's choice.

PyTorch's own always computes in bfloat16. On a processor without it, that would take most of a run's time.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

_MOMENTUM = 0.9
_WEIGHT_DECAY = 0.02
_NEWTON_SCHULZ_STEPS = 4
_NEWTON_SCHULZ_TERMS = (3.4445, -4.7750, 2.0315)
_ADAM_STEP_SIZE = 0.2  # the root mean square of a typical Adam step, so that both can share a learning rate


class Muon(torch.optim.Optimizer):  # type: ignore[misc]
    def __init__(self, matrices: Sequence[Tensor], precision: torch.dtype) -> None:
        super().__init__(matrices, {"lr": 0.0})
        self._precision = precision

    def step(self) -> None:
        (group,) = self.param_groups
        for matrix in group["params"]:
            velocity = self.state[matrix].setdefault("velocity", torch.zeros_like(matrix))
            velocity.lerp_(matrix.grad, 1 - _MOMENTUM)
            direction = _orthogonalised(matrix.grad.lerp(velocity, _MOMENTUM).to(self._precision))
            matrix.data.mul_(1 - group["lr"] * _WEIGHT_DECAY)
            matrix.data.sub_(direction, alpha=group["lr"] * _ADAM_STEP_SIZE * max(matrix.shape) ** 0.5)


def _orthogonalised(matrix: Tensor) -> Tensor:
    """The matrix with every singular value brought close to 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    linear, cubic, quintic = _NEWTON_SCHULZ_TERMS
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(_NEWTON_SCHULZ_STEPS):
        square = matrix @ matrix.T
        higher_terms = torch.addmm(square, square, square, beta=cubic, alpha=quintic)
        matrix = torch.addmm(matrix, higher_terms, matrix, beta=linear)
    return matrix

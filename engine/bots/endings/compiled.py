"""The same search in machine code, which three tricks need. Only Sharp imports this, as Numba is slow to load."""

from array import array
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload_method

from engine.bots.endings import minimax
from engine.bots.sharp.jit import highest, kernel, one_process_at_a_time


@overload_method(types.Integer, "bit_length")
def _bit_length(mask: Any) -> Callable[[Any], int]:
    """Numba lacks this method of int."""

    def bit_length(mask: Any) -> int:
        return highest(mask) + 1

    return bit_length


best_play_kernel: Callable[..., list[int]] = kernel(minimax.best_play)


def best_play(
    start: minimax.Opening,
    card: int,
    layouts: Sequence[int],
    values: Sequence[int],
    helpers: int,
    wishes: Sequence[int],
) -> list[int]:
    return best_play_kernel(start, card, np.asarray(layouts), np.asarray(values), helpers, np.asarray(wishes))


def warm() -> None:
    nothing = array("q")
    with one_process_at_a_time():
        best_play(minimax.Opening(0, 0, 0, 0, 0, False, 0), 0, nothing, nothing, 0, nothing)

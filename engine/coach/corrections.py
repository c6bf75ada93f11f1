"""Turns a share of playouts into a probability.

Playouts use Sharp's network without its search, which makes more contracts than the network does.
A share of a few dozen deals is also more extreme than the truth. `benchmarks.calibration` measures what is left.
"""

from math import exp, log
from typing import NamedTuple

# With fewer tricks than this to play, the search has less and less to add.
_FULL_FROM_TRICKS = 4


class Correction(NamedTuple):
    """A straight line in log odds."""

    slope: float
    shift: float

    def applied(self, share: float, tricks_left: int) -> float:
        """What happened in every deal, or in none, stays certain."""
        if share in (0, 1):
            return share
        log_odds = log(share / (1 - share))
        change = (self.slope - 1) * log_odds + self.shift
        return 1 / (1 + exp(-log_odds - change * min(tricks_left / _FULL_FROM_TRICKS, 1)))


CONTRACT = Correction(slope=0.91, shift=0.22)
NIL_BID = Correction(slope=0.7, shift=0.04)

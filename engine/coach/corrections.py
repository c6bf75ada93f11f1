"""Turns the share of playouts in which a Nil is made into a probability.

The real bots search, and so make more Nils than the playouts do, and a share of a few dozen deals is more extreme than
the truth. Contracts need no such correction. `benchmarks.calibration` measures both.
"""

from math import exp, log

# A straight line in log odds.
_SLOPE, _SHIFT = 0.78, 0.3
# With fewer tricks than this to play, the search has less and less to add.
_FULL_FROM_TRICKS = 4


def nil_chance(share: float, tricks_left: int) -> float:
    """What happened in every deal, or in none, stays certain."""
    if share in (0, 1):
        return share
    log_odds = log(share / (1 - share))
    change = (_SLOPE - 1) * log_odds + _SHIFT
    return 1 / (1 + exp(-log_odds - change * min(tricks_left / _FULL_FROM_TRICKS, 1)))

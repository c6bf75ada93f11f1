"""The estimates that differ between a partnership and a seat that plays alone."""

from typing import NamedTuple

from engine.rules import Rules


class Tuning(NamedTuple):
    points_a_hand: float  # what a side scores in an average hand
    bags_a_hand: float
    safe_lead: float  # makes a side an 88% favourite over one rival with one hand to go
    bidding_spread: float  # the standard deviation of a side's tricks, as judged during the bidding
    optimism: float  # a side that needs tricks plays harder for them, and takes this many more than its cards suggest
    playing_spread: float  # the same deviation during play, divided by the square root of the tricks left
    overstated: float  # how far a side's cards overstate the tricks that it takes after the current one


_PARTNERSHIP = Tuning(55, 1.5, 120, bidding_spread=1.6, optimism=0.34, playing_spread=0.47, overstated=0.64)
_ALONE = Tuning(27, 0.75, 60, bidding_spread=1.2, optimism=0.17, playing_spread=0.38, overstated=0.4)


def tuning_for(rules: Rules) -> Tuning:
    return _PARTNERSHIP if rules.partners else _ALONE

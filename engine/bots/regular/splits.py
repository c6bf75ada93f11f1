"""The likely ways in which tricks fall to the sides."""

from functools import lru_cache
from math import exp, sqrt

NIL_CLAIM = 0.02  # a Nil bidder's claim on the tricks is next to nothing
# A rival's tricks vary less than if each fell at random, since it plays for its bid.
_SPREAD_OF_A_SHARE = 0.75
_LEAST_SPREAD = 0.25
_NEGLIGIBLE = 0.02

# A "tally" holds each side's number of tricks in four bits of one integer, so that tallies add up as integers do.
TALLY_BITS, TALLY_MASK = 4, 0b1111
Splits = list[tuple[int, float]]  # tallies, each with its chance
Claims = tuple[tuple[int, float], ...]  # sides, each with its weight when tricks are shared out


def tally(side: int, tricks: int) -> int:
    return tricks << TALLY_BITS * side


def likelihoods(mean: float, spread: float, most: int) -> list[tuple[int, float]]:
    """The plausible numbers of tricks from 0 to `most`, each with its chance on a bell curve."""
    mean = min(max(mean, 0), most)
    counts = range(max(0, int(mean - 2.2 * spread)), min(most, int(mean + 2.2 * spread) + 1) + 1)
    weights = [exp(-0.5 * ((count - mean) / spread) ** 2) for count in counts]
    total = sum(weights)
    return [(count, weight / total) for count, weight in zip(counts, weights, strict=True)]


def splits(side: int, own_counts: list[tuple[int, float]], tricks: int, rivals: Claims) -> Splits:
    """How so many tricks may fall, given the chances of `side`. Its rivals share the rest, in proportion to claims."""
    one_trick = tally(side, 1)
    if len(rivals) == 1:
        their_trick = tally(rivals[0][0], 1)
        return [(own * one_trick + (tricks - own) * their_trick, chance) for own, chance in own_counts]
    return [
        (own * one_trick + shares, own_chance * chance)
        for own, own_chance in own_counts
        for shares, chance in _shared_out(tricks - own, rivals)
    ]


@lru_cache(maxsize=2048)
def _shared_out(tricks: int, claims: Claims) -> Splits:
    (side, claim), others = claims[0], claims[1:]
    share = claim / sum(each for _, each in claims)
    spread = max(_SPREAD_OF_A_SHARE * sqrt(tricks * share * (1 - share)), _LEAST_SPREAD)
    every = splits(side, likelihoods(tricks * share, spread, tricks), tricks, others)
    likely = [(shares, chance) for shares, chance in every if chance > _NEGLIGIBLE]
    total = sum(chance for _, chance in likely)
    return [(shares, chance / total) for shares, chance in likely]

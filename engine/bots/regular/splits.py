"""The likely ways in which tricks fall to the sides."""

from functools import lru_cache
from math import exp, sqrt

NIL_CLAIM = 0.02  # a Nil bidder's claim on the tricks is next to nothing
# A rival's tricks vary less than if each fell at random, since it plays for its bid.
_SPREAD_OF_A_SHARE = 0.75
_LEAST_SPREAD = 0.25
_NEGLIGIBLE = 0.02

Splits = list[tuple[tuple[int, ...], float]]  # numbers of tricks by side, each with its chance


def likelihoods(mean: float, spread: float, most: int) -> list[tuple[int, float]]:
    """The plausible numbers of tricks from 0 to `most`, each with its chance on a bell curve."""
    mean = min(max(mean, 0), most)
    counts = range(max(0, int(mean - 2.2 * spread)), min(most, int(mean + 2.2 * spread) + 1) + 1)
    weights = [exp(-0.5 * ((count - mean) / spread) ** 2) for count in counts]
    total = sum(weights)
    return [(count, weight / total) for count, weight in zip(counts, weights, strict=True)]


def splits(side: int, own_counts: list[tuple[int, float]], tricks: int, rivals_claims: tuple[float, ...]) -> Splits:
    """How so many tricks may fall, given the chances of `side`. Its rivals share the rest, in proportion to claims."""
    return [
        ((*shares[:side], own, *shares[side:]), own_chance * chance)
        for own, own_chance in own_counts
        for shares, chance in _shared_out(tricks - own, rivals_claims)
    ]


@lru_cache(maxsize=2048)
def _shared_out(tricks: int, claims: tuple[float, ...]) -> Splits:
    if len(claims) == 1:
        return [((tricks,), 1.0)]
    share = claims[0] / sum(claims)
    spread = max(_SPREAD_OF_A_SHARE * sqrt(tricks * share * (1 - share)), _LEAST_SPREAD)
    likely = [
        ((first, *others), first_chance * chance)
        for first, first_chance in likelihoods(tricks * share, spread, tricks)
        for others, chance in _shared_out(tricks - first, claims[1:])
        if first_chance * chance > _NEGLIGIBLE
    ]
    total = sum(chance for _, chance in likely)
    return [(shares, chance / total) for shares, chance in likely]

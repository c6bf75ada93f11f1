"""What a hand's outcome is worth to a team, as its chance of winning the game."""

from collections.abc import Sequence
from math import exp, sqrt, tanh

from engine.rules import NO_BAG_LIMIT, RuleCodes
from engine.scoring import Standing, ending, team_points

_POINTS_A_HAND = 55
_BAGS_A_HAND = 1.3
# The lead that makes a team an 88% favourite with one hand to go.
_SAFE_LEAD = 115
# Points still count for a little, so that a game that looks decided is played properly.
_WORTH_OF_A_POINT = 1 / 5000


def worth(before: Standing, bids: Sequence[int], tricks: Sequence[int], team: int) -> float:
    """About 1 for a won game and -1 for a lost one, after a hand with these bids and tricks by seat."""
    rules = before.rules.codes
    ours, our_bags = _score_after(before, bids, tricks, team)
    theirs, their_bags = _score_after(before, bids, tricks, 1 - team)
    lead: float = ours - theirs
    if ending(ours, theirs, before.hand_number, rules):
        return (lead > 0) - (lead < 0) + lead * _WORTH_OF_A_POINT
    to_an_end = min(rules.target_score - max(ours, theirs), 2 * (min(ours, theirs) - rules.losing_score))
    hands_left = min(0.6 + max(to_an_end, 0) / _POINTS_A_HAND, rules.max_hands - before.hand_number)
    lead += _bag_debt(their_bags, hands_left, rules) - _bag_debt(our_bags, hands_left, rules)
    return tanh(lead / (_SAFE_LEAD * sqrt(hands_left))) + lead * _WORTH_OF_A_POINT


def likelihoods(mean: float, spread: float, most: int) -> list[tuple[int, float]]:
    """The plausible numbers of tricks from 0 to `most`, each with its chance on a bell curve."""
    mean = min(max(mean, 0), most)
    counts = range(max(0, int(mean - 2.5 * spread)), min(most, int(mean + 2.5 * spread) + 1) + 1)
    weights = [exp(-0.5 * ((count - mean) / spread) ** 2) for count in counts]
    total = sum(weights)
    return [(count, weight / total) for count, weight in zip(counts, weights, strict=True)]


def _score_after(before: Standing, bids: Sequence[int], tricks: Sequence[int], team: int) -> tuple[int, int]:
    contract, nil, overtricks, penalty, bags = team_points(
        bids[team], tricks[team], bids[team + 2], tricks[team + 2], before.bags[team], before.rules.codes
    )
    return before.scores[team] + contract + nil + overtricks + penalty, bags


def _bag_debt(bags: int, hands_left: float, rules: RuleCodes) -> float:
    """The penalties that a team with this many bags can expect before the game ends."""
    if rules.bag_limit == NO_BAG_LIMIT:
        return 0
    return rules.bag_penalty * max(0, (bags + _BAGS_A_HAND * hands_left) / rules.bag_limit - 0.5)


def share_tricks(bids: Sequence[int], team: int, ours: int, broken_nils: Sequence[int]) -> list[int]:
    """Tricks by seat when `team` takes `ours` of the 13: one for each broken Nil, and the rest for a seat that bid."""
    tricks = [0, 0, 0, 0]
    for side, count in ((team, ours), (1 - team, 13 - ours)):
        taker = side if bids[side] else side + 2
        if taker ^ 2 in broken_nils:
            tricks[taker ^ 2] = 1
            count = max(count - 1, 0)
        tricks[taker] = count if bids[taker] or taker in broken_nils else 0
    return tricks

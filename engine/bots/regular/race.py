"""What a hand's outcome is worth to a team, as its chance of winning the game."""

from collections.abc import Collection, Sequence
from math import exp, sqrt, tanh

from engine.cards import mask_of, partner_of
from engine.legality import NIL
from engine.rules import NO_BAG_LIMIT, RuleCodes
from engine.scoring import BOSTON, Standing, ending, side_points

_POINTS_A_HAND = 55
_BAGS_A_HAND = 1.5
# The lead that makes a team an 88% favourite with one hand to go.
_SAFE_LEAD = 120
# Points still count for a little, so that a game that looks decided is played properly.
_WORTH_OF_A_POINT = 1 / 5000


def worth(
    before: Standing, bids: Sequence[int], team: int, taken: int, nil_tricks: Sequence[int], blind: Collection[int]
) -> float:
    """About 1 for a won game and -1 for a lost one, if `team` takes `taken` of the 13 tricks.

    `nil_tricks` gives, by seat, how many of the tricks go to Nil bidders, and `blind` has the seats whose Nil is blind.
    """
    rules = before.rules.codes
    ours, our_bags = _score_after(before, bids, team, taken, nil_tricks, blind)
    theirs, their_bags = _score_after(before, bids, 1 - team, 13 - taken, nil_tricks, blind)
    lead: float = ours - theirs
    if end := ending((ours, theirs), before.hand_number, rules, taken in (0, 13)):
        ahead = 2 * taken - 13 if end == BOSTON else lead
        return (ahead > 0) - (ahead < 0) + lead * _WORTH_OF_A_POINT
    # Scores drift upward, so the floor is further off than it looks.
    to_an_end = min(rules.target_score - max(ours, theirs), 3 * (min(ours, theirs) - rules.losing_score))
    hands_left = min(0.8 + max(to_an_end, 0) / _POINTS_A_HAND, rules.max_hands - before.hand_number)
    lead += _bag_debt(their_bags, hands_left, rules) - _bag_debt(our_bags, hands_left, rules)
    return tanh(lead / (_SAFE_LEAD * sqrt(hands_left))) + lead * _WORTH_OF_A_POINT


def likelihoods(mean: float, spread: float, most: int) -> list[tuple[int, float]]:
    """The plausible numbers of tricks from 0 to `most`, each with its chance on a bell curve."""
    mean = min(max(mean, 0), most)
    counts = range(max(0, int(mean - 2.2 * spread)), min(most, int(mean + 2.2 * spread) + 1) + 1)
    weights = [exp(-0.5 * ((count - mean) / spread) ** 2) for count in counts]
    total = sum(weights)
    return [(count, weight / total) for count, weight in zip(counts, weights, strict=True)]


def _score_after(
    before: Standing, bids: Sequence[int], team: int, taken: int, nil_tricks: Sequence[int], blind: Collection[int]
) -> tuple[int, int]:
    # Only a team's total matters, apart from its Nil bidders' tricks, so one seat stands for the rest.
    taker = partner_of(team) if bids[team] == NIL else team
    other = partner_of(taker)
    tricks = list(nil_tricks)
    if bids[taker] != NIL:
        tricks[taker] = max(taken - nil_tricks[other], 0)
    contract, nil, overtricks, penalty, bags = side_points(
        team, bids, tricks, mask_of(blind), before.bags[team], before.rules.codes
    )
    return before.scores[team] + contract + nil + overtricks + penalty, bags


def _bag_debt(bags: int, hands_left: float, rules: RuleCodes) -> float:
    """The penalties that a team with this many bags can expect before the game ends."""
    if rules.bag_limit == NO_BAG_LIMIT:
        return 0
    return rules.bag_penalty * max(0, (bags + _BAGS_A_HAND * hands_left) / rules.bag_limit - 0.5)

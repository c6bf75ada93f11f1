"""What a hand's outcome is worth to a side, as its chance of winning the game."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log, sqrt, tanh

from engine.bots.regular.splits import TALLY_BITS, TALLY_MASK, Splits
from engine.bots.regular.tuning import tuning_for
from engine.legality import NIL
from engine.rules import NO_BAG_LIMIT, RuleCodes
from engine.scoring import BOSTON, Standing, ending, side_points

# Points still count for a little, so that a game that looks decided is played properly.
_WORTH_OF_A_POINT = 1 / 5000


class Race:
    """Values the outcomes of one hand for `side`, and remembers each value.

    `nil_tricks` gives, by seat, the tricks that go to Nil bidders. `blind` has the seats whose Nil is blind.
    """

    def __init__(
        self, before: Standing, bids: Sequence[int], side: int, nil_tricks: Sequence[int], blind: Sequence[int]
    ) -> None:
        rules, sides = before.rules.codes, before.rules.sides
        self._before, self._side, self._rules = before, side, rules
        self._rivals, self._tuning = sides.rivals(side), tuning_for(before.rules)
        self._outcomes = [
            _outcomes(rules, seats, tuple([(bids[seat], nil_tricks[seat], seat in blind) for seat in seats]), bags)
            for seats, bags in zip(sides.seats, before.bags, strict=True)
        ]
        self._worths: dict[int, float] = {}

    def expected(self, to_come: Splits, so_far: int = 0) -> float:
        """The average worth over the ways in which the tricks may fall, on top of the tally `so_far`."""
        total, worths = 0.0, self._worths
        for more, chance in to_come:
            final = so_far + more
            if final not in worths:
                worths[final] = self._worth(final)
            total += chance * worths[final]
        return total

    def _worth(self, final: int) -> float:
        """About 1 for a won game and -1 for a lost one, if the hand ends with this tally."""
        rules, side, before = self._rules, self._side, self._before
        tricks, scores, bags = [], [], []
        for score, outcomes in zip(before.scores, self._outcomes, strict=False):
            taken, final = final & TALLY_MASK, final >> TALLY_BITS
            points, bags_after = outcomes[taken]
            tricks.append(taken)
            scores.append(score + points)
            bags.append(bags_after)
        if end := ending(scores, before.hand_number, rules, 13 in tricks):
            leads: list[float] = [scores[side] - scores[rival] for rival in self._rivals]
            ahead = 2 * tricks[side] - 13 if end == BOSTON else min(leads)
            result: float = (ahead > 0) - (ahead < 0)
        else:
            hands_left, leads = self._hands_left(scores), []
            own_debt = self._bag_debt(bags[side], hands_left)
            for rival in self._rivals:
                leads.append(scores[side] - scores[rival] + (self._bag_debt(bags[rival], hands_left) - own_debt))
            result = tanh(_lead_over_the_field(leads, self._tuning.safe_lead * sqrt(hands_left)))
        return result + sum(leads) / len(leads) * _WORTH_OF_A_POINT

    def _hands_left(self, scores: Sequence[int]) -> float:
        rules = self._rules
        # Scores drift upward, so the losing score is further off than it looks.
        to_an_end = max(min(rules.target_score - max(scores), 3 * (min(scores) - rules.losing_score)), 0)
        return min(0.8 + to_an_end / self._tuning.points_a_hand, rules.max_hands - self._before.hand_number)

    def _bag_debt(self, bags: int, hands_left: float) -> float:
        """The penalties that a side with this many bags can expect before the game ends."""
        if self._rules.bag_limit == NO_BAG_LIMIT:
            return 0
        penalties = (bags + self._tuning.bags_a_hand * hands_left) / self._rules.bag_limit - 0.5
        return self._rules.bag_penalty * penalties if penalties > 0 else 0


# A seat asks about the same hand on each of its turns.
remembered_race = lru_cache(maxsize=256)(Race)


@lru_cache(maxsize=4096)
def _outcomes(
    rules: RuleCodes, seats: tuple[int, ...], calls: tuple[tuple[int, int, bool], ...], bags: int
) -> tuple[tuple[int, int], ...]:
    """A side's points for the hand and its bags after it, indexed by the number of tricks that it takes.

    `calls` has, for each of its `seats`, the bid, the tricks taken in a Nil, and whether that Nil is blind. Nothing
    else in the game matters, so most hands find their answer in the cache.
    """
    bids, nil_tricks, blind = [0] * 4, [0] * 4, 0
    for seat, (bid, won, is_blind) in zip(seats, calls, strict=True):
        bids[seat], nil_tricks[seat], blind = bid, won, blind | is_blind << seat
    # Apart from its Nil bidders' tricks only a side's total matters, so one other seat is given all the rest.
    taker = next((seat for seat in seats if bids[seat] != NIL), None)
    outcomes = []
    for taken in range(14):
        tricks = [max(taken - sum(nil_tricks), 0) if seat == taker else won for seat, won in enumerate(nil_tricks)]
        *lines, bags_after = side_points(seats[0], bids, tricks, blind, bags, rules)
        outcomes.append((sum(lines), bags_after))
    return tuple(outcomes)


def _lead_over_the_field(leads: Sequence[float], unit: float) -> float:
    """The lead over one rival, in multiples of `unit`, that is as likely to win as these leads over all of them.

    The strongest rival counts most, and more so as the end nears. That is what makes Regular go after the leader.
    """
    least = min(leads) / unit
    return least if len(leads) == 1 else least - log(sum([exp(2 * (least - lead / unit)) for lead in leads])) / 2

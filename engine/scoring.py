"""Scores a hand and decides the end of the game. The integer functions are compiled by Numba too."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.legality import NIL
from engine.rules import (
    DEFAULT_RULES,
    NIL_TRICKS_BAGS,
    NIL_TRICKS_CONTRACT,
    NO_BAG_LIMIT,
    OVERFLOW_RESET,
    RuleCodes,
    Rules,
)

END_REASONS = (None, "target_score", "losing_score", "max_hands")
PLAY_ON, _TARGET_SCORE, _LOSING_SCORE, _MAX_HANDS = range(4)


def counted_tricks(bid: int, tricks: int, rules: RuleCodes) -> int:
    """How many of a seat's tricks go toward its team's contract."""
    return tricks if bid != NIL or rules.failed_nil_tricks == NIL_TRICKS_CONTRACT else 0


def team_points(
    bid: int, tricks: int, partner_bid: int, partner_tricks: int, bags: int, rules: RuleCodes
) -> tuple[int, int, int, int, int]:
    """Points for the contract, Nils, overtricks and bag penalty, then the team's bags afterwards."""
    contract = bid + partner_bid
    counted = counted_tricks(bid, tricks, rules) + counted_tricks(partner_bid, partner_tricks, rules)
    contract_points = 10 * contract if counted >= contract else -10 * contract

    nil_points = 0
    if bid == NIL:
        nil_points += -rules.nil_value if tricks else rules.nil_value
    if partner_bid == NIL:
        nil_points += -rules.nil_value if partner_tricks else rules.nil_value

    new_bags = max(counted - contract, 0)
    if rules.failed_nil_tricks == NIL_TRICKS_BAGS:
        new_bags += tricks + partner_tricks - counted

    bags += new_bags
    penalties = 0
    if rules.bag_limit != NO_BAG_LIMIT and bags >= rules.bag_limit:
        if rules.bag_overflow == OVERFLOW_RESET:
            penalties, bags = 1, 0
        else:
            penalties, bags = bags // rules.bag_limit, bags % rules.bag_limit
    return contract_points, nil_points, new_bags, -penalties * rules.bag_penalty, bags


def ending(score: int, other_score: int, hand_number: int, rules: RuleCodes) -> int:
    """The index in END_REASONS that applies once hand `hand_number` has brought these scores."""
    if score != other_score:
        if max(score, other_score) >= rules.target_score:
            return _TARGET_SCORE
        if min(score, other_score) <= rules.losing_score:
            return _LOSING_SCORE
    return _MAX_HANDS if hand_number >= rules.max_hands else PLAY_ON


class Standing(NamedTuple):
    """Where the game stands before a hand. Pairs are by team, NS first."""

    rules: Rules = DEFAULT_RULES
    scores: tuple[int, int] = (0, 0)
    bags: tuple[int, int] = (0, 0)
    hand_number: int = 1


class ScoreLines(NamedTuple):
    """One team's points for a hand, then its running score and bags."""

    contract: int
    nil: int
    overtricks: int
    bag_penalty: int
    total: int
    score: int
    bags: int


class HandResult(NamedTuple):
    lines: tuple[ScoreLines, ScoreLines]
    after: Standing
    end_reason: str | None
    winner: int | None  # a team; None while play goes on, and for a draw


def score_hand(before: Standing, bids: Sequence[int], tricks: Sequence[int]) -> HandResult:
    """`bids` and `tricks` are by seat."""
    ns, ew = (_score_team(team, before, bids, tricks) for team in range(2))
    end_reason = END_REASONS[ending(ns.score, ew.score, before.hand_number, before.rules.codes)]
    winner = int(ew.score > ns.score) if end_reason and ns.score != ew.score else None
    after = Standing(before.rules, (ns.score, ew.score), (ns.bags, ew.bags), before.hand_number + 1)
    return HandResult((ns, ew), after, end_reason, winner)


def _score_team(team: int, before: Standing, bids: Sequence[int], tricks: Sequence[int]) -> ScoreLines:
    contract, nil, overtricks, penalty, bags = team_points(
        bids[team], tricks[team], bids[team + 2], tricks[team + 2], before.bags[team], before.rules.codes
    )
    total = contract + nil + overtricks + penalty
    return ScoreLines(contract, nil, overtricks, penalty, total, before.scores[team] + total, bags)

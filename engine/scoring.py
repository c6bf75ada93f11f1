"""Scores a hand and decides the end of the game. The integer functions are compiled by Numba too."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from engine.cards import EAST, WEST, partner_of
from engine.legality import NIL, NO_BID
from engine.rules import (
    DEFAULT_RULES,
    NIL_TRICKS_BAGS,
    NIL_TRICKS_CONTRACT,
    NO_BAG_LIMIT,
    OVERFLOW_RESET,
    SET_ZERO,
    RuleCodes,
    Rules,
)

END_REASONS = (None, "target_score", "losing_score", "max_hands", "boston")
PLAY_ON, _TARGET_SCORE, _LOSING_SCORE, _MAX_HANDS, BOSTON = range(5)
RESIGNED = "resigned"  # how a hosted game may also end
TRICK_VALUE = 10
BIG_CONTRACT, BIG_CONTRACT_VALUE = 10, 200


def counted_tricks(bid: int, tricks: int, rules: RuleCodes) -> int:
    """How many of a seat's tricks go toward its team's contract."""
    return tricks if bid != NIL or rules.failed_nil_tricks == NIL_TRICKS_CONTRACT else 0


def contract_points(contract: int, made: bool, rules: RuleCodes) -> int:
    if not made:
        return 0 if rules.set_score == SET_ZERO else -TRICK_VALUE * contract
    return BIG_CONTRACT_VALUE if rules.ten_for_200 and contract >= BIG_CONTRACT else TRICK_VALUE * contract


def nil_points(bid: int, tricks: int, blind: bool, rules: RuleCodes) -> int:
    if bid != NIL:
        return 0
    value = rules.blind_nil_value if blind else rules.nil_value
    return -value if tricks else value


def new_bags(bid: int, tricks: int, partner_bid: int, partner_tricks: int, rules: RuleCodes) -> int:
    if bid == NO_BID:
        return 0
    counted = counted_tricks(bid, tricks, rules) + counted_tricks(partner_bid, partner_tricks, rules)
    nil_tricks = tricks + partner_tricks - counted if rules.failed_nil_tricks == NIL_TRICKS_BAGS else 0
    return max(counted - bid - partner_bid, 0) + nil_tricks


def team_points(
    bid: int,
    tricks: int,
    partner_bid: int,
    partner_tricks: int,
    bags: int,
    rules: RuleCodes,
    blind: bool = False,
    partner_blind: bool = False,
) -> tuple[int, int, int, int, int]:
    """Points for the contract, Nils, overtricks and bag penalty, then the team's bags afterwards.

    The bids of a hand that bids itself are NO_BID.
    """
    if bid == NO_BID:
        return TRICK_VALUE * (tricks + partner_tricks), 0, 0, 0, bags
    contract = bid + partner_bid
    made = counted_tricks(bid, tricks, rules) + counted_tricks(partner_bid, partner_tricks, rules) >= contract
    nils = nil_points(bid, tricks, blind, rules) + nil_points(partner_bid, partner_tricks, partner_blind, rules)

    added = new_bags(bid, tricks, partner_bid, partner_tricks, rules)
    bags += added
    penalties = 0
    if rules.bag_limit != NO_BAG_LIMIT and bags >= rules.bag_limit:
        if rules.bag_overflow == OVERFLOW_RESET:
            penalties, bags = 1, 0
        else:
            penalties, bags = bags // rules.bag_limit, bags % rules.bag_limit
    return contract_points(contract, made, rules), nils, added * rules.bag_value, -penalties * rules.bag_penalty, bags


def ending(score: int, other_score: int, hand_number: int, rules: RuleCodes, swept: bool = False) -> int:
    """The index in END_REASONS that applies once hand `hand_number` has brought these scores.

    `swept` says that one team took all 13 tricks. After a BOSTON that team wins, and otherwise the higher score.
    """
    if swept and rules.boston_wins:
        return BOSTON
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


def score_hand(
    before: Standing,
    bids: Sequence[int],
    tricks: Sequence[int],
    blind: Collection[int] = (),
    adjust: Sequence[int] = (0, 0),
) -> HandResult:
    """`bids` and `tricks` are by seat, and `blind` has the seats whose Nil is blind. `adjust` is added by team."""
    ns, ew = (_score_team(team, before, bids, tricks, blind, adjust[team]) for team in range(2))
    ew_tricks = tricks[EAST] + tricks[WEST]
    end = ending(ns.score, ew.score, before.hand_number, before.rules.codes, ew_tricks in (0, 13))
    winner: int | None
    if end == BOSTON:
        winner = int(ew_tricks == 13)
    else:
        winner = int(ew.score > ns.score) if end != PLAY_ON and ns.score != ew.score else None
    after = Standing(before.rules, (ns.score, ew.score), (ns.bags, ew.bags), before.hand_number + 1)
    return HandResult((ns, ew), after, END_REASONS[end], winner)


def _score_team(
    team: int, before: Standing, bids: Sequence[int], tricks: Sequence[int], blind: Collection[int], adjust: int
) -> ScoreLines:
    seat, partner, rules = team, partner_of(team), before.rules.codes
    contract, nil, overtricks, penalty, bags = team_points(
        bids[seat],
        tricks[seat],
        bids[partner],
        tricks[partner],
        before.bags[team],
        rules,
        seat in blind,
        partner in blind,
    )
    total = contract + nil + overtricks + penalty + adjust
    return ScoreLines(contract, nil, overtricks, penalty, total, before.scores[team] + total, bags)

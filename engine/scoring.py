"""Scores a hand and decides the end of the game. The integer functions are compiled by Numba too."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Self

from engine.cards import mask_of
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
from engine.sides import places, sole_winner

END_REASONS = (None, "target_score", "losing_score", "max_hands", "boston")
PLAY_ON, _TARGET_SCORE, _LOSING_SCORE, _MAX_HANDS, BOSTON = range(5)
RESIGNED = "resigned"  # how a hosted game may also end
NO_SIDE = -1
TRICK_VALUE = 10
BIG_CONTRACT, BIG_CONTRACT_VALUE = 10, 200


def counted_tricks(bid: int, tricks: int, rules: RuleCodes) -> int:
    """How many of a seat's tricks go toward its side's contract."""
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


def side_contract(side: int, bids: Sequence[int], rules: RuleCodes) -> int:
    """The sum of the bids that the side has made so far."""
    contract = 0
    for seat in range(side, 4, rules.side_count):
        contract += max(bids[seat], 0)
    return contract


def side_tricks(side: int, bids: Sequence[int], tricks: Sequence[int], rules: RuleCodes) -> int:
    """How many of the side's tricks go toward its contract."""
    counted = 0
    for seat in range(side, 4, rules.side_count):
        counted += counted_tricks(bids[seat], tricks[seat], rules)
    return counted


def new_bags(side: int, bids: Sequence[int], tricks: Sequence[int], rules: RuleCodes) -> int:
    if bids[side] == NO_BID:
        return 0
    bags = max(side_tricks(side, bids, tricks, rules) - side_contract(side, bids, rules), 0)
    for seat in range(side, 4, rules.side_count):
        if bids[seat] == NIL and rules.failed_nil_tricks == NIL_TRICKS_BAGS:
            bags += tricks[seat]
    return bags


def side_points(
    side: int, bids: Sequence[int], tricks: Sequence[int], blind: int, bags: int, rules: RuleCodes
) -> tuple[int, int, int, int, int]:
    """Points for the contract, Nils, overtricks and bag penalty, then the side's bags afterwards.

    `bids` and `tricks` are indexed by seat, and only this side's are read. In a hand that bids itself, the bids are
    NO_BID. `blind` is a mask of the seats whose Nil is blind.
    """
    counted = side_tricks(side, bids, tricks, rules)
    if bids[side] == NO_BID:
        return TRICK_VALUE * counted, 0, 0, 0, bags
    contract, nils = side_contract(side, bids, rules), 0
    made = counted >= contract
    for seat in range(side, 4, rules.side_count):
        nils += nil_points(bids[seat], tricks[seat], blind >> seat & 1 == 1, rules)

    added = new_bags(side, bids, tricks, rules)
    bags += added
    penalties = 0
    if rules.bag_limit != NO_BAG_LIMIT and bags >= rules.bag_limit:
        if rules.bag_overflow == OVERFLOW_RESET:
            penalties, bags = 1, 0
        else:
            penalties, bags = bags // rules.bag_limit, bags % rules.bag_limit
    return contract_points(contract, made, rules), nils, added * rules.bag_value, -penalties * rules.bag_penalty, bags


def sweeper(tricks: Sequence[int], rules: RuleCodes) -> int:
    """The side that took all 13 tricks, or NO_SIDE."""
    for side in range(rules.side_count):
        taken = 0
        for seat in range(side, 4, rules.side_count):
            taken += tricks[seat]
        if taken == 13:
            return side
    return NO_SIDE


def ending(scores: Sequence[int], hand_number: int, rules: RuleCodes, swept: bool = False) -> int:
    """The index in END_REASONS that applies once hand `hand_number` has brought these scores, in any order.

    `swept` says that one side took all 13 tricks. After a BOSTON that side wins, and otherwise the highest score.
    """
    if swept and rules.boston_wins:
        return BOSTON
    highest, lowest, shared = scores[0], scores[0], False
    for side in range(1, rules.side_count):
        if scores[side] >= highest:
            highest, shared = scores[side], scores[side] == highest
        lowest = min(lowest, scores[side])
    if not shared:
        if highest >= rules.target_score:
            return _TARGET_SCORE
        if lowest <= rules.losing_score:
            return _LOSING_SCORE
    return _MAX_HANDS if hand_number >= rules.max_hands else PLAY_ON


class _StandingFields(NamedTuple):
    rules: Rules
    scores: tuple[int, ...]
    bags: tuple[int, ...]
    hand_number: int


class Standing(_StandingFields):
    """Where the game stands before a hand. Scores and bags are indexed by side, and are 0 unless they are given."""

    __slots__ = ()

    def __new__(
        cls,
        rules: Rules = DEFAULT_RULES,
        scores: tuple[int, ...] = (),
        bags: tuple[int, ...] = (),
        hand_number: int = 1,
    ) -> Self:
        zeros = (0,) * rules.codes.side_count
        return super().__new__(cls, rules, scores or zeros, bags or zeros, hand_number)


class ScoreLines(NamedTuple):
    """One side's points for a hand, then its running score and bags."""

    contract: int
    nil: int
    overtricks: int
    bag_penalty: int
    total: int
    score: int
    bags: int


class HandResult(NamedTuple):
    lines: tuple[ScoreLines, ...]  # indexed by side
    after: Standing
    end_reason: str | None
    winner: int | None  # a side; None while play goes on, and for a draw

    @property
    def places(self) -> tuple[int, ...] | None:
        """Each side's place, once the game is over."""
        return places(self.after.scores, self.winner) if self.end_reason else None


def score_hand(
    before: Standing,
    bids: Sequence[int],
    tricks: Sequence[int],
    blind: Collection[int] = (),
    adjust: Sequence[int] = (),
) -> HandResult:
    """`bids` and `tricks` are indexed by seat, and `adjust` by side. `blind` has the seats whose Nil is blind."""
    rules, blind_mask, lines = before.rules.codes, mask_of(blind), []
    for side, score in enumerate(before.scores):
        contract, nil, overtricks, penalty, bags = side_points(side, bids, tricks, blind_mask, before.bags[side], rules)
        total = contract + nil + overtricks + penalty + (adjust[side] if adjust else 0)
        lines.append(ScoreLines(contract, nil, overtricks, penalty, total, score + total, bags))
    after = standing_after(before.rules, lines, before.hand_number)
    swept_by = sweeper(tricks, rules) if rules.boston_wins else NO_SIDE
    end = ending(after.scores, before.hand_number, rules, swept_by != NO_SIDE)
    winner = None if end == PLAY_ON else swept_by if end == BOSTON else sole_winner(places(after.scores))
    return HandResult(tuple(lines), after, END_REASONS[end], winner)


def standing_after(rules: Rules, lines: Sequence[ScoreLines], hand_number: int) -> Standing:
    """Where the game stands once hand `hand_number` has been scored with these lines."""
    return Standing(rules, tuple([side.score for side in lines]), tuple([side.bags for side in lines]), hand_number + 1)

"""What the networks are told about the table as a whole. Everything here is public, and relative to the mover."""

from engine.bots.sharp.jit import Array, kernel
from engine.bots.sharp.rows import (
    BAGS,
    BID,
    BIDS_IN_HAND,
    BROKEN,
    HAND_NUMBER,
    LED,
    SCORE,
    STEP,
    WINNER,
    WINNING,
    WON,
    mover,
    rules_of,
)
from engine.cards import SPADES
from engine.legality import NIL, NO_BID, NO_CARD, may_lead_spades
from engine.rules import (
    LEAD_AFTER_ANY_SPADE,
    NIL_TRICKS_BAGS,
    NIL_TRICKS_CONTRACT,
    NIL_TRICKS_IGNORED,
    NO_BAG_LIMIT,
    OVERFLOW_RESET,
)
from engine.scoring import counted_tricks

_SEAT_WIDTH, _TEAM_WIDTH, _PLAY_WIDTH, _RACE_WIDTH = 16, 25, 19, 8
_TEAMS_AT = 4 * _SEAT_WIDTH
_PLAY_AT = _TEAMS_AT + 2 * _TEAM_WIDTH
_RACE_AT = _PLAY_AT + _PLAY_WIDTH
_RULES_AT = _RACE_AT + _RACE_WIDTH
STYLES_AT = _RULES_AT + 11  # eight columns that only the critic's encoder fills
TABLE_WIDTH = STYLES_AT + 8


@kernel
def gauge(out: Array, at: int, level: int, width: int) -> None:
    """Sets the first `level` of `width` columns."""
    for offset in range(min(level, width)):
        out[at + offset] = 1


@kernel
def squash(value: float, scale: float) -> float:
    """Maps any number into (-1, 1), reaching a half at `scale`."""
    return value / (abs(value) + scale)


@kernel
def describe_table(row: Array, out: Array) -> None:
    seat = mover(row)
    tricks_left = 13 - max(row[STEP] - BIDS_IN_HAND, 0) // 4
    for offset in range(4):
        _describe_seat(row, offset, out, offset * _SEAT_WIDTH)
    our_need, ours_made, ours_set = _describe_team(row, seat, tricks_left, out, _TEAMS_AT)
    their_need, theirs_made, theirs_set = _describe_team(row, (seat + 1) & 3, tricks_left, out, _TEAMS_AT + _TEAM_WIDTH)

    rules = rules_of(row)
    at = _PLAY_AT
    gauge(out, at, tricks_left - our_need - their_need + 3, 8)
    gauge(out, at + 8, tricks_left // 2, 6)
    out[at + 14] = tricks_left / 13
    out[at + 15] = may_lead_spades(row[BROKEN] != 0, rules.spade_lead)
    out[at + 16] = row[WINNING] // 13 == SPADES
    out[at + 17] = row[LED] // 13 == SPADES
    out[at + 18] = row[STEP] < BIDS_IN_HAND

    at = _RACE_AT
    hands_left = max(rules.max_hands - row[HAND_NUMBER], 0)
    deciding = hands_left == 0 or max(ours_made, theirs_made) >= rules.target_score
    out[at] = squash(ours_made - theirs_made, 200)
    out[at + 1] = squash(ours_set - theirs_made, 60)
    out[at + 2] = squash(ours_made - theirs_set, 60)
    out[at + 3] = deciding
    out[at + 4] = deciding * squash(ours_made - theirs_made, 4)
    out[at + 5] = deciding * squash(ours_made - theirs_made, 40)
    out[at + 6] = hands_left == 0
    out[at + 7] = max(0, 1 - hands_left / 6)

    at = _RULES_AT
    out[at] = 2 * squash(rules.nil_value - 100, 70)
    out[at + 1] = rules.lowest_bid
    out[at + 2] = rules.failed_nil_tricks == NIL_TRICKS_CONTRACT
    out[at + 3] = rules.failed_nil_tricks == NIL_TRICKS_IGNORED
    if rules.bag_limit == NO_BAG_LIMIT:
        out[at + 4], out[at + 5] = 1, -1
    else:
        out[at + 5] = 2 * squash(rules.bag_penalty / rules.bag_limit - 10, 10)
        out[at + 6] = 2 * squash(rules.bag_penalty - 100, 100)
        out[at + 7] = rules.bag_overflow == OVERFLOW_RESET
    out[at + 8] = rules.spade_lead == LEAD_AFTER_ANY_SPADE
    out[at + 9] = rules.min_team_bid / 4
    out[at + 10] = max(14 - rules.max_team_bid, 0) / 7


@kernel
def _describe_seat(row: Array, offset: int, out: Array, at: int) -> None:
    seat = (mover(row) + offset) & 3
    bid, won = row[BID + seat], row[WON + seat]
    if bid == NO_BID:
        out[at] = 1
    elif bid == NIL:
        out[at + (2 if won else 1)] = 1
    else:
        gauge(out, at + 3, bid - 1, 6)
        out[at + 9] = bid / 6
        gauge(out, at + 10, bid - won, 2)
        out[at + 12] = (bid - won) / 3
    out[at + 13] = won / 4
    if row[LED] != NO_CARD:
        out[at + 14] = row[WINNER] == seat
        out[at + 15] = offset + (row[STEP] & 3) >= 4


@kernel
def _describe_team(row: Array, seat: int, tricks_left: int, out: Array, at: int) -> tuple[int, int, int]:
    """Returns the tricks that the team still needs, and its score if it makes the contract and if it is set."""
    rules = rules_of(row)
    contract = counted = new_bags = 0
    score = row[SCORE + (seat & 1)]
    for member in (seat, seat ^ 2):
        bid, won = row[BID + member], row[WON + member]
        contract += max(bid, 0)
        counted += counted_tricks(bid, won, rules)
        if bid == NIL:
            score += -rules.nil_value if won else rules.nil_value
            new_bags += won if rules.failed_nil_tricks == NIL_TRICKS_BAGS else 0
    need = max(contract - counted, 0)
    new_bags += max(counted - contract, 0)
    score += new_bags

    gauge(out, at, need, 6)
    out[at + 6] = need / 6
    out[at + 7] = new_bags / 3
    gauge(out, at + 8, tricks_left - need + 1, 5)
    if rules.bag_limit != NO_BAG_LIMIT:
        penalties, bags = divmod(row[BAGS + (seat & 1)] + new_bags, rules.bag_limit)
        score -= penalties * rules.bag_penalty
        gauge(out, at + 13, 6 - (rules.bag_limit - bags), 5)
        out[at + 18] = bags / rules.bag_limit
        out[at + 19] = penalties > 0

    if_set = score - 10 * contract
    if_made = score + 10 * contract if need <= tricks_left else if_set
    to_go = rules.target_score - if_made
    out[at + 20] = to_go <= 0
    out[at + 21] = max(0, 1 - abs(to_go) / 8)
    out[at + 22] = min(max(1 - to_go / 80, 0), 1.5)
    out[at + 23] = 1 - squash(max(to_go, 0), 150)
    out[at + 24] = min(max(1 - (if_set - rules.losing_score) / 100, 0), 1)
    return need, if_made, if_set

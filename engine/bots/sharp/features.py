"""What the networks are told about the table as a whole. Everything here is public, and relative to the mover."""

from engine.bots.sharp.jit import Array, count, helper
from engine.bots.sharp.rows import (
    BAGS,
    BID,
    BLIND,
    BROKEN,
    FACE_DOWN,
    HAND_NUMBER,
    LED,
    PASSES,
    PHASE,
    PLAYING,
    PLAYS,
    SCORE,
    TURN,
    WINNER,
    WINNING,
    WON,
    by_seat,
    is_blind,
    rules_of,
    trumps_left,
)
from engine.cards import SPADES, TRUMPS, suit_of
from engine.legality import NIL, NO_BID, NO_CARD, UNKNOWN_COUNT, may_lead_spades
from engine.rules import (
    BIDDING_STANDARD,
    LEAD_AFTER_ANY_SPADE,
    NIL_TRICKS_CONTRACT,
    NIL_TRICKS_IGNORED,
    NO_BAG_LIMIT,
    OVERFLOW_RESET,
    SET_ZERO,
)
from engine.scoring import BIG_CONTRACT, contract_points, counted_tricks, new_bags, nil_points, side_points

_SEAT_WIDTH, _TEAM_WIDTH, _PLAY_WIDTH, _RACE_WIDTH = 16, 25, 19, 8
_TEAMS_AT = 4 * _SEAT_WIDTH
_PLAY_AT = _TEAMS_AT + 2 * _TEAM_WIDTH
_RACE_AT = _PLAY_AT + _PLAY_WIDTH
_RULES_AT = _RACE_AT + _RACE_WIDTH
STYLES_AT = _RULES_AT + 11  # eight columns that only the critic's encoder fills
_VARIANTS_AT = STYLES_AT + 8
TABLE_WIDTH = _VARIANTS_AT + 38
# The inputs for the variants joined trained networks at zero weight. Larger inputs let those weights catch up sooner.
VARIANT_GAIN = 2


@helper
def gauge(out: Array, at: int, level: int, width: int) -> None:
    """Sets the first `level` of `width` columns."""
    for offset in range(min(level, width)):
        out[at + offset] = 1


@helper
def squash(value: float, scale: float) -> float:
    """Maps any number into (-1, 1), reaching a half at `scale`."""
    return value / (abs(value) + scale)


@helper
def describe_table(row: Array, out: Array) -> None:
    seat = row[TURN]
    tricks_left = 13 - row[PLAYS] // 4
    for offset in range(4):
        _describe_seat(row, offset, tricks_left, out, offset * _SEAT_WIDTH)
    our_need, ours_made, ours_set = _describe_team(row, seat, tricks_left, out, _TEAMS_AT)
    their_need, theirs_made, theirs_set = _describe_team(row, (seat + 1) & 3, tricks_left, out, _TEAMS_AT + _TEAM_WIDTH)

    rules = rules_of(row)
    at = _PLAY_AT
    gauge(out, at, tricks_left - our_need - their_need + 3, 8)
    gauge(out, at + 8, tricks_left // 2, 6)
    out[at + 14] = tricks_left / 13
    out[at + 15] = may_lead_spades(row[BROKEN] != 0, rules.spade_lead)
    out[at + 16] = suit_of(row[WINNING]) == SPADES
    out[at + 17] = suit_of(row[LED]) == SPADES
    out[at + 18] = row[PHASE] != PLAYING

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
    nil_value = rules.blind_nil_value if row[BLIND] and row[PHASE] == PLAYING else rules.nil_value
    out[at] = 2 * squash(nil_value - 100, 70)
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
    _describe_variants(row, out[_VARIANTS_AT:])


@helper
def _describe_variants(row: Array, out: Array) -> None:
    """All zeros in the classic game."""
    rules = rules_of(row)
    for offset in range(4):
        seat, at = (row[TURN] + offset) & 3, 5 * offset
        out[at] = is_blind(row, seat)
        trumps = trumps_left(row, seat)
        if trumps != UNKNOWN_COUNT:
            gauge(out, at + 1, trumps + 1, 3)
            out[at + 4] = trumps / 3
    if rules.bidding != BIDDING_STANDARD:
        out[19 + rules.bidding] = 1
    out[23] = (count(rules.deck & TRUMPS) - 13) / 3
    out[24] = rules.set_score == SET_ZERO
    out[25] = 1 - rules.bag_value
    if row[PHASE] == PLAYING:
        out[26], out[27] = row[BID] == NO_BID, row[PASSES] > 0
    else:
        out[28], out[29], out[30] = row[PHASE] == FACE_DOWN, rules.nil_pass / 2, rules.ten_for_200
        if row[PHASE] == FACE_DOWN or row[BLIND]:
            out[31], out[32] = rules.blind_nil_pass / 2 - 1, 2 * squash(rules.blind_nil_value - 200, 140)
    for side in range(2):
        seat = (row[TURN] + side) & 3
        out[33 + side] = rules.ten_for_200 != 0 and row[BID + seat] + row[BID + (seat ^ 2)] >= BIG_CONTRACT
        if rules.boston_wins and row[WON + (seat ^ 1)] + row[WON + (seat ^ 3)] == 0:
            out[35 + side] = row[PLAYS] / 26
    out[37] = rules.boston_wins
    for column in range(TABLE_WIDTH - _VARIANTS_AT):
        out[column] *= VARIANT_GAIN


@helper
def _describe_seat(row: Array, offset: int, tricks_left: int, out: Array, at: int) -> None:
    seat = (row[TURN] + offset) & 3
    bid, won = row[BID + seat], row[WON + seat]
    if bid == NO_BID and row[PHASE] == PLAYING:
        # Every trick of an unbid hand counts, so it is shown as a contract that is always in the balance.
        bid = max(won + (tricks_left + 2) // 4, 1)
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
        out[at + 15] = offset + (row[PLAYS] & 3) >= 4


@helper
def _describe_team(row: Array, seat: int, tricks_left: int, out: Array, at: int) -> tuple[int, int, int]:
    """Returns the tricks that the team still needs, and its score if it makes the contract and if it is set."""
    rules = rules_of(row)
    score, bags, partner = row[SCORE + (seat & 1)], row[BAGS + (seat & 1)], seat ^ 2
    bid, won, partner_bid, partner_won = row[BID + seat], row[WON + seat], row[BID + partner], row[WON + partner]
    points = overtricks = penalty = added = 0
    if row[PHASE] == PLAYING:
        lines = side_points(seat & 1, by_seat(row, BID), by_seat(row, WON), 0, bags, rules)
        points, _, overtricks, penalty, bags = lines
        added = new_bags(seat & 1, by_seat(row, BID), by_seat(row, WON), rules)
    if bid == NO_BID and row[PHASE] == PLAYING:
        need = (tricks_left + 1) // 2
        if_set = score + points
        if_made = if_set + contract_points(need, True, rules)
    else:
        contract = max(bid, 0) + max(partner_bid, 0)
        need = max(contract - counted_tricks(bid, won, rules) - counted_tricks(partner_bid, partner_won, rules), 0)
        score += nil_points(bid, won, is_blind(row, seat), rules) + overtricks + penalty
        score += nil_points(partner_bid, partner_won, is_blind(row, partner), rules)
        if_set = score + contract_points(contract, False, rules)
        if_made = score + contract_points(contract, need <= tricks_left, rules)

    gauge(out, at, need, 6)
    out[at + 6] = need / 6
    out[at + 7] = added / 3
    gauge(out, at + 8, tricks_left - need + 1, 5)
    if rules.bag_limit != NO_BAG_LIMIT:
        gauge(out, at + 13, 6 - (rules.bag_limit - bags), 5)
        out[at + 18] = bags / rules.bag_limit
        out[at + 19] = penalty < 0

    to_go = rules.target_score - if_made
    out[at + 20] = to_go <= 0
    out[at + 21] = max(0, 1 - abs(to_go) / 8)
    out[at + 22] = min(max(1 - to_go / 80, 0), 1.5)
    out[at + 23] = 1 - squash(max(to_go, 0), 150)
    out[at + 24] = min(max(1 - (if_set - rules.losing_score) / 100, 0), 1)
    return need, if_made, if_set

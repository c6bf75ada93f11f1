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
    SIDE_COUNT,
    TURN,
    WINNER,
    WINNING,
    WON,
    by_seat,
    is_blind,
    rules_of,
    same_side,
    side_of,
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
from engine.scoring import BIG_CONTRACT, contract_points, new_bags, nil_points, side_contract, side_points, side_tricks

_SEAT_WIDTH, _SIDE_WIDTH, _PLAY_WIDTH, _RACE_WIDTH = 16, 25, 19, 8
_SIDES_AT = 4 * _SEAT_WIDTH
_PLAY_AT = _SIDES_AT + 2 * _SIDE_WIDTH
_RACE_AT = _PLAY_AT + _PLAY_WIDTH
_RULES_AT = _RACE_AT + _RACE_WIDTH
STYLES_AT = _RULES_AT + 11  # eight columns that only the critic's encoder fills
_VARIANTS_AT = STYLES_AT + 8
# A rival in the seat across has its own columns, so that nothing learned about partners is applied to it.
_RIVAL_ACROSS_AT = _VARIANTS_AT + 39
_LONE_RIVALS_AT = _RIVAL_ACROSS_AT + _SEAT_WIDTH
TABLE_WIDTH = _LONE_RIVALS_AT + 3 * _SIDE_WIDTH
# The first column of each role's description. See `role_of`.
_ROLES_AT = (_SIDES_AT, _SIDES_AT + _SIDE_WIDTH, *range(_LONE_RIVALS_AT, TABLE_WIDTH, _SIDE_WIDTH))
ROLES = len(_ROLES_AT)
# Multiplies the inputs that are zero in the classic game. Training meets them less often, and larger ones learn sooner.
VARIANT_GAIN = 2


@helper
def role_of(offset: int, side_count: int) -> int:
    """What the side `offset` places to the mover's left is to the mover. Each role has its own inputs and outputs.

    0 is the mover's own side, 1 the other partnership, and 2 to 4 the three rivals in cutthroat.
    """
    return offset + (offset > 0) * (side_count // 2 - 1)


@helper
def gauge(out: Array, at: int, level: int, width: int) -> None:
    """Encodes a count, by setting the first `level` of `width` columns to 1."""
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
        rival_across = offset == 2 and not same_side(row, seat, seat ^ 2)
        _describe_seat(row, offset, tricks_left, out, _RIVAL_ACROSS_AT if rival_across else offset * _SEAT_WIDTH)
    needed, ours_made, ours_set = _describe_side(row, 0, tricks_left, out)
    theirs_made = theirs_set = 0  # the scores of the rival that stands to finish the hand highest
    for offset in range(1, row[SIDE_COUNT]):
        need, if_made, if_set = _describe_side(row, offset, tricks_left, out)
        needed += need
        if offset == 1 or if_made > theirs_made:
            theirs_made, theirs_set = if_made, if_set

    rules = rules_of(row)
    at = _PLAY_AT
    gauge(out, at, tricks_left - needed + 3, 8)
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
    for offset in range(rules.side_count):
        side, is_rival, taken = side_of(row, row[TURN] + offset), int(offset > 0), 0
        for seat in range(side, 4, rules.side_count):
            taken += row[WON + seat]
        if rules.ten_for_200 and side_contract(side, by_seat(row, BID), rules) >= BIG_CONTRACT:
            out[33 + is_rival] = 1
        if rules.boston_wins and taken == row[PLAYS] // 4:
            out[35 + is_rival] = row[PLAYS] / 26
    out[37], out[38] = rules.boston_wins, rules.side_count / 2 - 1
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
def _describe_side(row: Array, offset: int, tricks_left: int, out: Array) -> tuple[int, int, int]:
    """Returns the tricks that the side still needs, and its score if it makes the contract and if it is set."""
    rules, bids, won = rules_of(row), by_seat(row, BID), by_seat(row, WON)
    side, at = side_of(row, row[TURN] + offset), _ROLES_AT[role_of(offset, rules.side_count)]
    score, bags = row[SCORE + side], row[BAGS + side]
    points = overtricks = penalty = added = 0
    if row[PHASE] == PLAYING:
        points, _, overtricks, penalty, bags = side_points(side, bids, won, 0, bags, rules)
        added = new_bags(side, bids, won, rules)
    if bids[side] == NO_BID and row[PHASE] == PLAYING:
        need = (tricks_left + rules.side_count - 1) // rules.side_count
        if_set = score + points
        if_made = if_set + contract_points(need, True, rules)
    else:
        contract = side_contract(side, bids, rules)
        need = max(contract - side_tricks(side, bids, won, rules), 0)
        score += overtricks + penalty
        for seat in range(side, 4, rules.side_count):
            score += nil_points(bids[seat], won[seat], is_blind(row, seat), rules)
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

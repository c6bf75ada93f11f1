"""What a finished hand is worth: mostly the change in the chance of winning the game, scaled to feel like points.

Arrays are by row and then by side. They always have four columns, so that one batch can mix games with two sides and
with four. The columns of sides that a game lacks are 0.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from engine.bots.sharp.features import VARIANT_GAIN, gauge, squash
from engine.bots.sharp.jit import Array, borrowed, count, helper, kernel
from engine.bots.sharp.network import OUTLOOK_WIDTH
from engine.bots.sharp.rows import (
    BAGS,
    BID,
    BLIND,
    DEALER,
    HAND_NUMBER,
    MOST_SIDES,
    SCORE,
    SIDE_COUNT,
    WON,
    by_seat,
    leading_rival,
    rules_of,
    side_of,
)
from engine.cards import TRUMPS
from engine.legality import dealt_face_down, hand_bids_itself
from engine.rules import BIDDING_STANDARD, NEVER_BLIND, NO_BAG_LIMIT, SET_ZERO
from engine.scoring import BOSTON, NO_SIDE, PLAY_ON, ending, new_bags, side_contract, side_points, side_tricks, sweeper

# The share of a hand's worth that is the chance of winning. The rest is plain points, which keeps play sensible when
# the game is all but decided.
GAME_SHARE = 0.85
_LEAST_SPREAD = 0.02  # of chances; bounds the scale when no hand could change much
_MOST_WORTH = 5.0  # hundreds of points
# In a hand that can end the game, points only break ties, and no game that goes on is as good as one that is won.
_DECIDING_GAME_SHARE = 0.998
_LEAST_CHANCE = 0.01
# Bids and tricks by seat of a quiet hand, a set and a made Nil, each turned to every seat.
_TYPICAL_HANDS = np.array(
    [
        np.roll(hand, turn, axis=1)
        for hand in ([[4, 3, 3, 2], [4, 3, 4, 2]], [[3, 3, 3, 3], [4, 3, 4, 2]], [[0, 3, 5, 3], [0, 4, 6, 3]])
        for turn in range(4)
    ]
)

# Log odds low enough that a side which the game lacks gets no chance of winning.
_NO_SUCH_SIDE = -30

LogOdds = Callable[[Array], Array]
# The columns of a score sheet.
TOTAL, MADE, NEW_BAGS, BAG_PENALTY = range(4)


class Stakes(NamedTuple):
    """For each hand about to be played: each side's chance of the game, and its worth of a whole unit of chance."""

    chance: Array
    scale: Array


class Settled(NamedTuple):
    """Finished hands, once they are scored."""

    rows: Array  # with the standing and the dealer of the next hand
    game_over: Array
    points: Array  # the lead over the other sides' mean, in hundreds, with each bag charged its share of the penalty
    chance: Array  # of winning the game
    sheets: Array  # by hand, side and column


def settle(finished: Array, log_odds: LogOdds) -> Settled:
    rows, size = finished.copy(), len(finished)
    sheets, game_over = np.zeros((size, MOST_SIDES, 4), np.int64), np.zeros(size, np.bool_)
    points, shares = np.zeros((2, size, MOST_SIDES), np.float32)
    _score(rows, sheets, points, game_over, shares)
    return Settled(rows, game_over, points, np.where(game_over[:, None], shares, chance_of(rows, log_odds)), sheets)


def stakes_of(rows: Array, log_odds: LogOdds) -> Stakes:
    """The scale makes typical hands swing as much in worth as they do in points, whatever the score."""
    trials = np.repeat(rows, len(_TYPICAL_HANDS), axis=0)
    hands = np.tile(_TYPICAL_HANDS, (len(rows), 1, 1))
    trials[:, BID : BID + 4], trials[:, WON : WON + 4] = hands[:, 0], hands[:, 1]
    settled = settle(trials, log_odds)
    points, chances = (
        values.reshape(len(rows), -1, MOST_SIDES).std(axis=1) for values in (settled.points, settled.chance)
    )
    return Stakes(chance_of(rows, log_odds), np.minimum(points, 1.5) / (chances + _LEAST_SPREAD))


def worth(settled: Settled, stakes: Stakes, game_share: float = GAME_SHARE) -> Array:
    """Each hand's worth to each side, in hundreds of points."""
    blend = game_share * stakes.scale * (settled.chance - stakes.chance) + (1 - game_share) * settled.points
    bounded: Array = np.clip(blend, -_MOST_WORTH, _MOST_WORTH).astype(np.float32)
    return bounded


def deciding_worth(settled: Settled, stakes: Stakes) -> Array:
    """`worth`, for a hand that can end the game."""
    never_certain = _LEAST_CHANCE + (1 - 2 * _LEAST_CHANCE) * settled.chance
    chance = np.where(settled.game_over[:, None], settled.chance, never_certain)
    share = _DECIDING_GAME_SHARE
    blend: Array = share * stakes.scale * (chance - stakes.chance) + (1 - share) * settled.points
    return blend


def chance_of(rows: Array, log_odds: LogOdds) -> Array:
    """Each side's chance of the game, from each row's standing."""
    odds, chances = np.exp(log_odds(standing_inputs(rows))), np.zeros((len(rows), MOST_SIDES), np.float32)
    chances[:, : len(odds)] = (odds / odds.sum(axis=0)).T
    return chances


def winning_log_odds(dense: Callable[[str, Any], Any], sides: Any) -> Any:
    """The outlook network, in NumPy or PyTorch, by side and then row. A softmax over the sides gives their chances.

    Input 0 is a formula's guess, which the network corrects.
    """
    hidden = dense("outlook.hidden1", sides.reshape(-1, OUTLOOK_WIDTH)).clip(0)
    corrections = dense("outlook.odds_out", dense("outlook.hidden2", hidden).clip(0)).reshape(len(sides), -1)
    return corrections - corrections[0] + 2 * sides[:, :, 0]


@helper
def _bag_debt(row: Array, side: int) -> float:
    """The share of the bag penalty that the side's bags stand for."""
    rules = rules_of(row)
    return 0.0 if rules.bag_limit == NO_BAG_LIMIT else float(row[BAGS + side] * rules.bag_penalty / rules.bag_limit)


@kernel
def _score(rows: Array, sheets: Array, leads: Array, game_over: Array, shares: Array) -> None:
    rows, sheets, leads, shares = borrowed(rows), borrowed(sheets), borrowed(leads), borrowed(shares)
    for index in range(len(rows)):
        game_over[index] = score_row(rows[index], sheets[index], leads[index], shares[index])


@helper
def score_row(row: Array, sheets: Array, leads: Array, shares: Array) -> bool:
    """Moves a finished row on to the next hand's standing, and returns whether the game is over.

    `leads` and `shares` start as zeros. The shares divide a finished game among the sides in first place.
    """
    rules = rules_of(row)
    for side in range(rules.side_count):
        debt = _bag_debt(row, side)
        _score_side(row, side, sheets[side])
        gain = (sheets[side, TOTAL] + debt - _bag_debt(row, side)) / 100
        for other in range(rules.side_count):
            leads[other] += gain if other == side else -gain / (rules.side_count - 1)
    swept_by = sweeper(by_seat(row, WON), rules)
    end = ending(by_seat(row, SCORE), row[HAND_NUMBER], rules, swept_by != NO_SIDE)
    if end == BOSTON:
        shares[swept_by] = 1
    elif end != PLAY_ON:
        _share_first_place(row, shares)
    row[HAND_NUMBER] += 1
    row[DEALER] = (row[DEALER] + 1) & 3
    return end != PLAY_ON


@helper
def _share_first_place(row: Array, shares: Array) -> None:
    top, winners = max(row[SCORE], row[SCORE + leading_rival(row, 0)]), 0
    for side in range(row[SIDE_COUNT]):
        winners += row[SCORE + side] == top
    for side in range(row[SIDE_COUNT]):
        shares[side] = (row[SCORE + side] == top) / winners


@helper
def _score_side(row: Array, side: int, sheet: Array) -> None:
    rules, bids, won = rules_of(row), by_seat(row, BID), by_seat(row, WON)
    contract, nil, overtricks, sheet[BAG_PENALTY], row[BAGS + side] = side_points(
        side, bids, won, row[BLIND], row[BAGS + side], rules
    )
    sheet[TOTAL] = contract + nil + overtricks + sheet[BAG_PENALTY]
    sheet[MADE] = side_tricks(side, bids, won, rules) >= side_contract(side, bids, rules)
    sheet[NEW_BAGS] = new_bags(side, bids, won, rules)
    row[SCORE + side] += sheet[TOTAL]


def standing_inputs(rows: Array) -> Array:
    """By side, then row: the standing as that side sees it. There are as many sides as any of the rows has."""
    sides = np.zeros((rows[:, SIDE_COUNT].max(), len(rows), OUTLOOK_WIDTH), np.float32)
    _describe_standings(rows, sides)
    return sides


@kernel
def _describe_standings(rows: Array, sides: Array) -> None:
    rows, sides = borrowed(rows), borrowed(sides)
    for index in range(len(rows)):
        for side in range(len(sides)):
            if side < rows[index, SIDE_COUNT]:
                _describe_standing(rows[index], side, sides[side, index])
            else:
                sides[side, index, 0] = _NO_SUCH_SIDE


@helper
def _describe_standing(row: Array, own: int, out: Array) -> None:
    rules, rival = rules_of(row), leading_rival(row, own)
    ours, theirs, seats = row[SCORE + own], row[SCORE + rival], 4 // rules.side_count
    hands_allowed = max(rules.max_hands - row[HAND_NUMBER] + 1, 1)
    hands_likely = min(hands_allowed, 0.7 + max(rules.target_score - max(ours, theirs), 0) / (32.5 * seats))
    lead = 0.0
    for offset in range(1, rules.side_count):
        other = side_of(row, own + offset)
        debt = (_bag_debt(row, own) - _bag_debt(row, other)) * squash(hands_likely, 0.8)
        # In standard deviations of what is left to play, as a random walk would have it.
        gap = (ours - row[SCORE + other] - debt) / (30 * seats * np.sqrt(hands_likely))
        lead += gap / (rules.side_count - 1)
        if other != rival:
            # The rivals behind the leading one, which only cutthroat has, are described together.
            out[34] += VARIANT_GAIN / 2
            out[35] += VARIANT_GAIN * squash(gap, 1) / 2
            out[36] += VARIANT_GAIN * squash(gap, 4)
            out[37] += VARIANT_GAIN * max(0, 1 - max(rules.target_score - row[SCORE + other], 0) / 120)
            out[38] += VARIANT_GAIN * squash(max(ours, theirs) - row[SCORE + other], 60) / 2
    out[0] = squash(lead, 12) * 3
    out[1] = squash(ours - theirs, 30)
    out[2] = 1 / hands_likely
    out[3] = 1 / hands_allowed
    for at, side in ((4, own), (10, rival)):
        to_go = max(rules.target_score - row[SCORE + side], 0)
        out[at], out[at + 1] = 1 - squash(to_go, 60), 1 - squash(to_go, 300)
        out[at + 2] = max(0, 1 - to_go / 120)
        out[at + 3] = max(0, 1 - (row[SCORE + side] - rules.losing_score) / 300)
        if rules.bag_limit != NO_BAG_LIMIT:
            out[at + 4] = squash(_bag_debt(row, side), 200) * 3
            out[at + 5] = squash(rules.bag_penalty, 100) * 2 / (rules.bag_limit - row[BAGS + side] + 1)
    out[16] = side_of(row, row[DEALER]) == own
    out[17] = squash(rules.nil_value - 100, 100) if rules.lowest_bid == 0 else -0.5
    out[18] = rules.bag_limit == NO_BAG_LIMIT
    out[19] = rules.min_team_bid / 7
    gauge(out, 20, int(hands_likely), 4)

    if rules.bidding != BIDDING_STANDARD:
        out[23 + rules.bidding] = VARIANT_GAIN
    if rules.blind_nil_behind != NEVER_BLIND:
        out[27] = VARIANT_GAIN * squash(rules.blind_nil_value, 200)
        out[28] = VARIANT_GAIN * dealt_face_down(ours, max(ours, theirs), row[HAND_NUMBER], rules)
    out[29] = VARIANT_GAIN * (rules.set_score == SET_ZERO)
    out[30] = VARIANT_GAIN * rules.ten_for_200
    out[31] = VARIANT_GAIN * rules.nil_pass / 2
    out[32] = VARIANT_GAIN * (count(rules.deck & TRUMPS) - 13) / 3
    out[33] = VARIANT_GAIN * hand_bids_itself(row[HAND_NUMBER], rules)

"""What a finished hand is worth: mostly the change in the chance of winning the game, scaled to feel like points."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from engine.bots.sharp.features import VARIANT_GAIN, gauge, squash
from engine.bots.sharp.jit import Array, borrowed, count, helper, kernel
from engine.bots.sharp.network import OUTLOOK_WIDTH
from engine.bots.sharp.rows import BAGS, BID, BLIND, DEALER, HAND_NUMBER, SCORE, WON, by_seat, rules_of
from engine.cards import TRUMPS
from engine.legality import dealt_face_down, hand_bids_itself
from engine.rules import BIDDING_STANDARD, NEVER_BLIND, NO_BAG_LIMIT, SET_ZERO
from engine.scoring import BOSTON, PLAY_ON, ending, new_bags, side_contract, side_points, side_tricks

# The rest is plain points, which keeps play sensible when the game is all but decided.
GAME_SHARE = 0.85
_LEAST_SPREAD = 0.02
_MOST_WORTH = 5.0
# In a hand that can end the game, points only break ties, and no game that goes on is as good as one that is won.
_DECIDING_GAME_SHARE = 0.998
_LEAST_DOUBT = 0.01
# Bids and tricks by seat of a quiet hand, a set and a made Nil, each from both sides.
_TYPICAL_HANDS = np.array(
    [
        np.roll(hand, turn, axis=1)
        for hand in ([[4, 3, 3, 2], [4, 3, 4, 2]], [[3, 3, 3, 3], [4, 3, 4, 2]], [[0, 3, 5, 3], [0, 4, 6, 3]])
        for turn in range(2)
    ]
)

LogOdds = Callable[[Array], Array]
# The columns of a score sheet.
TOTAL, MADE, NEW_BAGS, BAG_PENALTY = range(4)


class Stakes(NamedTuple):
    """For each hand about to be played: NS's chance of the game, and the worth of a whole unit of chance."""

    chance: Array
    scale: Array


class Settled(NamedTuple):
    rows: Array  # with the standing and the dealer of the next hand
    game_over: Array
    points: Array  # NS's margin in hundreds, with each bag charged its share of the penalty
    chance: Array  # NS's chance of the game
    sheets: Array  # by hand, team and column


def settle(finished: Array, log_odds: LogOdds) -> Settled:
    rows, size = finished.copy(), len(finished)
    sheets, points, decided = np.empty((size, 2, 4), np.int64), np.zeros(size, np.float32), np.empty(size, np.float32)
    _score(rows, sheets, points, decided)
    game_over = decided >= 0
    return Settled(rows, game_over, points, np.where(game_over, decided, chance_of(rows, log_odds)), sheets)


def stakes_of(rows: Array, log_odds: LogOdds) -> Stakes:
    """The scale makes typical hands swing as much in worth as they do in points, whatever the score."""
    trials = np.repeat(rows, len(_TYPICAL_HANDS), axis=0)
    hands = np.tile(_TYPICAL_HANDS, (len(rows), 1, 1))
    trials[:, BID : BID + 4], trials[:, WON : WON + 4] = hands[:, 0], hands[:, 1]
    settled = settle(trials, log_odds)
    points, chances = (values.reshape(len(rows), -1).std(axis=1) for values in (settled.points, settled.chance))
    return Stakes(chance_of(rows, log_odds), np.minimum(points, 1.5) / (chances + _LEAST_SPREAD))


def worth(settled: Settled, stakes: Stakes, game_share: float = GAME_SHARE) -> Array:
    """Each hand's worth to NS, in hundreds of points."""
    blend = game_share * stakes.scale * (settled.chance - stakes.chance) + (1 - game_share) * settled.points
    bounded: Array = np.clip(blend, -_MOST_WORTH, _MOST_WORTH).astype(np.float32)
    return bounded


def deciding_worth(settled: Settled, stakes: Stakes) -> Array:
    """`worth`, for a hand that can end the game."""
    chance = np.where(settled.game_over, settled.chance, _LEAST_DOUBT + (1 - 2 * _LEAST_DOUBT) * settled.chance)
    share = _DECIDING_GAME_SHARE
    blend: Array = share * stakes.scale * (chance - stakes.chance) + (1 - share) * settled.points
    return blend


def chance_of(rows: Array, log_odds: LogOdds) -> Array:
    """NS's chance of the game, from each row's standing."""
    chance: Array = (1 + np.tanh(log_odds(standing_inputs(rows)) / 2)) / 2
    return chance


def winning_log_odds(dense: Callable[[str, Any], Any], sides: Any) -> Any:
    """The outlook network, in NumPy or PyTorch, for NS. Column 0 of `sides` is a formula's guess, which it corrects."""
    hidden = dense("outlook.hidden1", sides.reshape(-1, OUTLOOK_WIDTH)).clip(0)
    for_ns, for_ew = dense("outlook.odds_out", dense("outlook.hidden2", hidden).clip(0)).reshape(2, -1)
    return for_ns - for_ew + 4 * sides[0, :, 0]


@helper
def _bag_debt(row: Array, team: int) -> float:
    rules = rules_of(row)
    return 0.0 if rules.bag_limit == NO_BAG_LIMIT else float(row[BAGS + team] * rules.bag_penalty / rules.bag_limit)


@kernel
def _score(rows: Array, sheets: Array, margins: Array, decided: Array) -> None:
    """Moves each row on to the next hand's standing. `decided` is NS's share of a finished game, or else -1."""
    rows, sheets = borrowed(rows), borrowed(sheets)
    for index in range(len(rows)):
        row = rows[index]
        for team in range(2):
            debt = _bag_debt(row, team)
            _score_team(row, team, sheets[index, team])
            margins[index] += (1 - 2 * team) * (sheets[index, team, TOTAL] + debt - _bag_debt(row, team)) / 100
        tricks = row[WON] + row[WON + 2]
        end = ending((row[SCORE], row[SCORE + 1]), row[HAND_NUMBER], rules_of(row), tricks % 13 == 0)
        lead = tricks - 1 if end == BOSTON else row[SCORE] - row[SCORE + 1]
        decided[index] = -1.0 if end == PLAY_ON else (lead > 0) + (lead == 0) / 2
        row[HAND_NUMBER] += 1
        row[DEALER] = (row[DEALER] + 1) & 3


@helper
def _score_team(row: Array, team: int, sheet: Array) -> None:
    rules, bids, won = rules_of(row), by_seat(row, BID), by_seat(row, WON)
    contract, nil, overtricks, sheet[BAG_PENALTY], row[BAGS + team] = side_points(
        team, bids, won, row[BLIND], row[BAGS + team], rules
    )
    sheet[TOTAL] = contract + nil + overtricks + sheet[BAG_PENALTY]
    sheet[MADE] = side_tricks(team, bids, won, rules) >= side_contract(team, bids, rules)
    sheet[NEW_BAGS] = new_bags(team, bids, won, rules)
    row[SCORE + team] += sheet[TOTAL]


def standing_inputs(rows: Array) -> Array:
    """Each row's standing from NS's side, then from EW's."""
    sides = np.zeros((2, len(rows), OUTLOOK_WIDTH), np.float32)
    _describe_standings(rows, sides)
    return sides


@kernel
def _describe_standings(rows: Array, sides: Array) -> None:
    rows, sides = borrowed(rows), borrowed(sides)
    for index in range(len(rows)):
        for team in range(2):
            _describe_standing(rows[index], team, sides[team, index])


@helper
def _describe_standing(row: Array, team: int, out: Array) -> None:
    rules = rules_of(row)
    ours, theirs = row[SCORE + team], row[SCORE + 1 - team]
    hands_allowed = max(rules.max_hands - row[HAND_NUMBER] + 1, 1)
    hands_likely = min(hands_allowed, 0.7 + max(rules.target_score - max(ours, theirs), 0) / 65)
    debt = (_bag_debt(row, team) - _bag_debt(row, 1 - team)) * squash(hands_likely, 0.8)
    # The lead in standard deviations of what is left to play, as a random walk would have it.
    out[0] = squash((ours - theirs - debt) / (60 * np.sqrt(hands_likely)), 12) * 3
    out[1] = squash(ours - theirs, 30)
    out[2] = 1 / hands_likely
    out[3] = 1 / hands_allowed
    for at, side in ((4, team), (10, 1 - team)):
        to_go = max(rules.target_score - row[SCORE + side], 0)
        out[at], out[at + 1] = 1 - squash(to_go, 60), 1 - squash(to_go, 300)
        out[at + 2] = max(0, 1 - to_go / 120)
        out[at + 3] = max(0, 1 - (row[SCORE + side] - rules.losing_score) / 300)
        if rules.bag_limit != NO_BAG_LIMIT:
            out[at + 4] = squash(_bag_debt(row, side), 200) * 3
            out[at + 5] = squash(rules.bag_penalty, 100) * 2 / (rules.bag_limit - row[BAGS + side] + 1)
    out[16] = row[DEALER] & 1 == team
    out[17] = squash(rules.nil_value - 100, 100) if rules.lowest_bid == 0 else -0.5
    out[18] = rules.bag_limit == NO_BAG_LIMIT
    out[19] = rules.min_team_bid / 7
    gauge(out, 20, int(hands_likely), 4)

    if rules.bidding != BIDDING_STANDARD:
        out[23 + rules.bidding] = VARIANT_GAIN
    if rules.blind_nil_behind != NEVER_BLIND:
        out[27] = VARIANT_GAIN * squash(rules.blind_nil_value, 200)
        out[28] = VARIANT_GAIN * dealt_face_down(ours, theirs, row[HAND_NUMBER], rules)
    out[29] = VARIANT_GAIN * (rules.set_score == SET_ZERO)
    out[30] = VARIANT_GAIN * rules.ten_for_200
    out[31] = VARIANT_GAIN * rules.nil_pass / 2
    out[32] = VARIANT_GAIN * (count(rules.deck & TRUMPS) - 13) / 3
    out[33] = VARIANT_GAIN * hand_bids_itself(row[HAND_NUMBER], rules)

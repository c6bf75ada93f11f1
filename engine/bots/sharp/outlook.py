"""What a finished hand is worth: mostly the change in the chance of winning the game, scaled to feel like points."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.bots.sharp.features import gauge, squash
from engine.bots.sharp.jit import Array, kernel
from engine.bots.sharp.network import OUTLOOK_WIDTH
from engine.bots.sharp.rows import BAGS, BID, DEALER, HAND_NUMBER, SCORE, WON, rules_of
from engine.rules import NO_BAG_LIMIT
from engine.scoring import PLAY_ON, ending, team_points

# The rest is plain points, which keeps play sensible when the game is all but decided.
GAME_SHARE = 0.85
_LEAST_SPREAD = 0.02
_MOST_WORTH = 5.0
# Bids and tricks by seat of a quiet hand, a set and a made Nil, each from both sides.
_TYPICAL_HANDS = np.array(
    [
        np.roll(hand, turn, axis=1)
        for hand in ([[4, 3, 3, 2], [4, 3, 4, 2]], [[3, 3, 3, 3], [4, 3, 4, 2]], [[0, 3, 5, 3], [0, 4, 6, 3]])
        for turn in range(2)
    ]
)

LogOdds = Callable[[Array], Array]


class Stakes(NamedTuple):
    """For each hand about to be played: NS's chance of the game, and the worth of a whole unit of chance."""

    chance: Array
    scale: Array


class Settled(NamedTuple):
    rows: Array  # with the standing and the dealer of the next hand
    game_over: Array
    points: Array  # NS's margin in hundreds, with each bag charged its share of the penalty
    chance: Array  # NS's chance of the game


def settle(finished: Array, log_odds: LogOdds) -> Settled:
    rows = finished.copy()
    game_over, points = _score(rows)
    decided = (1 + np.sign(rows[:, SCORE] - rows[:, SCORE + 1])) / 2
    return Settled(rows, game_over, points, np.where(game_over, decided, _chance(rows, log_odds)))


def stakes_of(rows: Array, log_odds: LogOdds) -> Stakes:
    """The scale makes typical hands swing as much in worth as they do in points, whatever the score."""
    trials = np.repeat(rows, len(_TYPICAL_HANDS), axis=0)
    hands = np.tile(_TYPICAL_HANDS, (len(rows), 1, 1))
    trials[:, BID : BID + 4], trials[:, WON : WON + 4] = hands[:, 0], hands[:, 1]
    settled = settle(trials, log_odds)
    points, chances = (values.reshape(len(rows), -1).std(axis=1) for values in (settled.points, settled.chance))
    return Stakes(_chance(rows, log_odds), np.minimum(points, 1.5) / (chances + _LEAST_SPREAD))


def worth(settled: Settled, stakes: Stakes, game_share: float = GAME_SHARE) -> Array:
    """Each hand's worth to NS, in hundreds of points."""
    blend = game_share * stakes.scale * (settled.chance - stakes.chance) + (1 - game_share) * settled.points
    bounded: Array = np.clip(blend, -_MOST_WORTH, _MOST_WORTH).astype(np.float32)
    return bounded


def _chance(rows: Array, log_odds: LogOdds) -> Array:
    chance: Array = 1 / (1 + np.exp(-log_odds(standing_inputs(rows))))
    return chance


@kernel
def _bag_debt(row: Array, team: int) -> float:
    rules = rules_of(row)
    return 0.0 if rules.bag_limit == NO_BAG_LIMIT else float(row[BAGS + team] * rules.bag_penalty / rules.bag_limit)


@kernel
def _score(rows: Array) -> tuple[Array, Array]:
    game_over, margins = np.zeros(len(rows), np.bool_), np.zeros(len(rows), np.float32)
    for index in range(len(rows)):
        row = rows[index]
        rules = rules_of(row)
        for team in range(2):
            debt = _bag_debt(row, team)
            contract, nil, overtricks, penalty, row[BAGS + team] = team_points(
                row[BID + team], row[WON + team], row[BID + team + 2], row[WON + team + 2], row[BAGS + team], rules
            )
            points = contract + nil + overtricks + penalty
            row[SCORE + team] += points
            margins[index] += (1 - 2 * team) * (points + debt - _bag_debt(row, team)) / 100
        game_over[index] = ending(row[SCORE], row[SCORE + 1], row[HAND_NUMBER], rules) != PLAY_ON
        row[HAND_NUMBER] += 1
        row[DEALER] = (row[DEALER] + 1) % 4
    return game_over, margins


@kernel
def standing_inputs(rows: Array) -> Array:
    """Each row's standing from NS's side, then from EW's."""
    sides = np.zeros((2, len(rows), OUTLOOK_WIDTH), np.float32)
    for index in range(len(rows)):
        for team in range(2):
            _describe_standing(rows[index], team, sides[team, index])
    return sides


@kernel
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

"""Plays one hand at every table in lockstep, and turns it into lessons for each network."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from engine.bots.sharp.features import ROLES, role_of
from engine.bots.sharp.inference import Networks
from engine.bots.sharp.jit import Array
from engine.bots.sharp.moves import WAIT, make_moves
from engine.bots.sharp.network import LAST_JUDGED_PLAYS
from engine.bots.sharp.outlook import settle, stakes_of, standing_inputs, worth
from engine.bots.sharp.rows import BID, PASSING, PHASE, PLAYING, PLAYS, PLAYS_IN_HAND, SIDE_COUNT, TURN, WON
from engine.legality import NIL
from engine.state import MAX_STEPS
from training.bidding import BidLesson, bid_only, draw_bids, value_bids
from training.cards import CardChoices, CardLesson, try_cards
from training.guests import LEARNER, LEVELS, NOISY, OLDER, with_habits
from training.mimicry import mimic_bids, mimic_cards
from training.rule_bots import RuleBots
from training.schedule import Schedule
from training.tables import CLOCKWISE_FROM, Tables

_PASS_TEMPERATURE = 2.0
# In a loose start every seat plays as the noisy guest does, for up to this many moves. It leads to positions that
# people reach and good players do not.
_LOOSE_START_CHANCE, _LONGEST_LOOSE_START = 0.08, 32
_TRICK_FORECAST_IMPORTANCE = 0.15


class CriticLesson(NamedTuple):
    rows: Array
    targets: Array  # as `network.critic_outputs`
    importance: Array  # of each target


class OutlookLesson(NamedTuple):
    sides: Array  # by hand, then side
    chance: Array


_Columns = TypeVar("_Columns", BidLesson, CardChoices, CardLesson, CriticLesson, OutlookLesson)


class Lessons(NamedTuple):
    player: CardLesson
    bidder: BidLesson
    critic: CriticLesson
    outlook: OutlookLesson


class _Step(NamedTuple):
    """The positions, at one step of the hand, that the critic is taught."""

    tables: Array
    rows: Array
    values: Array  # the critic's, by side


def play_round(
    tables: Tables, learner: Networks, older: Networks, schedule: Schedule, rng: np.random.Generator
) -> tuple[Lessons, Array]:
    """The lessons, and the finished rows."""
    opening, seating = tables.deal(rng, schedule.guests)
    rows, rule_bots, each = opening.copy(), RuleBots(opening, tables.rules), np.arange(len(opening))
    history = np.empty((len(rows), MAX_STEPS), np.int64)
    starts_loosely = schedule.guests & (rng.random(len(rows)) < _LOOSE_START_CHANCE)
    loose_moves = starts_loosely * rng.integers(4, _LONGEST_LOOSE_START, len(rows), endpoint=True)
    steps, card_choices, card_lessons, bid_lessons, number = [], [], [], [], 0
    while (rows[:, PLAYS] < PLAYS_IN_HAND).any():
        who, phases = seating[each, rows[:, TURN]], rows[:, PHASE]
        options, scores, _ = learner.preferences(rows)
        options[who == OLDER], scores[who == OLDER], _ = older.preferences(rows[who == OLDER])
        choosing, own = options[:, 1] != WAIT, who == LEARNER

        loose, passes, bids = number < loose_moves, phases == PASSING, choosing & (phases < PASSING)
        leanings = with_habits(rows, np.where(loose, NOISY, who), options, scores, rng)
        leanings[passes] += _PASS_TEMPERATURE * rng.gumbel(size=leanings[passes].shape)
        choice = leanings.argmax(axis=1)
        choice[bids] = draw_bids(rows[bids], options[bids], leanings[bids], schedule, rng)
        if (taught := bids & own).any():
            bid_lessons.append(value_bids(learner, rows[taught], options[taught], scores[taught], rng))
        moves = options[each, choice]
        at = np.flatnonzero(choosing & (LEVELS[who] != ""))
        for table in at.tolist():
            moves[table] = rule_bots.move(table, LEVELS[who[table]], history[table, :number].tolist())
        bid_lessons.append(mimic_bids(rows[at], moves[at]))
        card_lessons.append(mimic_cards(rows[at], options[at], moves[at]))

        between_tricks = (phases == PLAYING) & (rows[:, PLAYS] % 4 == 0) & (rows[:, PLAYS] <= LAST_JUDGED_PLAYS)
        # The critic is not taught during a loose start, or it would come to expect loose play.
        at = np.flatnonzero((between_tricks | (phases < PASSING)) & ~loose)
        steps.append(_Step(at, rows[at], learner.values(rows[at])))
        at = np.flatnonzero(choosing & own & (phases == PLAYING))
        card_choices.append(CardChoices(at, rows[at], options[at], scores[at]))
        history[:, number], number = moves, number + 1
        make_moves(rows, moves)

    for _ in range(schedule.extra_biddings):
        bid_lessons += bid_only(learner, tables.deal(rng, with_guests=False)[0], schedule, rng)
    settled = settle(rows, learner.log_odds)
    stakes = stakes_of(opening, learner.log_odds)
    card_lessons.append(try_cards(learner, joined(card_choices), stakes, schedule.game_share, rng))
    critic = _look_back(steps, rows, worth(settled, stakes, schedule.game_share), schedule.trace_decay)
    outlook = OutlookLesson(standing_inputs(opening).swapaxes(0, 1), settled.chance.astype(np.float32))
    tables.advance(settled, rng)
    return Lessons(joined(card_lessons), joined(bid_lessons), critic, outlook), rows


def joined(parts: Sequence[_Columns]) -> _Columns:
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))


def _look_back(steps: list[_Step], finished: Array, outcome: Array, decay: float) -> CriticLesson:
    """Works back from the hand's outcome. A position's target mixes what followed it with the critic's next value."""
    returns, lessons = outcome.copy(), []
    for step in reversed(steps):
        following = returns[step.tables]
        lessons.append(_critic_lesson(step.rows, following, finished[step.tables]))
        returns[step.tables] = decay * following + (1 - decay) * step.values
    return joined(lessons)


def _critic_lesson(rows: Array, worths: Array, finished: Array) -> CriticLesson:
    """`worths` are by side, and the critic gives them by role. Roles that a game lacks get no importance."""
    targets, importance = np.zeros((2, len(rows), ROLES + 8), np.float32)
    targets[:, ROLES:], importance[:, ROLES:] = _trick_forecasts(rows, finished), _TRICK_FORECAST_IMPORTANCE
    for side_count in np.unique(rows[:, SIDE_COUNT]).tolist():
        at = np.flatnonzero(rows[:, SIDE_COUNT] == side_count)
        for offset in range(side_count):
            targets[at, role_of(offset, side_count)] = worths[at, (rows[at, TURN] + offset) % side_count]
            importance[at, role_of(offset, side_count)] = 1 / side_count
    return CriticLesson(rows, targets, importance)


def _trick_forecasts(rows: Array, finished: Array) -> Array:
    """From the mover clockwise: the tricks that each seat goes on to take, and whether its Nil fails."""
    seats = CLOCKWISE_FROM[rows[:, TURN]]
    final, so_far = (np.take_along_axis(source, WON + seats, axis=1) for source in (finished, rows))
    failed_nils = (np.take_along_axis(rows, BID + seats, axis=1) == NIL) & (final > 0)
    return np.column_stack([(final - so_far) / 3, failed_nils]).astype(np.float32)

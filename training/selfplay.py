"""Plays one hand at every table in lockstep, and turns it into lessons for each network."""

from typing import NamedTuple, TypeVar

import numpy as np

from engine.bots.sharp.inference import Networks
from engine.bots.sharp.jit import Array
from engine.bots.sharp.moves import WAIT, make_moves
from engine.bots.sharp.network import LAST_JUDGED_PLAYS
from engine.bots.sharp.outlook import settle, stakes_of, standing_inputs, worth
from engine.bots.sharp.rows import BID, PASSING, PHASE, PLAYING, PLAYS, PLAYS_IN_HAND, TURN, WON
from engine.legality import NIL
from engine.state import MAX_STEPS
from training.bidding import BidLesson, bid_only, draw_bids, value_bids
from training.cards import CardChoices, CardLesson, try_cards
from training.guests import RuleGuests
from training.schedule import Schedule
from training.tables import CASUAL, CLOCKWISE_FROM, LEARNER, OLDER, REGULAR, Tables

_CARD_TEMPERATURE, _PASS_TEMPERATURE = 0.6, 2.0


class CriticLesson(NamedTuple):
    rows: Array
    targets: Array


_Columns = TypeVar("_Columns", BidLesson, CardChoices, CriticLesson)


class OutlookLesson(NamedTuple):
    sides: Array  # by hand, then side
    chance: Array


class Lessons(NamedTuple):
    player: CardLesson
    bidder: BidLesson
    critic: CriticLesson
    outlook: OutlookLesson


class _Step(NamedTuple):
    """The tables at which one step of the hand was a real choice of a bid or a card."""

    tables: Array
    rows: Array
    values: Array  # the critic's, for NS


def play_round(
    tables: Tables, learner: Networks, older: Networks, schedule: Schedule, rng: np.random.Generator
) -> tuple[Lessons, Array]:
    """The lessons, and the finished rows."""
    opening, seating = tables.deal(rng, schedule.guests)
    rows, guests, each = opening.copy(), RuleGuests(opening, tables.rules), np.arange(len(opening))
    history = np.empty((len(rows), MAX_STEPS), np.int64)
    steps, card_choices, bid_lessons, number = [], [], [], 0
    while (rows[:, PLAYS] < PLAYS_IN_HAND).any():
        who, phases = seating[each, rows[:, TURN]], rows[:, PHASE]
        options, scores, _ = learner.preferences(rows)
        options[who == OLDER], scores[who == OLDER], _ = older.preferences(rows[who == OLDER])
        choosing, own = options[:, 1] != WAIT, who == LEARNER

        choice = np.zeros(len(rows), np.int64)
        cards, bids = choosing & (phases >= PASSING), choosing & (phases < PASSING)
        temperatures = np.where(phases[cards, None] == PASSING, _PASS_TEMPERATURE, _CARD_TEMPERATURE)
        choice[cards] = (scores[cards] + temperatures * rng.gumbel(size=scores[cards].shape)).argmax(axis=1)
        choice[bids] = draw_bids(rows[bids], options[bids], scores[bids], schedule, rng)
        if (taught := bids & own).any():
            bid_lessons.append(value_bids(learner, rows[taught], options[taught], scores[taught], rng))
        moves = options[each, choice]
        for table in np.flatnonzero(choosing & np.isin(who, (CASUAL, REGULAR))).tolist():
            moves[table] = guests.move(table, who[table], history[table, :number].tolist())

        between_tricks = (phases == PLAYING) & (rows[:, PLAYS] % 4 == 0) & (rows[:, PLAYS] <= LAST_JUDGED_PLAYS)
        at = np.flatnonzero(between_tricks | (phases < PASSING))
        steps.append(_Step(at, rows[at], learner.values(rows[at])))
        at = np.flatnonzero(choosing & own & (phases == PLAYING))
        card_choices.append(CardChoices(at, rows[at], options[at], scores[at]))
        history[:, number], number = moves, number + 1
        make_moves(rows, moves)

    for _ in range(schedule.extra_biddings):
        bid_lessons += bid_only(learner, tables.deal(rng, with_guests=False)[0], schedule, rng)
    settled = settle(rows, learner.log_odds)
    stakes = stakes_of(opening, learner.log_odds)
    player = try_cards(learner, _joined(card_choices), stakes, schedule.game_share, rng)
    critic = _look_back(steps, rows, worth(settled, stakes, schedule.game_share), schedule.trace_decay)
    outlook = OutlookLesson(standing_inputs(opening).swapaxes(0, 1), settled.chance.astype(np.float32))
    tables.advance(settled, rng)
    return Lessons(player, _joined(bid_lessons), critic, outlook), rows


def _joined(parts: list[_Columns]) -> _Columns:
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))


def _look_back(steps: list[_Step], finished: Array, outcome: Array, decay: float) -> CriticLesson:
    """Values each position by its lambda-return."""
    returns, lessons = outcome.copy(), []
    for step in reversed(steps):
        sign, following = (1 - 2 * (step.rows[:, TURN] & 1)).astype(np.float32), returns[step.tables]
        targets = np.column_stack([following * sign, _side_targets(step.rows, finished[step.tables])])
        lessons.append(CriticLesson(step.rows, targets))
        returns[step.tables] = decay * following + (1 - decay) * step.values
    return _joined(lessons)


def _side_targets(rows: Array, finished: Array) -> Array:
    """From the mover clockwise: the tricks that each seat goes on to take, and whether its Nil fails."""
    seats = CLOCKWISE_FROM[rows[:, TURN]]
    final, so_far = (np.take_along_axis(source, WON + seats, axis=1) for source in (finished, rows))
    failed_nils = (np.take_along_axis(rows, BID + seats, axis=1) == NIL) & (final > 0)
    return np.column_stack([(final - so_far) / 3, failed_nils]).astype(np.float32)

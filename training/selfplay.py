"""Plays one hand at every table in lockstep, and turns it into lessons for each network."""

from typing import NamedTuple

import numpy as np

from engine.bots.sharp.inference import Networks
from engine.bots.sharp.jit import Array
from engine.bots.sharp.moves import WAIT, make_moves
from engine.bots.sharp.outlook import settle, stakes_of, standing_inputs, worth
from engine.bots.sharp.rows import BID, PASSING, PHASE, PLAYING, PLAYS, PLAYS_IN_HAND, TURN, WON
from engine.legality import NIL
from engine.state import MAX_STEPS
from training.bidding import BidLesson, bid_only, draw_bids, value_bids
from training.guests import RuleGuests
from training.schedule import Schedule
from training.tables import CASUAL, CLOCKWISE_FROM, LEARNER, OLDER, REGULAR, Tables

_PASS_TEMPERATURE = 2.0


class CardLesson(NamedTuple):
    rows: Array
    choice: Array
    log_probability: Array
    advantage: Array


class CriticLesson(NamedTuple):
    rows: Array
    targets: Array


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
    learners_card: Array  # which of them are a card that the learner chose
    choice: Array
    log_probability: Array


def play_round(
    tables: Tables, learner: Networks, older: Networks, schedule: Schedule, rng: np.random.Generator
) -> tuple[Lessons, Array]:
    """The lessons, and the finished rows."""
    opening, seating = tables.deal(rng, schedule.guests)
    rows, guests, each = opening.copy(), RuleGuests(opening, tables.rules), np.arange(len(opening))
    history = np.empty((len(rows), MAX_STEPS), np.int64)
    steps, bid_lessons, number = [], [], 0
    while (rows[:, PLAYS] < PLAYS_IN_HAND).any():
        who, phases = seating[each, rows[:, TURN]], rows[:, PHASE]
        options, scores, _ = learner.preferences(rows)
        options[who == OLDER], scores[who == OLDER], _ = older.preferences(rows[who == OLDER])
        choosing, own = options[:, 1] != WAIT, who == LEARNER

        choice, log_probability = np.zeros(len(rows), np.int64), np.zeros(len(rows), np.float32)
        cards, bids = choosing & (phases >= PASSING), choosing & (phases < PASSING)
        temperatures = np.where(phases[cards, None] == PASSING, _PASS_TEMPERATURE, 1)
        choice[cards], log_probability[cards] = _draw_cards(scores[cards] / temperatures, rng)
        choice[bids] = draw_bids(rows[bids], options[bids], scores[bids], schedule, rng)
        if (taught := bids & own).any():
            bid_lessons.append(value_bids(learner, rows[taught], options[taught], scores[taught], rng))
        moves = options[each, choice]
        for table in np.flatnonzero(choosing & np.isin(who, (CASUAL, REGULAR))).tolist():
            moves[table] = guests.move(table, who[table], history[table, :number].tolist())

        at = np.flatnonzero(choosing & (phases != PASSING))
        learners_card = (own & (phases == PLAYING))[at]
        steps.append(_Step(at, rows[at], learner.values(rows[at]), learners_card, choice[at], log_probability[at]))
        history[:, number], number = moves, number + 1
        make_moves(rows, moves)

    for _ in range(schedule.extra_biddings):
        bid_lessons += bid_only(learner, tables.deal(rng, with_guests=False)[0], schedule, rng)
    settled = settle(rows, learner.log_odds)
    outcome = worth(settled, stakes_of(opening, learner.log_odds), schedule.game_share)
    outlook = OutlookLesson(standing_inputs(opening).swapaxes(0, 1), settled.chance.astype(np.float32))
    tables.advance(settled, rng)
    player, critic = _look_back(steps, rows, outcome, schedule.trace_decay)
    return Lessons(player, BidLesson(*map(np.concatenate, zip(*bid_lessons, strict=True))), critic, outlook), rows


def _draw_cards(logits: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """Each row's choice, and its log-probability."""
    choice = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
    return choice, logits[np.arange(len(logits)), choice] - np.logaddexp.reduce(logits, axis=1)


def _look_back(steps: list[_Step], finished: Array, outcome: Array, decay: float) -> tuple[CardLesson, CriticLesson]:
    """Credits each choice with its lambda-return, less the critic's value before it."""
    returns = outcome.copy()
    cards, critic = [], []
    for step in reversed(steps):
        sign, following = (1 - 2 * (step.rows[:, TURN] & 1)).astype(np.float32), returns[step.tables]
        critic.append((step.rows, np.column_stack([following * sign, _side_targets(step.rows, finished[step.tables])])))
        columns = (step.rows, step.choice, step.log_probability, (following - step.values) * sign)
        cards.append([column[step.learners_card] for column in columns])
        returns[step.tables] = decay * following + (1 - decay) * step.values
    return (
        CardLesson(*map(np.concatenate, zip(*cards, strict=True))),
        CriticLesson(*map(np.concatenate, zip(*critic, strict=True))),
    )


def _side_targets(rows: Array, finished: Array) -> Array:
    """From the mover clockwise: the tricks that each seat goes on to take, and whether its Nil fails."""
    seats = CLOCKWISE_FROM[rows[:, TURN]]
    final, so_far = (np.take_along_axis(source, WON + seats, axis=1) for source in (finished, rows))
    failed_nils = (np.take_along_axis(rows, BID + seats, axis=1) == NIL) & (final > 0)
    return np.column_stack([(final - so_far) / 3, failed_nils]).astype(np.float32)

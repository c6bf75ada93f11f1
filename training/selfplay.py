"""Plays one hand at every table in lockstep, and turns it into lessons for each network."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from engine.bots.sharp.jit import Array
from engine.bots.sharp.outlook import settle, stakes_of, standing_inputs, worth
from engine.bots.sharp.rows import BID, BIDS_IN_HAND, STEPS_IN_HAND, WON, forced_moves, make_moves, movers
from engine.legality import NIL, NO_CARD
from training.guests import RuleGuests
from training.model import IMPOSSIBLE, Model
from training.schedule import Schedule
from training.tables import CASUAL, LEARNER, OLDER, REGULAR, Tables

_ODD_BID_CHANCE = 0.002
_LIKELY_BIDS_VALUED = 3
_ODD_BID_WEIGHT = 0.05


class CardLesson(NamedTuple):
    rows: Array
    choice: Array
    log_probability: Array
    advantage: Array


class BidLesson(NamedTuple):
    rows: Array
    bids: Array  # a few bids for each row
    values: Array  # the critic's value of the row after each
    importance: Array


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


@dataclass
class _Step:
    """The tables at which one step of the hand was a real choice."""

    tables: Array
    rows: Array
    values: Array  # the critic's, for NS
    learners: Array  # which of those choices the learner made
    choice: Array = field(init=False)
    log_probability: Array = field(init=False)


def play_round(
    tables: Tables, model: Model, older: Model, schedule: Schedule, rng: np.random.Generator
) -> tuple[Lessons, Array]:
    """The lessons, and the finished rows."""
    opening, company = tables.deal(rng, schedule.mixed_company)
    rows, guests = opening.copy(), RuleGuests(opening, tables.rules)
    history = np.empty((len(rows), STEPS_IN_HAND), np.int64)
    steps, bid_lessons = [], []
    for number in range(STEPS_IN_HAND):
        moves = forced_moves(rows)
        if len(choosing := np.flatnonzero(moves == NO_CARD)):
            before = rows[choosing]
            who = company[choosing, movers(before)]
            step = _Step(choosing, before, model.judge(before)[:, 0].numpy() * _sign(before), who == LEARNER)
            steps.append(step)
            own, theirs = choosing[step.learners], choosing[who == OLDER]
            if number < BIDS_IN_HAND:
                moves[own], bid_order = _bid(model, rows[own], schedule, rng)
                bid_lessons.append(_value_bids(model, rows[own], bid_order, rng))
                if len(theirs):
                    moves[theirs] = _bid(older, rows[theirs], schedule, rng)[0]
            else:
                moves[own], step.choice, step.log_probability = _play(model, rows[own], rng)
                if len(theirs):
                    moves[theirs] = _play(older, rows[theirs], rng)[0]
            for guest in (CASUAL, REGULAR):
                for table in choosing[who == guest].tolist():
                    moves[table] = guests.move(table, guest, history[table, :number].tolist())
        history[:, number] = moves
        make_moves(rows, moves)

    settled = settle(rows, model.log_odds)
    outcome = worth(settled, stakes_of(opening, model.log_odds), schedule.game_share)
    outlook = OutlookLesson(standing_inputs(opening).swapaxes(0, 1), settled.chance.astype(np.float32))
    tables.advance(settled, rng)
    cards, critic = _look_back(steps, rows, outcome, schedule.trace_decay)
    return Lessons(cards, BidLesson(*map(np.concatenate, zip(*bid_lessons, strict=True))), critic, outlook), rows


def _sign(rows: Array) -> Array:
    """Turns a value for NS into one for the mover's team, and back."""
    return (1 - 2 * (movers(rows) & 1)).astype(np.float32)


def _sample(logits: Array, rng: np.random.Generator) -> Array:
    choice: Array = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
    return choice


def _play(model: Model, rows: Array, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    log_probabilities, cards, _ = model.play(rows)
    logs = log_probabilities.numpy()
    choice, each = _sample(logs, rng), np.arange(len(rows))
    return cards[each, choice], choice, logs[each, choice]


def _bid(model: Model, rows: Array, schedule: Schedule, rng: np.random.Generator) -> tuple[Array, Array]:
    """A bid for each row, and the bids' values with the forbidden ones at IMPOSSIBLE."""
    predicted, allowed = model.bid(rows)
    values = np.where(allowed, predicted.numpy(), IMPOSSIBLE)
    logits = values / schedule.bid_temperature
    logits[:, NIL] += schedule.nil_bonus / schedule.bid_temperature
    odd = rng.random(len(rows)) < _ODD_BID_CHANCE
    logits[odd] = np.where(allowed[odd], 0, IMPOSSIBLE)
    return _sample(logits, rng), values


def _value_bids(model: Model, rows: Array, predicted: Array, rng: np.random.Generator) -> BidLesson:
    """Asks the critic about the likeliest bids, Nil and one at random. It sees every hand; the bidder averages."""
    likely = 1 + (-predicted[:, 1:]).argsort(axis=1, kind="stable")[:, :_LIKELY_BIDS_VALUED]
    odd = _sample(np.where(predicted > IMPOSSIBLE, 0, IMPOSSIBLE), rng)
    bids = np.column_stack([likely, np.full(len(rows), NIL), odd])
    after = np.repeat(rows, bids.shape[1], axis=0)
    make_moves(after, bids.ravel())
    # An opponent always moves next.
    values = -model.judge(after)[:, 0].numpy().reshape(bids.shape)
    shortfall = predicted.max(axis=1, keepdims=True) - np.take_along_axis(predicted, bids, axis=1)
    importance = np.clip(1.3 - shortfall, _ODD_BID_WEIGHT, 1) * (shortfall < -IMPOSSIBLE / 2)
    return BidLesson(rows, bids, values, importance.astype(np.float32))


def _look_back(steps: list[_Step], finished: Array, outcome: Array, decay: float) -> tuple[CardLesson, CriticLesson]:
    """Credits each choice with its lambda-return, less the critic's value before it."""
    returns = outcome.copy()
    cards, critic = [], []
    for number, step in reversed(list(enumerate(steps))):
        sign, following = _sign(step.rows), returns[step.tables]
        critic.append((step.rows, np.column_stack([following * sign, _side_targets(step.rows, finished[step.tables])])))
        if number >= BIDS_IN_HAND:
            advantage = ((following - step.values) * sign)[step.learners]
            cards.append((step.rows[step.learners], step.choice, step.log_probability, advantage))
        returns[step.tables] = decay * following + (1 - decay) * step.values
    return (
        CardLesson(*map(np.concatenate, zip(*cards, strict=True))),
        CriticLesson(*map(np.concatenate, zip(*critic, strict=True))),
    )


def _side_targets(rows: Array, finished: Array) -> Array:
    """From the mover clockwise: the tricks that each seat goes on to take, and whether its Nil fails."""
    seats = (movers(rows)[:, None] + np.arange(4)) % 4
    final, so_far = (np.take_along_axis(source, WON + seats, axis=1) for source in (finished, rows))
    failed_nils = (np.take_along_axis(rows, BID + seats, axis=1) == NIL) & (final > 0)
    return np.column_stack([(final - so_far) / 3, failed_nils]).astype(np.float32)

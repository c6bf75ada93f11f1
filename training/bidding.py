"""Bids in self-play, and what the bidder is taught."""

from typing import NamedTuple

import numpy as np

from engine.bots.sharp.inference import Networks
from engine.bots.sharp.jit import Array
from engine.bots.sharp.moves import WAIT, make_moves
from engine.bots.sharp.rows import MOST_SIDES, PASSING, PHASE, RULES, movers_sides
from engine.legality import BLIND_NIL, NIL
from engine.rules import RuleCodes
from training.schedule import Schedule

_ODD_BID_CHANCE = 0.002
_LIKELY_BIDS_VALUED = 3
BIDS_VALUED = _LIKELY_BIDS_VALUED + 2  # with Nil and one at random
_ODD_BID_WEIGHT = 0.05
_NIL_PASS = RULES + RuleCodes._fields.index("nil_pass")


class BidLesson(NamedTuple):
    rows: Array
    bids: Array  # a few move numbers for each row
    values: Array  # the critic's value of the row after each
    importance: Array


def draw_bids(rows: Array, options: Array, scores: Array, schedule: Schedule, rng: np.random.Generator) -> Array:
    """Each row's choice, as a place among its options. A Nil or a Blind Nil is always in the first."""
    logits = (scores + schedule.nil_bonus * (options == NIL)) / schedule.bid_temperature
    odd = rng.random(len(rows)) < _ODD_BID_CHANCE
    logits[odd] = np.where(options[odd] == WAIT, -np.inf, 0)
    choice = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
    untried = (options[:, 0] == BLIND_NIL) | (options[:, 0] == NIL) & (rows[:, _NIL_PASS] > 0)
    return np.where(untried & (rng.random(len(rows)) < schedule.trial_chance), 0, choice)


def value_bids(networks: Networks, rows: Array, options: Array, scores: Array, rng: np.random.Generator) -> BidLesson:
    """Asks the critic about the likeliest bids, Nil and one at random. It sees every hand; the bidder averages."""
    likely = 1 + (-scores[:, 1:]).argsort(axis=1, kind="stable")[:, :_LIKELY_BIDS_VALUED]
    places = np.column_stack([likely, np.zeros(len(rows), np.int64), rng.integers((options != WAIT).sum(axis=1))])
    bids = np.take_along_axis(options, places, axis=1)
    after = np.repeat(rows, bids.shape[1], axis=0)
    make_moves(after, bids.ravel())
    _finish_passes(networks, after)
    values = networks.values(after).reshape(*bids.shape, MOST_SIDES)[np.arange(len(rows)), :, movers_sides(rows)]
    shortfall = scores.max(axis=1, keepdims=True) - np.take_along_axis(scores, places, axis=1)
    importance = np.clip(1.3 - shortfall, _ODD_BID_WEIGHT, 1) * (bids != WAIT)
    return BidLesson(rows, bids.clip(0), values.astype(np.float32), importance.astype(np.float32))


def bid_only(networks: Networks, rows: Array, schedule: Schedule, rng: np.random.Generator) -> list[BidLesson]:
    """The lessons of bidding these deals. They cost little beside the play, and the bidder gets few otherwise."""
    lessons = []
    while len(rows := rows[rows[:, PHASE] < PASSING]):
        options, scores, _ = networks.preferences(rows)
        choosing = options[:, 1] != WAIT
        lessons.append(value_bids(networks, rows[choosing], options[choosing], scores[choosing], rng))
        choice = np.where(choosing, draw_bids(rows, options, scores, schedule, rng), 0)
        make_moves(rows, options[np.arange(len(rows)), choice])
    return lessons


def _finish_passes(networks: Networks, rows: Array) -> None:
    """The critic is never asked in the middle of them."""
    while len(passing := np.flatnonzero(rows[:, PHASE] == PASSING)):
        some = rows[passing]
        options, scores, _ = networks.preferences(some)
        make_moves(some, options[np.arange(len(some)), scores.argmax(axis=1)])
        rows[passing] = some

"""How well each sampled deal explains what the other seats have bid and played."""

import numpy as np

from engine.bots.sharp.inference import Networks, softmax
from engine.bots.sharp.jit import Array, count, kernel
from engine.bots.sharp.rows import (
    BID,
    BIDS_IN_HAND,
    HAND,
    PLAYED,
    STEP,
    equal_cards,
    forced_moves,
    legal_moves,
    mover,
    movers,
    stand_in_for,
)
from engine.legality import NO_CARD

# Other players are not Sharp. These soften its own preferences, and the floors keep an odd move from ruling a deal out.
_BID_TEMPERATURE = 0.1
_CARD_TEMPERATURE = 1.5
_BID_FLOOR = 0.01
_CARD_FLOOR = 0.08
_PLAYS_EQUALS_AS_SHARP_DOES = 0.7


def log_likelihoods(networks: Networks, history: Array, deals: Array, steps: Array) -> tuple[Array, int]:
    """For each deal, over the given steps of `history`. Also returns the network evaluations spent."""
    total, work = np.zeros(len(deals)), 0
    if len(bid_steps := steps[steps < BIDS_IN_HAND]):
        rows = _rewind(history, deals, bid_steps)
        chances = softmax(networks.preferences(rows)[1] / _BID_TEMPERATURE)
        made = chances[np.arange(len(rows)), history[-1, BID + movers(rows)]]
        total += np.log(made + _BID_FLOOR).reshape(len(deals), -1).sum(axis=1)
        work += len(rows) // 2  # the bidder is half the player's size
    if len(card_steps := steps[steps >= BIDS_IN_HAND]):
        rows = _rewind(history, deals, card_steps)
        options, chances = forced_moves(rows)[:, None].repeat(14, axis=1), np.full((len(rows), 14), 1 / 14)
        if len(choosing := np.flatnonzero(options[:, 0] == NO_CARD)):
            options[choosing], logits = networks.preferences(rows[choosing])
            chances[choosing] = softmax(logits / _CARD_TEMPERATURE)
        total += np.log(_card_chances(history, rows, options, chances)).reshape(len(deals), -1).sum(axis=1)
        work += len(choosing)
    return total, work


@kernel
def _rewind(history: Array, deals: Array, steps: Array) -> Array:
    """By deal, then step: the row as it stood, with the hand that its mover would have held."""
    rows = np.empty((len(deals) * len(steps), history.shape[1]), np.int64)
    for index in range(len(rows)):
        row, deal, step = rows[index], deals[index // len(steps)], steps[index % len(steps)]
        for column in range(len(row)):
            row[column] = history[step, column]
        seat = mover(row)
        row[HAND + seat] = (deal[HAND + seat] | deal[PLAYED + seat]) & ~row[PLAYED + seat]
    return rows


@kernel
def _card_chances(history: Array, rows: Array, options: Array, chances: Array) -> Array:
    """The chance of the card that was in fact played from each row."""
    found = np.empty(len(rows))
    for index in range(len(rows)):
        row = rows[index]
        played = PLAYED + mover(row)
        card = count((history[row[STEP] + 1, played] ^ row[played]) - 1)
        stand_in, chance = stand_in_for(row, card), 0.0
        for place in range(options.shape[1]):
            chance += chances[index, place] if options[index, place] == stand_in else 0.0
        habit = _PLAYS_EQUALS_AS_SHARP_DOES
        chance *= habit * (card == stand_in) + (1 - habit) / count(equal_cards(row, card))
        found[index] = (1 - _CARD_FLOOR) * chance + _CARD_FLOOR / count(legal_moves(row))
    return found

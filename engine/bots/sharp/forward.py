"""Runs the player, the bidder and the critic one row at a time, from encoding to answer, inside kernels."""

import numpy as np

from engine.bots.sharp.dense import LANES, linear, rectified
from engine.bots.sharp.encoding import CARD_WIDTH, OPEN_SUIT_WIDTH, describe_card, describe_deal, describe_seat, slot_of
from engine.bots.sharp.features import TABLE_WIDTH
from engine.bots.sharp.jit import Array, borrowed, copy_into, count, helper, kernel, lowest
from engine.bots.sharp.moves import WAIT
from engine.bots.sharp.network import CARD_GAIN, LAYERS
from engine.bots.sharp.options import distinct_moves, polite_moves
from engine.bots.sharp.passing import pass_score
from engine.bots.sharp.rows import (
    BID,
    MAX_OPTIONS,
    PASSING,
    PHASE,
    PLAYED,
    PLAYING,
    ROW_SIZE,
    TURN,
    seen_hand,
)

# The lines of a scratch array. There are four each of SUITS and CODES, by slot.
_SUITS, CODES, _SUMMARY, CONTEXT, _SHARED, _INPUT, _HIDDEN, _OUTPUT = 0, 4, *range(8, 14)
_SCRATCH_SHAPE = (14, (max(inputs for inputs, _ in LAYERS.values()) // LANES + 2) * LANES)
_PLAYER_CODE, _BIDDER_CODE, _CRITIC_CODE = (LAYERS[f"{part}.suit"][1] for part in ("player", "bidder", "critic"))
_CARD_HIDDEN = LAYERS["player.card1"][1]
_MIXER = 0x2545F4914F6CDD1D  # any large odd number


def new_scratch() -> Array:
    return np.zeros(_SCRATCH_SHAPE, np.float32)


@kernel
def score_moves(
    weights: Array, rows: Array, options: int, scratch: Array, recent: Array, moves: Array, scores: Array
) -> int:
    """Fills in each row's distinct moves among `options`, or among its polite ones if that is 0, and their scores.

    Returns the networks' evaluations. Sampled deals often give a mover the same view, so `recent`, which starts
    at -1, remembers a row for each hash of one.
    """
    weights, rows, scratch = borrowed(weights), borrowed(rows), borrowed(scratch)
    moves, scores = borrowed(moves), borrowed(scores)
    work = 0
    for index in range(len(rows)):
        row = rows[index]
        remaining = distinct_moves(row, options if options else polite_moves(row))
        choices = count(remaining)
        for place in range(MAX_OPTIONS):
            moves[index, place] = lowest(remaining) if remaining else WAIT
            scores[index, place] = 0 if remaining else -np.inf
            remaining &= remaining - 1
        if choices < 2:
            continue
        key = _view_hash(row) & (len(recent) - 1)
        if recent[key] >= 0 and _same_view(row, rows[recent[key]]):
            copy_into(scores[index], scores[recent[key]], choices)
        else:
            _score_row(weights, row, scratch, moves[index], scores[index], choices)
            recent[key] = index
            work += 1
    return work


@helper
def _view_hash(row: Array) -> int:
    mixed = seen_hand(row)
    for seat in range(4):
        mixed = (mixed ^ mixed >> 29) * _MIXER + row[PLAYED + seat] + row[BID + seat]
    return (mixed ^ mixed >> 29) * _MIXER >> 32


@helper
def _same_view(row: Array, other: Array) -> bool:
    differences = seen_hand(row) ^ seen_hand(other)
    for column in range(BID, ROW_SIZE):
        differences |= row[column] ^ other[column]
    return differences == 0


@helper
def _score_row(weights: Array, row: Array, scratch: Array, moves: Array, scores: Array, choices: int) -> None:
    if row[PHASE] == PASSING:
        for place in range(choices):
            scores[place] = pass_score(row, moves[place])
        return
    _clear_inputs(scratch)
    describe_seat(row, scratch[_SUMMARY], scratch)
    if row[PHASE] == PLAYING:
        _run_player_trunk(weights, scratch)
        for place in range(choices):
            scores[place] = _card_logit(weights, row, moves[place], scratch)
    else:
        _run_bidder(weights, scratch)
        for place in range(choices):
            scores[place] = scratch[_OUTPUT, moves[place]]


@helper
def _clear_inputs(scratch: Array) -> None:
    for column in range(TABLE_WIDTH):
        scratch[_SUMMARY, column] = 0
    for slot in range(4):
        for column in range(OPEN_SUIT_WIDTH):
            scratch[_SUITS + slot, column] = 0


@helper
def _summarise(scratch: Array, width: int) -> None:
    """Follows the table with the codes of spades and of the first side suit, and the sum of the side suits'."""
    summary = scratch[_SUMMARY, TABLE_WIDTH:]
    copy_into(summary, scratch[CODES], width)
    copy_into(summary[width:], scratch[CODES + 1], width)
    sums = summary[2 * width :]
    for column in range(width):
        sums[column] = scratch[CODES + 1, column] + scratch[CODES + 2, column] + scratch[CODES + 3, column]


@helper
def _run_player_trunk(weights: Array, scratch: Array) -> None:
    for slot in range(4):
        rectified(weights, "player.suit", scratch[_SUITS + slot], scratch[CODES + slot])
    _summarise(scratch, _PLAYER_CODE)
    rectified(weights, "player.trunk1", scratch[_SUMMARY], scratch[_HIDDEN])
    rectified(weights, "player.trunk2", scratch[_HIDDEN], scratch[CONTEXT])
    linear(weights, "player.card_context", scratch[CONTEXT], scratch[_SHARED])


@helper
def _card_logit(weights: Array, row: Array, card: int, scratch: Array) -> float:
    inputs, hidden = scratch[_INPUT], scratch[_HIDDEN]
    for column in range(CARD_WIDTH):
        inputs[column] = 0
    describe_card(row, card, inputs)
    copy_into(inputs[CARD_WIDTH:], scratch[CODES + slot_of(row, card)], _PLAYER_CODE)
    linear(weights, "player.card1", inputs, hidden)
    for column in range(_CARD_HIDDEN):
        total = hidden[column] + scratch[_SHARED, column]
        hidden[column] = total if total > 0 else np.float32(0)
    rectified(weights, "player.card2", hidden, inputs)
    linear(weights, "player.card_out", inputs, scratch[_OUTPUT])
    return float(CARD_GAIN * scratch[_OUTPUT, 0])


@helper
def _run_bidder(weights: Array, scratch: Array) -> None:
    for slot in range(4):
        rectified(weights, "bidder.suit", scratch[_SUITS + slot], scratch[CODES + slot])
    _summarise(scratch, _BIDDER_CODE)
    rectified(weights, "bidder.trunk1", scratch[_SUMMARY], scratch[_HIDDEN])
    rectified(weights, "bidder.trunk2", scratch[_HIDDEN], scratch[CONTEXT])
    linear(weights, "bidder.bid_out", scratch[CONTEXT], scratch[_OUTPUT])


@kernel
def judge(weights: Array, rows: Array, scratch: Array, values: Array) -> None:
    """Fills in the critic's worth of each row to NS."""
    weights, rows, scratch = borrowed(weights), borrowed(rows), borrowed(scratch)
    for index in range(len(rows)):
        _clear_inputs(scratch)
        describe_deal(rows[index], scratch[_SUMMARY], scratch)
        for slot in range(4):
            rectified(weights, "critic.suit", scratch[_SUITS + slot], scratch[CODES + slot])
        _summarise(scratch, _CRITIC_CODE)
        rectified(weights, "critic.trunk1", scratch[_SUMMARY], scratch[_HIDDEN])
        rectified(weights, "critic.trunk2", scratch[_HIDDEN], scratch[CONTEXT])
        rectified(weights, "critic.trunk3", scratch[CONTEXT], scratch[_HIDDEN])
        linear(weights, "critic.value_out", scratch[_HIDDEN], scratch[_OUTPUT])
        values[index] = scratch[_OUTPUT, 0] * (1 - 2 * (rows[index, TURN] & 1))


@kernel
def run_player_trunk(weights: Array, row: Array, scratch: Array) -> None:
    """Leaves the CODES and the CONTEXT of the row in a new scratch array."""
    describe_seat(row, scratch[_SUMMARY], scratch)
    _run_player_trunk(weights, scratch)

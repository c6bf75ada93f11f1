"""Runs the player, the bidder and the critic one row at a time, from encoding to answer, inside kernels."""

import numpy as np

from engine.bots.sharp.dense import linear, rectified
from engine.bots.sharp.encoding import CARD_WIDTH, SUIT_WIDTH, describe_card, describe_suit, slot_of, suit_slots
from engine.bots.sharp.features import role_of
from engine.bots.sharp.first_layer import (
    CARD_SHARES,
    CODES,
    CONTEXT,
    HIDDEN,
    INPUT,
    OUTPUT,
    SHARED,
    Workspace,
    clear,
    sum_bidder_terms,
    sum_critic_terms,
    sum_player_terms,
)
from engine.bots.sharp.jit import Array, borrowed, copy_into, count, helper, kernel, lowest
from engine.bots.sharp.moves import WAIT
from engine.bots.sharp.network import BID_MIMIC_GAIN, BID_WIDTH, CARD_GAIN, LAYERS, VOICES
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
    SIDE_COUNT,
    STYLE,
    SWAPPED,
    TURN,
    VOICE_OF,
    seen_hand,
    side_of,
)

_CARD_HIDDEN = LAYERS["player.card1"][1]
_MIXER = 0x2545F4914F6CDD1D  # any large odd number


@helper
def _borrowed(space: Workspace) -> Workspace:
    return Workspace(borrowed(space.scratch), borrowed(space.keys), borrowed(space.terms))


@kernel
def score_moves(
    weights: Array, rows: Array, options: int, space: Workspace, recent: Array, moves: Array, scores: Array
) -> int:
    """Fills in each row's distinct moves among `options`, or among its polite ones if that is 0, and their scores.

    `scores` are by row, voice and move. If there is room for only one voice, it is that of the mover's style.
    Returns the networks' evaluations. Sampled deals often give a mover the same view, so `recent`, which starts
    at -1, remembers a row for each hash of one.
    """
    weights, rows, space = borrowed(weights), borrowed(rows), _borrowed(space)
    moves, scores = borrowed(moves), borrowed(scores)
    work = 0
    for index in range(len(rows)):
        row = rows[index]
        remaining = distinct_moves(row, options if options else polite_moves(row))
        choices = count(remaining)
        for place in range(MAX_OPTIONS):
            moves[index, place] = lowest(remaining) if remaining else WAIT
            for voice in range(scores.shape[1]):
                scores[index, voice, place] = 0 if remaining else -np.inf
            remaining &= remaining - 1
        if choices < 2:
            continue
        key = _view_hash(row) & (len(recent) - 1)
        if recent[key] >= 0 and _same_view(row, rows[recent[key]]):
            for voice in range(scores.shape[1]):
                copy_into(scores[index, voice], scores[recent[key], voice], choices)
        else:
            _score_row(weights, row, space, moves[index, :choices], scores[index])
            recent[key] = index
            work += 1
    return work


@helper
def _movers_voice(row: Array) -> int:
    return VOICE_OF[int(row[STYLE + row[TURN]])]


@helper
def _view_hash(row: Array) -> int:
    mixed = seen_hand(row) + _movers_voice(row)
    for seat in range(4):
        mixed = (mixed ^ mixed >> 29) * _MIXER + row[PLAYED + seat] + row[BID + seat]
    return (mixed ^ mixed >> 29) * _MIXER >> 32


@helper
def _same_view(row: Array, other: Array) -> bool:
    differences = seen_hand(row) ^ seen_hand(other) | _movers_voice(row) ^ _movers_voice(other)
    for column in range(BID, STYLE):
        differences |= row[column] ^ other[column]
    for column in range(SWAPPED, ROW_SIZE):
        differences |= row[column] ^ other[column]
    return differences == 0


@helper
def _score_row(weights: Array, row: Array, space: Workspace, moves: Array, scores: Array) -> None:
    """`scores` are by voice and move, for every voice or for the mover's alone."""
    first_voice = 0 if len(scores) == VOICES else _movers_voice(row)
    if row[PHASE] == PLAYING:
        _score_cards(weights, row, space, moves, scores, first_voice)
    elif row[PHASE] == PASSING:
        for place in range(len(moves)):
            scores[:, place] = pass_score(row, moves[place])
    else:
        _score_bids(weights, row, space, moves, scores, first_voice)


@helper
def _score_cards(weights: Array, row: Array, space: Workspace, cards: Array, scores: Array, first_voice: int) -> None:
    scratch = space.scratch
    _run_player_trunk(weights, row, space)
    linear(weights, "player.card_context", scratch[CONTEXT], scratch[SHARED])
    for place in range(len(cards)):
        _code_card(weights, row, cards[place], scratch)
        if first_voice == 0:
            rectified(weights, "player.card2", scratch[HIDDEN], scratch[INPUT])
            linear(weights, "player.card_out", scratch[INPUT], scratch[OUTPUT])
        if first_voice + len(scores) > 1:
            rectified(weights, "player.mimic", scratch[HIDDEN], scratch[INPUT])
            linear(weights, "player.mimic_out", scratch[INPUT], scratch[OUTPUT, 1:])
        for at in range(len(scores)):
            scores[at, place] = CARD_GAIN * scratch[OUTPUT, first_voice + at]


@helper
def _score_bids(weights: Array, row: Array, space: Workspace, bids: Array, scores: Array, first_voice: int) -> None:
    scratch = space.scratch
    sum_bidder_terms(weights, row, space)
    rectified(weights, "bidder.trunk2", scratch[HIDDEN], scratch[CONTEXT])
    linear(weights, "bidder.bid_out", scratch[CONTEXT], scratch[OUTPUT])
    linear(weights, "bidder.mimic_out", scratch[CONTEXT], scratch[OUTPUT, BID_WIDTH:])
    for at in range(len(scores)):
        gain = BID_MIMIC_GAIN if first_voice + at else 1
        for place in range(len(bids)):
            scores[at, place] = gain * scratch[OUTPUT, (first_voice + at) * BID_WIDTH + bids[place]]


@helper
def _run_player_trunk(weights: Array, row: Array, space: Workspace) -> None:
    sum_player_terms(weights, row, space)
    rectified(weights, "player.trunk2", space.scratch[HIDDEN], space.scratch[CONTEXT])


@helper
def _code_card(weights: Array, row: Array, card: int, scratch: Array) -> None:
    """Leaves in HIDDEN the layer that every voice scores the card from."""
    inputs, hidden, suit_share = scratch[INPUT], scratch[HIDDEN], scratch[CARD_SHARES + slot_of(row, card)]
    clear(inputs, CARD_WIDTH)
    describe_card(row, card, inputs)
    linear(weights, "player.card", inputs, hidden)
    for column in range(_CARD_HIDDEN):
        total = hidden[column] + suit_share[column] + scratch[SHARED, column]
        hidden[column] = total if total > 0 else np.float32(0)


@kernel
def judge(weights: Array, rows: Array, space: Workspace, values: Array) -> None:
    """Fills in the critic's worth of each row to each side."""
    weights, rows, space = borrowed(weights), borrowed(rows), _borrowed(space)
    scratch = space.scratch
    for index in range(len(rows)):
        sum_critic_terms(weights, rows[index], space)
        rectified(weights, "critic.trunk2", scratch[HIDDEN], scratch[CONTEXT])
        rectified(weights, "critic.trunk3", scratch[CONTEXT], scratch[HIDDEN])
        linear(weights, "critic.value_out", scratch[HIDDEN], scratch[OUTPUT])
        row = rows[index]
        for offset in range(row[SIDE_COUNT]):
            values[index, side_of(row, row[TURN] + offset)] = scratch[OUTPUT, role_of(offset, row[SIDE_COUNT])]


@kernel
def run_player_trunk(weights: Array, row: Array, space: Workspace) -> None:
    """Leaves the CODES and the CONTEXT of the row in the scratch array."""
    _run_player_trunk(weights, row, space)
    scratch, slots = space.scratch, suit_slots(row)
    for slot in range(4):
        clear(scratch[INPUT], SUIT_WIDTH)
        describe_suit(row, slots[slot], scratch[INPUT])
        rectified(weights, "player.suit", scratch[INPUT], scratch[CODES + slot])

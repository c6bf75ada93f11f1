"""How well each sampled deal explains what the other seats have bid, passed and played."""

import numpy as np

from engine.bots.sharp.inference import Networks
from engine.bots.sharp.jit import Array, borrowed, copy_into, count, helper, kernel
from engine.bots.sharp.options import equal_cards, legal_moves, stand_in_for
from engine.bots.sharp.rows import BIDDING, FACE_DOWN, HAND, PASSING, PHASE, PLAYED, PLAYING, ROW_SIZE, SWAPPED, TURN
from engine.legality import NIL, NO_CARD

# Other players are not Sharp. These soften its own preferences, and the floors keep an odd move from ruling a deal out.
_TEMPERATURES = (1.0, 0.1, 5.0, 1.5)  # by phase
_BID_FLOOR = 0.01
_CARD_FLOOR = 0.08
_PLAYS_EQUALS_AS_SHARP_DOES = 0.7


def telling_steps(history: Array, moves: Array, cards_weighed: int) -> Array:
    """The steps at which another seat's move says something of its cards: bids, seen passes and the latest cards."""
    phases, seats = history[:-1, PHASE], history[:-1, TURN]
    telling = (seats != history[-1, TURN]) & (phases != FACE_DOWN)
    for seat in set(seats[moves == NO_CARD].tolist()):
        # The hand that the seat bid on is unknown. A Nil still fits the hand that the passes left it.
        telling &= (seats != seat) | (phases == PLAYING) | (phases == BIDDING) & (moves == NIL)
    latest_cards = np.flatnonzero(telling & (phases == PLAYING))[::-1][:cards_weighed]
    return np.concatenate([np.flatnonzero(telling & (phases != PLAYING)), latest_cards])


def log_likelihoods(networks: Networks, history: Array, moves: Array, hands: Array, steps: Array) -> tuple[Array, int]:
    """For each deal of `hands`, over the given steps of `history`. Also returns the network evaluations spent."""
    rows, totals = np.empty((len(steps) * len(hands), ROW_SIZE), np.int64), np.zeros(len(hands))
    _rewind(history, hands, steps, rows)
    options, scores, work = networks.preferences(rows)
    _add_logs(rows, moves[steps], options, scores, totals)
    return totals, work


@kernel
def _rewind(history: Array, hands: Array, steps: Array, rows: Array) -> None:
    """By step, then deal: the row as it stood, with the hand that its mover would have held."""
    history, rows = borrowed(history), borrowed(rows)
    for index in range(len(rows)):
        row, now = rows[index], history[-1]
        copy_into(row, history[steps[index // len(hands)]], ROW_SIZE)
        seat = row[TURN]
        passed_since = now[SWAPPED + (seat & 1)] ^ row[SWAPPED + (seat & 1)]
        row[HAND + seat] = (hands[index % len(hands), seat] | now[PLAYED + seat] & ~row[PLAYED + seat]) ^ passed_since


@kernel
def _add_logs(rows: Array, made: Array, options: Array, scores: Array, totals: Array) -> None:
    rows, options, scores = borrowed(rows), borrowed(options), borrowed(scores)
    for index in range(len(rows)):
        row, move = rows[index], made[index // len(totals)]
        if row[PHASE] < PASSING:
            chance = _chance(move, options[index], scores[index], _TEMPERATURES[row[PHASE]]) + _BID_FLOOR
        else:
            equals = equal_cards(row, move)
            stand_in, habit = stand_in_for(row, equals), _PLAYS_EQUALS_AS_SHARP_DOES
            chance = _chance(stand_in, options[index], scores[index], _TEMPERATURES[row[PHASE]])
            chance *= habit * (move == stand_in) + (1 - habit) / count(equals)
            chance = (1 - _CARD_FLOOR) * chance + _CARD_FLOOR / count(legal_moves(row))
        totals[index % len(totals)] += np.log(chance)


@helper
def _chance(move: int, options: Array, scores: Array, temperature: float) -> float:
    """The move's share of a softmax, or 0 if it is not an option."""
    choices, top = 0, scores[0]
    while choices < len(options) and options[choices] >= 0:
        choices, top = choices + 1, max(top, scores[choices])
    own = total = 0.0
    for place in range(choices):
        weight = np.exp((scores[place] - top) / temperature)
        own, total = own + weight * (options[place] == move), total + weight
    return own / total

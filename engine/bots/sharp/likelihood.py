"""How well each sampled deal explains what the other seats have bid, passed and played."""

import numpy as np

from engine.bots.sharp.inference import Networks
from engine.bots.sharp.jit import Array, borrowed, copy_into, count, helper, kernel
from engine.bots.sharp.options import equal_cards, legal_moves, stand_in_for
from engine.bots.sharp.rows import BIDDING, FACE_DOWN, HAND, PASSING, PHASE, PLAYED, PLAYING, ROW_SIZE, SWAPPED, TURN
from engine.legality import NIL, NO_CARD

# Temperatures soften Sharp's scores for other players, and floors keep an odd move from ruling a deal out.
_BID_TEMPERATURE, _BID_FLOOR = 0.06, 0.01
_PASS_TEMPERATURE, _PASS_FLOOR = 5.0, 0.005
# A seat plays either much as Sharp does or only loosely so, and its cards show which. For each of those styles: the
# temperature, the floor, and the chance that the seat chooses among equal cards as Sharp does.
_STYLES = ((1.5, 0.08, 0.9), (6.0, 0.5, 0.3))
# The deals already follow the player's guesses, which use the same evidence, so it counts for less than in full.
_BID_WEIGHT, _CARD_WEIGHT = 0.7, 0.6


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
    rows = np.empty((len(steps) * len(hands), ROW_SIZE), np.int64)
    of_bids, of_cards = np.ones(len(hands)), np.ones((len(hands), 4, len(_STYLES)))
    _rewind(history, hands, steps, rows)
    options, scores, work = networks.preferences(rows)
    _multiply_chances(rows, moves[steps], options, scores, of_bids, of_cards)
    return _BID_WEIGHT * np.log(of_bids) + _CARD_WEIGHT * np.log(of_cards.mean(axis=2).prod(axis=1)), work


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
def _multiply_chances(rows: Array, made: Array, options: Array, scores: Array, of_bids: Array, of_cards: Array) -> None:
    """`of_bids`, which takes in the passes, is by deal, and `of_cards` by deal, seat and style."""
    rows, options, scores = borrowed(rows), borrowed(options), borrowed(scores)
    for index in range(len(rows)):
        row, move, deal = rows[index], made[index // len(of_bids)], index % len(of_bids)
        if row[PHASE] == BIDDING:
            of_bids[deal] *= _chance(move, options[index], scores[index], _BID_TEMPERATURE) + _BID_FLOOR
            continue
        equals = equal_cards(row, move)
        stand_in, legal = stand_in_for(row, equals), count(legal_moves(row))
        if row[PHASE] == PASSING:
            chance = _chance(stand_in, options[index], scores[index], _PASS_TEMPERATURE)
            of_bids[deal] *= chance / count(equals) + _PASS_FLOOR
            continue
        for style in range(len(_STYLES)):
            temperature, floor, habit = _STYLES[style]
            chance = _chance(stand_in, options[index], scores[index], temperature)
            chance *= habit * (move == stand_in) + (1 - habit) / count(equals)
            of_cards[deal, row[TURN], style] *= (1 - floor) * chance + floor / legal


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

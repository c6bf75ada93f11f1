"""How well each hand that a seat may hold explains what it has bid, passed and played, in each style of play."""

import numpy as np

from engine.bots.sharp.inference import Networks
from engine.bots.sharp.jit import Array, borrowed, copy_into, count, helper, kernel
from engine.bots.sharp.options import equal_cards, legal_moves, representative_of
from engine.bots.sharp.rows import (
    BIDDING,
    CASUAL,
    FACE_DOWN,
    HAND,
    LOOSE,
    PHASE,
    PLAYED,
    PLAYING,
    PLAYS,
    PLAYS_IN_HAND,
    REGULAR,
    ROW_SIZE,
    SHARP,
    SWAPPED,
    TURN,
    VOICE_OF,
)
from engine.legality import NIL, NO_CARD

# The chance of a move is a softmax of its style's scores. In Sharp's own voice those are worths, and a temperature
# makes them log odds. The floor, a least chance for any move, keeps one odd move from ruling a deal out.
_BID_TEMPERATURE, _BID_FLOOR = 0.03, 0.025
_PASS_TEMPERATURE, _PASS_FLOOR = 5.0, 0.005
# The styles that a seat may be playing in. Its own moves show which.
STYLES = (SHARP, LOOSE, REGULAR, CASUAL)
# For each: the temperature at the first card, how often it doubles in a hand, the floor, and the chance that the seat
# chooses among equal cards as Sharp does. Late in a hand good players count the cards, and part from the network.
_CARD_HABITS = ((0.5, 6.5, 0.04, 0.95), (12.0, 0.0, 0.1, 0.45), (1.0, 0.0, 0.04, 0.45), (1.0, 0.0, 0.04, 0.45))


def telling_steps(history: Array, moves: Array, seat: int) -> Array:
    """The steps at which the seat's move says something of its cards: its bid, its seen passes and its plays."""
    phases, own = history[:-1, PHASE], history[:-1, TURN] == seat
    if (moves[own] == NO_CARD).any():
        # The hand that the seat bid on is unknown. A Nil still fits the hand that the passes left it.
        own &= (phases == PLAYING) | (phases == BIDDING) & (moves == NIL)
    return np.flatnonzero(own & (phases != FACE_DOWN))


def likelihoods(networks: Networks, history: Array, moves: Array, hands: Array, steps: Array) -> tuple[Array, int]:
    """Of one seat's `steps` of `history`, by its possible `hands` and `STYLES`. Also returns the evaluations spent."""
    rows = np.empty((len(steps) * len(hands), ROW_SIZE), np.int64)
    chances = np.ones((len(hands), len(STYLES)))
    _rewind(history, hands, steps, rows)
    options, scores, work = networks.preferences_by_voice(rows)
    _multiply_chances(rows, moves[steps], options, scores, chances)
    return chances, work


@kernel
def _rewind(history: Array, hands: Array, steps: Array, rows: Array) -> None:
    """By step, then hand: the row as it stood, with the cards that its mover would have held."""
    history, rows = borrowed(history), borrowed(rows)
    for index in range(len(rows)):
        row, now = rows[index], history[-1]
        copy_into(row, history[steps[index // len(hands)]], ROW_SIZE)
        seat = row[TURN]
        passed_since = now[SWAPPED + (seat & 1)] ^ row[SWAPPED + (seat & 1)]
        row[HAND + seat] = (hands[index % len(hands)] | now[PLAYED + seat] & ~row[PLAYED + seat]) ^ passed_since


@kernel
def _multiply_chances(rows: Array, made: Array, options: Array, scores: Array, chances: Array) -> None:
    """`chances` are by hand and style."""
    rows, options, scores, chances = borrowed(rows), borrowed(options), borrowed(scores), borrowed(chances)
    for index in range(len(rows)):
        row, move, by_style = rows[index], made[index // len(chances)], chances[index % len(chances)]
        if row[PHASE] == PLAYING:
            _multiply_by_card(row, move, options[index], scores[index], by_style)
        else:
            for style in range(len(STYLES)):
                by_style[style] *= _chance_before_play(row, move, options[index], scores[index], STYLES[style])


@helper
def _multiply_by_card(row: Array, card: int, options: Array, by_voice: Array, by_style: Array) -> None:
    equals, legal_count = equal_cards(row, card), count(legal_moves(row))
    representative = representative_of(row, equals)
    for style in range(len(STYLES)):
        temperature, doublings, floor, habit = _CARD_HABITS[style]
        if doublings:
            temperature *= np.exp2(doublings * row[PLAYS] / PLAYS_IN_HAND)
        chance = _chance(representative, options, by_voice[VOICE_OF[STYLES[style]]], temperature)
        chance *= habit * (card == representative) + (1 - habit) / count(equals)
        by_style[style] *= (1 - floor) * chance + floor / legal_count


@helper
def _chance_before_play(row: Array, move: int, options: Array, by_voice: Array, style: int) -> float:
    """Of a bid or a pass."""
    voice = VOICE_OF[style]
    if row[PHASE] == BIDDING:
        return _chance(move, options, by_voice[voice], 1.0 if voice else _BID_TEMPERATURE) + _BID_FLOOR
    equals = equal_cards(row, move)
    chance = _chance(representative_of(row, equals), options, by_voice[voice], _PASS_TEMPERATURE)
    return chance / count(equals) + _PASS_FLOOR


@helper
def _chance(move: int, options: Array, scores: Array, temperature: float) -> float:
    """The move's share of a softmax, or 0 if it is not an option."""
    choices, top = 0, scores[0]
    while choices < len(options) and options[choices] >= 0:
        choices, top = choices + 1, max(top, scores[choices])
    own = total = 0.0
    for place in range(choices):
        weight = np.exp(np.float32((scores[place] - top) / temperature))
        own, total = own + weight * (options[place] == move), total + weight
    return own / total

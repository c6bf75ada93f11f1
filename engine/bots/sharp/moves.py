"""Builds rows from the engine's states, and makes moves in them: in place, and with no check that they are legal."""

import numpy as np

from engine.bots.sharp.jit import Array, borrowed, helper, kernel
from engine.bots.sharp.rows import (
    BAGS,
    BID,
    BIDDING,
    BLIND,
    BROKEN,
    DEALER,
    DECK,
    DUCKED,
    FACE_DOWN,
    HAND,
    HAND_NUMBER,
    LEADS,
    LED,
    LOOKED,
    PASSES,
    PASSING,
    PHASE,
    PLAYED,
    PLAYING,
    PLAYS,
    RECEIVED,
    ROW_SIZE,
    RULES,
    SCORE,
    SLOUGHS,
    SWAPPED,
    TURN,
    VOIDS,
    WINNER,
    WINNING,
    WON,
    bid_of_partner,
    is_blind,
    leading_rival,
    rules_of,
    same_side,
    side_of,
)
from engine.cards import suit_of
from engine.legality import (
    BLIND_NIL,
    LOOK,
    NIL,
    NO_BID,
    NO_CARD,
    beats,
    blind_choice_lapses,
    breaks_spades,
    cards_to_pass,
    dealt_face_down,
    hand_bids_itself,
    voids_shown,
)
from engine.scoring import Standing
from engine.state import State, move_number

# Two special move numbers. WAIT leaves a row as it is, and _OPEN finds who moves first in a new hand.
WAIT, _OPEN = -2, -3


def standing_row(standing: Standing, dealer: int) -> Array:
    """A row between hands."""
    row = np.zeros(ROW_SIZE, np.int64)
    sides = len(standing.scores)
    row[SCORE : SCORE + sides], row[BAGS : BAGS + sides] = standing.scores, standing.bags
    row[DEALER], row[HAND_NUMBER], row[RULES:] = dealer, standing.hand_number, standing.rules.codes
    return row


def open_hands(rows: Array) -> None:
    """Starts a hand from each row's standing, with no cards dealt."""
    rows[:, :SCORE], rows[:, PHASE:DEALER] = 0, 0
    rows[:, BID : BID + 4], rows[:, LED], rows[:, WINNING] = NO_BID, NO_CARD, NO_CARD
    make_moves(rows, np.full(len(rows), _OPEN))


def moves_of(state: State) -> Array:
    """Everything done in the hand, in order. A pass that was not seen is NO_CARD."""
    if state.looked or state.blind or state.passes:
        return np.array([move_number(action) for action in state.actions()], np.int64)
    bids = [state.bids[seat] for seat in state.bidding_order if state.bids[seat] != NO_BID]
    return np.array([*bids, *state.plays], np.int64)


def history_rows(state: State) -> Array:
    """The row before each action of the hand, and then the present one. Only the last has the known hands."""
    moves = moves_of(state)
    history = np.empty((len(moves) + 1, ROW_SIZE), np.int64)
    history[0] = standing_row(state.standing, state.dealer)
    open_hands(history[:1])
    _replay(history, moves)
    history[:, HAND : HAND + 4] = 0
    history[-1, HAND : HAND + 4] = [hand or 0 for hand in state.hands]
    return history


@kernel
def _replay(history: Array, moves: Array) -> None:
    for step in range(len(moves)):
        for column in range(ROW_SIZE):
            history[step + 1, column] = history[step, column]
        _make_move(history[step + 1], moves[step])


@kernel
def make_moves(rows: Array, moves: Array) -> None:
    rows = borrowed(rows)
    for index in range(len(rows)):
        if moves[index] == _OPEN:
            _find_turn_before_play(rows[index])
        elif moves[index] != WAIT:
            _make_move(rows[index], moves[index])


@helper
def _make_move(row: Array, move: int) -> None:
    seat = row[TURN]
    if row[PHASE] == PLAYING:
        _play(row, seat, move)
        return
    if row[PHASE] == PASSING:
        _pass(row, seat, move)
    elif move == LOOK:
        row[LOOKED] |= 1 << seat
    elif move == BLIND_NIL:
        row[BID + seat] = NIL
        row[BLIND] |= 1 << seat
    else:
        row[BID + seat] = move
    _find_turn_before_play(row)


@helper
def _pass(row: Array, seat: int, card: int) -> None:
    row[PASSES] += 1
    if card == NO_CARD:
        row[RECEIVED + seat] = 0
        return
    bit = 1 << card
    row[SWAPPED + (seat & 1)] ^= bit
    for column in (HAND, RECEIVED):
        row[column + seat] &= ~bit
        row[column + (seat ^ 2)] |= bit


@helper
def _find_turn_before_play(row: Array) -> None:
    rules, first = rules_of(row), (row[DEALER] + 1) & 3
    row[PHASE], row[TURN] = PLAYING, first
    if hand_bids_itself(row[HAND_NUMBER], rules):
        return
    for place in range(4):
        seat = (first + place) & 3
        if row[BID + seat] == NO_BID:
            row[PHASE], row[TURN] = FACE_DOWN if _is_face_down(row, seat) else BIDDING, seat
            return
    passed = row[PASSES]
    for place in range(4):
        seat = (first + place) & 3
        due = cards_to_pass(row[BID + seat], bid_of_partner(row, seat), is_blind(row, seat), rules)
        if passed < 2 * due:
            row[PHASE], row[TURN] = PASSING, seat if passed < due else seat ^ 2
            return
        passed -= 2 * due


@helper
def _is_face_down(row: Array, seat: int) -> bool:
    rules, side, partner_bid = rules_of(row), side_of(row, seat), bid_of_partner(row, seat)
    partner_blind = partner_bid == NIL and is_blind(row, seat ^ 2)
    if row[LOOKED] >> seat & 1 or blind_choice_lapses(partner_bid, partner_blind, rules):
        return False
    leading_score = max(row[SCORE + side], row[SCORE + leading_rival(row, side)])
    return dealt_face_down(row[SCORE + side], leading_score, row[HAND_NUMBER], rules)


@helper
def _play(row: Array, seat: int, card: int) -> None:
    bit, led, spade_lead = 1 << card, row[LED], rules_of(row).spade_lead
    row[PLAYS] += 1
    row[HAND + seat] &= ~bit
    row[PLAYED + seat] |= bit
    row[VOIDS + seat] |= voids_shown(card, led, row[BROKEN] != 0, spade_lead, row[DECK])
    if breaks_spades(card, led, spade_lead):
        row[BROKEN] = 1
    if led == NO_CARD:
        row[LEADS + seat] |= bit
        row[LED] = card
    elif suit_of(card) != suit_of(led):
        row[SLOUGHS + seat] |= bit
    if led == NO_CARD or beats(card, row[WINNING]):
        row[WINNING], row[WINNER] = card, seat
    elif suit_of(card) == suit_of(row[WINNING]) and not same_side(row, row[WINNER], seat):
        row[DUCKED + seat] |= 1 << row[WINNING]
    row[TURN] = (seat + 1) & 3
    if row[PLAYS] & 3 == 0:
        row[WON + row[WINNER]] += 1
        row[TURN], row[LED], row[WINNING] = row[WINNER], NO_CARD, NO_CARD

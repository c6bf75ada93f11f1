"""A hand in progress as one row of integers, which kernels play in place, many rows at a time."""

import numpy as np

from engine.bots.etiquette import polite_bids, polite_cards
from engine.bots.sharp.jit import Array, above, below, count, highest, kernel, lowest
from engine.cards import DECK, suit_mask
from engine.legality import (
    NIL,
    NO_BID,
    NO_CARD,
    beats,
    breaks_spades,
    cards_beating,
    legal_bids,
    legal_cards,
    voids_shown,
)
from engine.rules import RuleCodes
from engine.scoring import Standing
from engine.state import Action, State, move_number

# Four columns each, by seat. LEADS and SLOUGHS are the cards that the seat led and played off suit.
# DUCKED is the opponents' winning cards that it followed suit under. STYLE is set by training alone.
HAND, BID, WON, VOIDS, PLAYED, LEADS, SLOUGHS, DUCKED, STYLE = range(0, 36, 4)
# Two columns each, by team.
SCORE, BAGS = 36, 38
STEP, DEALER, LEADER, LED, WINNING, WINNER, BROKEN, HAND_NUMBER, RULES = range(40, 49)
NIL_VALUE = RULES + RuleCodes._fields.index("nil_value")
ROW_SIZE = RULES + len(RuleCodes._fields)

BIDS_IN_HAND, STEPS_IN_HAND = 4, 56
MAX_OPTIONS = 14


def opening_row(standing: Standing, dealer: int) -> Array:
    """The row before any bid, with no cards in any hand."""
    row = np.zeros(ROW_SIZE, np.int64)
    row[SCORE : SCORE + 2], row[BAGS : BAGS + 2] = standing.scores, standing.bags
    row[HAND_NUMBER], row[RULES:] = standing.hand_number, standing.rules.codes
    open_hand(row, dealer)
    return row


def move_of(action: Action) -> int:
    return move_number(action)


def history_rows(state: State) -> Array:
    """The row before each action of the hand and then the present one. A hand that is not known is empty."""
    row = opening_row(state.standing, state.dealer)
    row[HAND : HAND + 4] = [state.dealt(seat) or 0 for seat in range(4)]
    return _replay(row, np.array([move_of(action) for action in state.actions()], np.int64))


@kernel
def _replay(row: Array, moves: Array) -> Array:
    history = np.empty((len(moves) + 1, ROW_SIZE), np.int64)
    for step in range(len(moves) + 1):
        for column in range(ROW_SIZE):
            history[step, column] = row[column]
        if step < len(moves):
            make_move(row, moves[step])
    return history


@kernel
def open_hand(row: Array, dealer: int) -> None:
    """Clears the cards, bids and tricks, and keeps the standing."""
    row[:STYLE] = 0
    row[BID : BID + 4] = NO_BID
    row[STEP], row[DEALER], row[LEADER], row[BROKEN] = 0, dealer, (dealer + 1) % 4, 0
    row[LED], row[WINNING] = NO_CARD, NO_CARD


@kernel
def rules_of(row: Array) -> RuleCodes:
    at = RULES
    return RuleCodes(
        row[at], row[at + 1], row[at + 2], row[at + 3], row[at + 4], row[at + 5],
        row[at + 6], row[at + 7], row[at + 8], row[at + 9], row[at + 10], row[at + 11],
        row[at + 12], row[at + 13], row[at + 14], row[at + 15], row[at + 16], row[at + 17],
        row[at + 18], row[at + 19], row[at + 20], row[at + 21], row[at + 22],
    )  # fmt: skip


@kernel
def mover(row: Array) -> int:
    return int(row[LEADER] + row[STEP]) & 3


def movers(rows: Array) -> Array:
    seats: Array = (rows[:, LEADER] + rows[:, STEP]) & 3
    return seats


@kernel
def unseen_by(row: Array, seat: int) -> int:
    return int(DECK & ~(row[HAND + seat] | row[PLAYED] | row[PLAYED + 1] | row[PLAYED + 2] | row[PLAYED + 3]))


@kernel
def make_move(row: Array, move: int) -> None:
    """Makes the mover's bid or plays its card, unchecked."""
    seat = mover(row)
    row[STEP] += 1
    if row[STEP] <= BIDS_IN_HAND:
        row[BID + seat] = move
        return
    bit, led, spade_lead = 1 << move, row[LED], rules_of(row).spade_lead
    row[HAND + seat] &= ~bit
    row[PLAYED + seat] |= bit
    row[VOIDS + seat] |= voids_shown(move, led, row[BROKEN] != 0, spade_lead)
    if breaks_spades(move, led, spade_lead):
        row[BROKEN] = 1
    if led == NO_CARD:
        row[LEADS + seat] |= bit
        row[LED] = move
    elif move // 13 != led // 13:
        row[SLOUGHS + seat] |= bit
    if led == NO_CARD or beats(move, row[WINNING]):
        row[WINNING], row[WINNER] = move, seat
    elif move // 13 == row[WINNING] // 13 and row[WINNER] != seat ^ 2:
        row[DUCKED + seat] |= 1 << row[WINNING]
    if row[STEP] & 3 == 0:
        row[WON + row[WINNER]] += 1
        row[LEADER], row[LED], row[WINNING] = row[WINNER], NO_CARD, NO_CARD


@kernel
def make_moves(rows: Array, moves: Array) -> None:
    for index in range(len(rows)):
        make_move(rows[index], moves[index])


@kernel
def legal_moves(row: Array) -> int:
    seat, rules = mover(row), rules_of(row)
    if row[STEP] < BIDS_IN_HAND:
        return legal_bids(row[BID + (seat ^ 2)], rules)
    return legal_cards(row[HAND + seat], row[LED], row[BROKEN] != 0, rules.spade_lead)


@kernel
def polite_moves(row: Array) -> int:
    seat, legal = mover(row), legal_moves(row)
    if row[STEP] < BIDS_IN_HAND:
        return polite_bids(legal, row[HAND + seat])
    partner = seat ^ 2
    return polite_cards(
        legal,
        row[STEP] & 3,
        row[WINNING],
        row[WINNER] == partner,
        unseen_by(row, seat),
        row[VOIDS + ((seat + 1) & 3)],
        row[BID + seat] == NIL and row[WON + seat] == 0,
        row[BID + partner],
        row[WON + partner],
    )


@kernel
def equal_cards(row: Array, card: int) -> int:
    """The mover's cards that no live card separates from `card`, itself included."""
    seat, suit = mover(row), suit_mask(card // 13)
    dividers = unseen_by(row, seat) & suit
    if row[WINNING] != NO_CARD:
        dividers |= 1 << row[WINNING]
    equals: int = row[HAND + seat] & suit
    if dividers & above(card):
        equals &= below(lowest(dividers & above(card)))
    if dividers & below(card):
        equals &= above(highest(dividers & below(card)))
    return equals


@kernel
def stand_in_for(row: Array, card: int) -> int:
    """The one of several equal cards that Sharp plays.

    It is the lowest, unless they are the suit's best and the partner has yet to play. Then the
    highest shows the partner that the trick is safe.
    """
    equals = equal_cards(row, card)
    masters = unseen_by(row, mover(row)) & suit_mask(card // 13) & above(card) == 0
    takes = row[WINNING] == NO_CARD or cards_beating(row[WINNING]) & equals != 0
    return highest(equals) if masters and takes and row[STEP] & 3 < 2 else lowest(equals)


@kernel
def distinct_moves(row: Array) -> int:
    """The polite moves, with one card standing for each run of equals."""
    remaining = polite_moves(row)
    if row[STEP] < BIDS_IN_HAND:
        return remaining
    distinct = 0
    while remaining:
        card = lowest(remaining)
        distinct |= 1 << stand_in_for(row, card)
        remaining &= ~equal_cards(row, card)
    return distinct


@kernel
def forced_moves(rows: Array) -> Array:
    """Each row's only distinct card, or NO_CARD where the mover bids or has a choice."""
    moves = np.empty(len(rows), np.int64)
    for index in range(len(rows)):
        options = distinct_moves(rows[index])
        forced = rows[index, STEP] >= BIDS_IN_HAND and count(options) == 1
        moves[index] = lowest(options) if forced else NO_CARD
    return moves

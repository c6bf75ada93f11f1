"""The moves that a row's mover may make, with one card standing for each run of equal cards."""

from engine.bots.etiquette import polite_bids, polite_cards
from engine.bots.sharp.jit import Array, above, below, count, helper, highest, lowest
from engine.bots.sharp.rows import (
    BID,
    BIDDING,
    BROKEN,
    DECK,
    FACE_DOWN,
    HAND,
    LED,
    PASSING,
    PHASE,
    PLAYING,
    PLAYS,
    TURN,
    VOIDS,
    WINNER,
    WINNING,
    WON,
    bid_of_partner,
    cards_of,
    rules_of,
    same_side,
    unseen_cards,
)
from engine.cards import TRUMPS, suit_of
from engine.legality import BLIND_CHOICE, NIL, NO_CARD, cards_beating, cards_to_pass, legal_bids, legal_cards


@helper
def legal_moves(row: Array) -> int:
    seat, rules = row[TURN], rules_of(row)
    hand: int = row[HAND + seat]
    if row[PHASE] == PLAYING:
        return legal_cards(hand, row[LED], row[BROKEN] != 0, rules.spade_lead)
    if row[PHASE] == BIDDING:
        return legal_bids(bid_of_partner(row, seat), rules, count(hand & TRUMPS))
    return BLIND_CHOICE if row[PHASE] == FACE_DOWN else hand


@helper
def polite_moves(row: Array) -> int:
    seat, legal = row[TURN], legal_moves(row)
    partner_bid = bid_of_partner(row, seat)
    if row[PHASE] == BIDDING:
        pass_coming = cards_to_pass(NIL, partner_bid, False, rules_of(row)) > 0
        return polite_bids(legal, row[HAND + seat], highest(row[DECK]), pass_coming)
    if row[PHASE] != PLAYING:
        return legal
    return polite_cards(
        legal,
        row[PLAYS] & 3,
        row[WINNING],
        same_side(row, row[WINNER], seat),
        unseen_cards(row),
        row[VOIDS + ((seat + 1) & 3)],
        row[BID + seat] == NIL and row[WON + seat] == 0,
        partner_bid,
        row[WON + (seat ^ 2)],
    )


@helper
def equal_cards(row: Array, card: int) -> int:
    """The mover's cards of the suit with no card still in play between them and `card`, which is included."""
    suit = cards_of(row, suit_of(card))
    dividers = unseen_cards(row) & suit
    if row[WINNING] != NO_CARD:
        dividers |= 1 << row[WINNING]
    equals: int = row[HAND + row[TURN]] & suit
    if dividers & above(card):
        equals &= below(lowest(dividers & above(card)))
    if dividers & below(card):
        equals &= above(highest(dividers & below(card)))
    return equals


@helper
def representative_of(row: Array, equals: int) -> int:
    """The one of several equal cards that Sharp plays.

    It is the lowest, unless they are the suit's best and the partner has yet to play. Then the
    highest shows the partner that the trick is safe. A pass puts the higher card with the Nil's partner.
    """
    if row[PHASE] == PASSING:
        return highest(equals) if row[BID + row[TURN]] == NIL else lowest(equals)
    card = lowest(equals)
    masters = unseen_cards(row) & cards_of(row, suit_of(card)) & above(card) == 0
    takes = row[WINNING] == NO_CARD or cards_beating(row[WINNING], row[DECK]) & equals != 0
    partner_to_play = row[PLAYS] & 3 < 2 and same_side(row, row[TURN], row[TURN] ^ 2)
    return highest(equals) if masters and takes and partner_to_play else card


@helper
def distinct_moves(row: Array, options: int) -> int:
    """`options`, with one card standing for each run of equals."""
    if row[PHASE] < PASSING or count(options) < 2:
        return options
    distinct = 0
    while options:
        equals = equal_cards(row, lowest(options)) & options
        distinct |= 1 << representative_of(row, equals)
        options &= ~equals
    return distinct

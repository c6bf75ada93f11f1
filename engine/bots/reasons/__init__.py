"""Why a move makes sense, for any legal move by any player.

A reason gives the move's aim, and then the fact that decides it. It uses only what the mover can see, and does not
claim that the move is the best one.
"""

from engine.bots.decision import Proof, Reason
from engine.bots.reasons.bids import bid_reason, look_reason
from engine.bots.reasons.endings import game_reason, with_proof
from engine.bots.reasons.facts import is_weak
from engine.bots.reasons.losing import losing_reason
from engine.bots.reasons.low_cards import low_card_reason
from engine.bots.reasons.nils import nil_reason
from engine.bots.reasons.partners import overtaking_reason
from engine.bots.reasons.passes import pass_reason
from engine.bots.reasons.winning import winning_reason
from engine.bots.reasons.words import one_of_suit
from engine.bots.situation import Situation, situation_of
from engine.cards import PRINTED_NAMES
from engine.legality import NO_CARD
from engine.state import Action, Bid, Look, Pass
from engine.view import SeatView


def explain(view: SeatView, action: Action, proof: Proof | None = None) -> Reason:
    """`proof` is for a card that was chosen by working out the end of the hand."""
    match action:
        case Bid():
            return bid_reason(view, action)
        case Look():
            return look_reason(view)
        case Pass(card):
            return pass_reason(view, card)
    if view.legal == 1 << action.card:
        return Reason("only_card", _no_choice(view, action.card))
    now = situation_of(view)
    if reason := game_reason(now, action.card):
        return reason
    reason = _card_reason(now, view.legal, action.card)
    return with_proof(now, reason, action.card, proof) if proof else reason


def _no_choice(view: SeatView, card: int) -> str:
    name = PRINTED_NAMES[card]
    if view.hand == view.legal:
        return f"{name} is your last card."
    if view.table.led == NO_CARD:
        return f"Spades may not be led yet, and {name} is your only other card."
    return f"You must follow suit, and {name} is your only {one_of_suit(card)}."


def _card_reason(now: Situation, legal: int, card: int) -> Reason:
    if reason := nil_reason(now, legal, card):
        return reason
    if not now.takes(card):
        return losing_reason(now, legal, card)
    if reason := overtaking_reason(now, legal, card):
        return reason
    return low_card_reason(now, card) if is_weak(now, card) else winning_reason(now, legal, card)

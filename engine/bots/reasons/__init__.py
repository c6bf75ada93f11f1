"""Why a move makes sense, for any legal move by any player.

A reason states facts of the position that the mover can see. It does not claim that the move is the best one.
"""

from engine.bots.decision import Proof, Reason
from engine.bots.reasons.bids import bid_reason, look_reason
from engine.bots.reasons.endings import with_proof
from engine.bots.reasons.goals import goal_reason
from engine.bots.reasons.nils import nil_reason
from engine.bots.reasons.passes import pass_reason
from engine.bots.reasons.tricks import trick_reason
from engine.bots.situation import Situation
from engine.cards import PRINTED_NAMES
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
    reason = _card_reason(view, action.card)
    return with_proof(reason, action.card, proof) if proof else reason


def _card_reason(view: SeatView, card: int) -> Reason:
    if view.legal == 1 << card:
        return Reason("only_card", f"{PRINTED_NAMES[card]} is your only legal card.")
    now = Situation(view)
    reason = nil_reason(now, view.legal, card) or goal_reason(now, view.legal, card)
    return reason or trick_reason(now, view.legal, card)

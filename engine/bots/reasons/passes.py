"""Reasons for the cards that a Nil bidder passes, and that the partner returns."""

from engine.bots.decision import Reason
from engine.bots.reasons.facts import above, below, sure_trumps
from engine.bots.reasons.words import count, one_of_suit, suit_name, sure_trick
from engine.cards import PRINTED_NAMES, SPADES, TRUMPS, suit_mask, suit_of
from engine.legality import NIL
from engine.view import SeatView


def pass_reason(view: SeatView, card: int) -> Reason:
    return _from_the_nil(view, card) if view.table.bids[view.seat] == NIL else _to_the_nil(view, card)


def _from_the_nil(view: SeatView, card: int) -> Reason:
    name, left = PRINTED_NAMES[card], suit_mask(suit_of(card), view.hand).bit_count() - 1
    if (winners := sure_trumps(view.hand, view.table.unseen)) >> card & 1:
        return Reason("pass_winner", f"Your Nil is better off without {name}: {sure_trick(winners)}.")
    if not left and suit_of(card) != SPADES:
        use = "so that your Nil can discard on that suit"
        return Reason("pass_for_void", f"Passing {name} leaves you no {suit_name(card)}, {use}.")
    if not above(card, view.hand):
        danger = f"your highest {one_of_suit(card)}, so the likeliest of that suit to take a trick"
        return Reason("pass_high", f"{name} is {danger} for your Nil.")
    shorter = f"shortens your {suit_name(card)} to {count(left, 'card')}"
    return Reason("pass_to_shorten", f"Passing {name} {shorter}, so your Nil runs out of them sooner.")


def _to_the_nil(view: SeatView, card: int) -> Reason:
    name, left = PRINTED_NAMES[card], suit_mask(suit_of(card), view.hand).bit_count() - 1
    if not left and suit_of(card) != SPADES and view.hand & TRUMPS:
        use = "so that you can trump that suit to cover the Nil"
        return Reason("return_for_void", f"Passing {name} leaves you no {suit_name(card)}, {use}.")
    if not below(card, view.hand):
        safety = f"your lowest {one_of_suit(card)}, so the safest of that suit"
        return Reason("return_low", f"{name} is {safety} for your partner's Nil.")
    shorter = f"shortens your {suit_name(card)} to {count(left, 'card')}"
    return Reason("return_to_shorten", f"Passing {name} to your partner's Nil {shorter}.")

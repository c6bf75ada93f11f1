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
    aim = "Pass what could win a trick and break your Nil"
    if (winners := sure_trumps(view.hand, view.table.unseen)) >> card & 1:
        return Reason("pass_winner", f"Pass {name} to save your Nil: {sure_trick(winners)}.")
    if not left and suit_of(card) != SPADES:
        aim = f"Run out of {suit_name(card)}, so that your Nil can throw high cards when they are led"
        return Reason("pass_for_void", f"{aim}. {name} is your last one.")
    if not above(card, view.hand):
        return Reason("pass_high", f"{aim}. {name} is your {'highest' if left else 'only'} {one_of_suit(card)}.")
    aim = f"Run out of {suit_name(card)} sooner, so that your Nil can throw high cards"
    return Reason("pass_to_shorten", f"{aim}. Passing {name} leaves you {count(left, one_of_suit(card))}.")


def _to_the_nil(view: SeatView, card: int) -> Reason:
    name, left = PRINTED_NAMES[card], suit_mask(suit_of(card), view.hand).bit_count() - 1
    aim = f"Run out of {suit_name(card)}, so that you can trump them to protect your partner's Nil"
    if not left and suit_of(card) != SPADES and view.hand & TRUMPS:
        return Reason("return_for_void", f"{aim}. {name} is your last one.")
    if not below(card, view.hand):
        aim = "Give your partner's Nil a card that can lose"
        return Reason("return_low", f"{aim}. {name} is your {'lowest' if left else 'only'} {one_of_suit(card)}.")
    aim = f"Shorten your {suit_name(card)}"
    return Reason(
        "return_to_shorten", f"{aim}. Passing {name} to your partner leaves you {count(left, one_of_suit(card))}."
    )

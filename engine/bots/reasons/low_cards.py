"""Reasons for a card that is on top for now, but is too low to expect the trick."""

from engine.bots.decision import Reason
from engine.bots.reasons.aims import fear_of_bags, need_for_tricks
from engine.bots.reasons.facts import above, higher_choice, may_trump
from engine.bots.reasons.words import higher_out, one_of_suit, suit_name
from engine.bots.situation import Situation
from engine.cards import PRINTED_NAMES, SPADES, TRUMPS, members, suit_of


def low_card_reason(now: Situation, card: int) -> Reason:
    name, out = PRINTED_NAMES[card], higher_out(above(card, now.unseen))
    if bags := fear_of_bags(now, card):
        return Reason("duck_bags", f"{bags}, so try to lose this one. A later player may beat {name}, since {out}.")
    if not now.position:
        return _low_lead(now, card)
    kept = higher_choice(now, card)
    if kept is None:
        return Reason(
            "play_low", f"Follow suit with {name}. Your {suit_name(card)} all beat the same cards, and {out}."
        )
    return Reason("play_low", f"Save {PRINTED_NAMES[kept]} for a later trick. {name} may lose, but costs you less.")


def _low_lead(now: Situation, card: int) -> Reason:
    name, suit, suits = PRINTED_NAMES[card], suit_of(card), suit_name(card)
    if now.partner is not None and may_trump(now, now.partner, suit) and now.table.bids[now.partner]:
        return Reason("lead_for_trump", f"Give your partner a chance to trump: they have no {suits}, so lead {name}.")
    kept, out = higher_choice(now, card), higher_out(above(card, now.unseen))
    if suit == SPADES:
        return Reason("lead_low", f"{_aim_of_a_low_spade(now, kept)}. {name} itself may lose, since {out}.")
    left = now.holding(suit).bit_count() - 1
    if left <= 1 and now.holding(SPADES) and need_for_tricks(now):
        rest = f"After {name} you have only one left" if left else f"{name} is your last one"
        return Reason("lead_short", f"Run out of {suits}, so that you can trump them later. {rest}.")
    if kept is not None and above(kept, now.unseen).bit_count() <= left:
        aim = f"Give up this trick cheaply, and keep {PRINTED_NAMES[kept]} for a later one"
        return Reason("lead_low", f"{aim}. {name} may draw out a high {one_of_suit(card)}.")
    return Reason("lead_low", f"Give up this trick cheaply. You can spare {name}, since {out}.")


def _aim_of_a_low_spade(now: Situation, higher_spade: int | None) -> str:
    if higher_spade is not None:
        return f"Draw out a high spade cheaply, and keep {PRINTED_NAMES[higher_spade]} for a later trick"
    winners = [card for card in members(now.hand & ~TRUMPS) if now.is_top(card)]
    target = f"your {PRINTED_NAMES[winners[-1]]}" if winners else "with later"
    return f"Draw out the other players' spades, so that they have fewer to trump {target}"

"""Reasons for a card in the ordinary contest for tricks."""

from engine.bots.decision import Reason
from engine.bots.reasons.facts import above, below, is_highest, is_lowest, is_trumping, may_trump, must_win
from engine.bots.reasons.words import any_of, count, one_of_suit, suit_name
from engine.bots.situation import Situation
from engine.cards import PRINTED_NAMES, SEAT_NAMES, SPADES, TRUMPS, members, suit_of


def trick_reason(now: Situation, legal: int, card: int) -> Reason:
    if not now.takes(card):
        return _under(now, legal, card)
    if not now.position:
        code, text = _lead(now, card)
    else:
        code, text = _trump(now, legal, card) if is_trumping(now, card) else _on_top(now, legal, card)
    if now.table.bids_itself and (now.is_top(card) or not now.to_play or is_trumping(now, card)):
        text += " This hand has no bids, so every trick scores."
    return Reason(code, text)


def _lead(now: Situation, card: int) -> Reason:
    name, suit, suits = PRINTED_NAMES[card], suit_of(card), suit_name(card)
    if now.is_top(card):
        if suit == SPADES and now.unseen & TRUMPS:
            return Reason("draw_trumps", f"No other seat can beat {name}, and leading it draws their trumps.")
        risk = "for certain" if must_win(now, card) else "unless it is trumped"
        return Reason("cash_winner", f"No other seat has higher {suits}, so {name} wins {risk}.")
    if now.partner is not None and may_trump(now, now.partner, suit) and now.table.bids[now.partner]:
        return Reason("lead_for_trump", f"Your partner has no {suits} and may be able to trump {name}.")
    if suit != SPADES and now.holding(suit) == 1 << card and now.holding(SPADES) and now.table.bids[now.seat]:
        return Reason("lead_short", f"{name} is your last card in {suits}, so you can trump that suit afterwards.")
    if is_highest(now, card):
        return Reason("force_out", f"{name} is your best card in {suits}: it wins, or draws out a stronger card.")
    return Reason("lead_low", f"{name} offers the lead to another seat and keeps your higher {suits} for later.")


def _under(now: Situation, legal: int, card: int) -> Reason:
    name, best = PRINTED_NAMES[card], PRINTED_NAMES[now.winning]
    follows, highest = suit_of(card) == suit_of(now.led), members(now.holding(suit_of(card)))[-1]
    if follows and not now.is_top(card) and now.is_top(highest) and not legal & now.takers:
        kept = f"{PRINTED_NAMES[highest]}, now the top {one_of_suit(card)}"
        return Reason("keep_winner", f"You cannot beat {best}, so play {name} and keep {kept}.")
    if now.winner == now.partner and now.partner not in now.intact_nils:
        return Reason("partner_winning", f"Your partner's {best} is the best card so far, and {name} leaves it on top.")
    if not follows:
        return _discard(now, legal, card)
    if not legal & now.takers:
        return Reason("cannot_win", f"None of your legal cards beats {best}, so you follow suit with {name}.")
    return Reason("hold_back", f"{name} stays under {best} and keeps your higher card for a later trick.")


def _discard(now: Situation, legal: int, card: int) -> Reason:
    name, led = PRINTED_NAMES[card], suit_name(now.led)
    if not (winners := legal & now.takers):
        no_trump = f"no spade above {PRINTED_NAMES[now.winning]}" if now.holding(SPADES) else "no spades"
        return Reason("discard", f"You have no {led} and {no_trump}, so you cannot win this trick and throw {name}.")
    lowest, kept = members(winners)[0], (now.holding(SPADES) & ~(1 << card)).bit_count()
    choice = f"You could trump with {PRINTED_NAMES[lowest]}, but"
    saving = f"throwing {name} keeps {count(kept, 'spade')} for later tricks"
    if now.to_play and may_trump(now, now.left, suit_of(now.led)) and not now.is_top(lowest):
        threat = f"{SEAT_NAMES[now.left]} has no {led} either and may overtrump"
        return Reason("save_trumps", f"{choice} {threat}. Instead, {saving}.")
    return Reason("save_trumps", f"{choice} {saving}.")


def _trump(now: Situation, legal: int, card: int) -> Reason:
    name, best, led = PRINTED_NAMES[card], PRINTED_NAMES[now.winning], suit_name(now.led)
    cheapest = members(legal & now.takers)[0]
    if now.to_play and (shut_out := below(card, above(cheapest, now.unseen))):
        threats = above(card, now.unseen)
        safety = f"only {any_of(threats)} can beat it" if threats else "nothing can beat it"
        risk = f"{PRINTED_NAMES[cheapest]} could {'also ' if threats else ''}lose to {any_of(shut_out)}"
        return Reason("trump_high", f"You have no {led}, and {name} trumps high: {safety}, while {risk}.")
    if card == cheapest:
        return Reason("trump", f"You have no {led}, and {name} is your lowest spade that beats {best}.")
    return Reason("trump", f"You have no {led}, so {name} trumps over {best}, and you keep a lower spade.")


def _on_top(now: Situation, legal: int, card: int) -> Reason:
    name, best, suits = PRINTED_NAMES[card], PRINTED_NAMES[now.winning], suit_name(card)
    if not now.to_play:
        if not below(card, legal & now.takers):
            return Reason("win_cheaply", f"You play last, and {name} is your lowest card that takes the trick.")
        gain = "takes the trick and the lead, and you keep a lower card"
        return Reason("take_trick", f"You play last, so {name} {gain}.")
    if now.is_top(card):
        return Reason("play_winner", f"{name} beats {best}, and no other seat has higher {suits}.")
    if is_lowest(now, card):
        return Reason("play_low", f"{name} is your lowest card in {suits}, which keeps the higher ones for later.")
    stronger = any_of(above(card, now.unseen))
    trump = "" if suit_of(card) == SPADES or not now.unseen & TRUMPS else ", or a trump"
    return Reason("force_out", f"{name} beats {best}: it wins, or draws out {stronger}{trump}.")

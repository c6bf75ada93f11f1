"""Reasons for a card while a Nil is intact: the mover's, the partner's or an opponent's."""

from engine.bots.decision import Reason
from engine.bots.reasons.facts import (
    above,
    bags_hurt,
    below,
    is_high,
    is_highest,
    is_lowest,
    is_trumping,
    live_cards,
    lower_choice,
    must_win,
    sure_trumps,
)
from engine.bots.reasons.words import higher_out, one_of_suit, suit_name, sure_trick
from engine.bots.situation import Situation
from engine.cards import PRINTED_NAMES, SEAT_NAMES, TRUMPS, members, suit_of
from engine.rules import NIL_TRICKS_BAGS


def nil_reason(now: Situation, legal: int, card: int) -> Reason | None:
    if now.seat in now.intact_nils:
        return _own_nil(now, legal, card)
    if now.partner in now.intact_nils and (reason := _partners_nil(now, card)):
        return reason
    return _opposing_nil(now, legal, card)


def _own_nil(now: Situation, legal: int, card: int) -> Reason:
    name = PRINTED_NAMES[card]
    if winners := sure_trumps(now.hand, live_cards(now)):
        return Reason(
            "nil_doomed", f"Your Nil is already lost: {sure_trick(winners)}. {_without_nil(now, legal, card)}"
        )
    if not now.takes(card):
        return _duck_for_nil(now, legal, card)
    if must_win(now, card):
        forced = all(must_win(now, other) for other in members(legal))
        cause = f"Every card that you may play takes this trick, so your Nil fails. Take it with {name}"
        return Reason("nil_lost", f"{cause}." if forced else f"{name} takes this trick, and that ends your Nil.")
    aim = "Your Nil must lose this trick"
    can_duck = legal & ~now.takers
    if now.position and not can_duck:
        under = f"cannot get under {PRINTED_NAMES[now.winning]}"
        aim += f", but you {'have only spades left' if is_trumping(now, card) else under}"
    if now.is_top(card):
        return Reason(
            "nil_at_risk", f"{aim}. Nobody has a higher {one_of_suit(card)} than {name}, so hope for a trump."
        )
    out = higher_out(above(card, now.unseen))
    if is_lowest(now, card) and not can_duck:
        return Reason("low_for_nil", f"{aim}. You have no lower {one_of_suit(card)} than {name}, and {out}.")
    return Reason("nil_at_risk", f"{aim}. Get rid of {name} while a later player may beat it: {out}.")


def _duck_for_nil(now: Situation, legal: int, card: int) -> Reason:
    name, best, aim = PRINTED_NAMES[card], PRINTED_NAMES[now.winning], "Lose this trick to keep your Nil"
    if suit_of(card) != suit_of(now.led) and is_highest(now, card):
        which = "last" if is_lowest(now, card) else "highest"
        return Reason("shed_for_nil", f"{aim}. {name} cannot win it, and rids you of your {which} {one_of_suit(card)}.")
    if suit_of(card) not in (suit_of(now.led), suit_of(now.winning)):
        return Reason("duck_for_nil", f"{aim}. You have no {suit_name(now.led)}, so throw {name}, which cannot win.")
    if suit_of(card) == suit_of(now.led) and not above(card, legal & ~now.takers) and not is_lowest(now, card):
        return Reason(
            "duck_for_nil", f"{aim}. {name} is your highest card that loses to {best}, so you keep the safer ones."
        )
    return Reason("duck_for_nil", f"{aim}. {name} loses to {best}.")


def _without_nil(now: Situation, legal: int, card: int) -> str:
    name = PRINTED_NAMES[card]
    if must_win(now, card):
        return f"So take this trick with {name}."
    if now.takes(card):
        return f"So you are free to play {name}, even if it wins."
    if not legal & now.takers:
        return f"You cannot win this trick, so play {name}."
    if bags_hurt(now) and now.rules.failed_nil_tricks == NIL_TRICKS_BAGS:
        return f"Each trick that you take is also a bag, so lose this one with {name}."
    return f"Play {name}, and save {PRINTED_NAMES[members(legal & now.takers)[0]]} for a later trick."


def _partners_nil(now: Situation, card: int) -> Reason | None:
    name, suit, aim = PRINTED_NAMES[card], suit_of(card), "Protect your partner's Nil"
    if now.winner == now.partner:
        if now.takes(card):
            return Reason("cover_nil", f"{aim}. {name} beats their {PRINTED_NAMES[now.winning]}, which is on top.")
    elif now.partner not in now.to_play:
        if not now.takes(card) and is_lowest(now, card) and not is_highest(now, card):
            aim = "Save your high cards to protect your partner's Nil later"
            return Reason("save_cover", f"{aim}. It is safe on this trick, so play {name}.")
    elif not now.position and now.is_void(now.across, suit):
        if now.possible[now.across] & ~TRUMPS:
            fact = f"They have no {suit_name(card)}, so leading {name} lets them throw a dangerous card"
            return Reason("lead_nil_void", f"Help your partner's Nil. {fact}.")
    elif now.takes(card):
        if suit != now.suit_led(card):
            return Reason(
                "cover_nil", f"{aim}. Once you trump with {name}, they can safely play any {one_of_suit(now.led)}."
            )
        if below(card, now.unseen) and (is_highest(now, card) or is_high(now, card)):
            return Reason(
                "cover_nil",
                f"{aim}. They play after you, and {name} gives them room to play a lower {one_of_suit(card)}.",
            )
    return None


def _opposing_nil(now: Situation, legal: int, card: int) -> Reason | None:
    name, suit = PRINTED_NAMES[card], suit_of(card)
    for seat in now.opposing_nils():
        aim = f"Try to break {SEAT_NAMES[seat]}'s Nil"
        if seat == now.winner and not now.takes(card):
            return Reason("under_nil", f"{aim}. {name} leaves their {PRINTED_NAMES[now.winning]} on top.")
        if seat not in now.to_play or now.is_void(seat, suit) or suit != now.suit_led(card):
            continue
        best = now.best_after(card)
        if suit_of(best) != suit or is_high(now, best):
            continue
        if not now.position and lower_choice(now, card) is None:
            return Reason("lead_at_nil", f"{aim}. {name} is a low lead, which is hard for them to play under.")
        if now.position and above(best, legal):
            return Reason(
                "under_nil",
                f"{aim}. They play after you, and {name} leaves them only {PRINTED_NAMES[best]} to play under.",
            )
    return None

"""Reasons for a card while a Nil is intact: the mover's, the partner's or an opponent's."""

from engine.bots.decision import Reason
from engine.bots.reasons.facts import below, is_highest, is_lowest, live_cards, must_win, sure_trumps
from engine.bots.reasons.words import suit_name, sure_trick
from engine.bots.situation import Situation
from engine.cards import PRINTED_NAMES, SEAT_NAMES, TRUMPS, members, suit_mask, suit_of


def nil_reason(now: Situation, legal: int, card: int) -> Reason | None:
    if not now.intact_nils:
        return None
    return _own_nil(now, legal, card) or _partners_nil(now, card) or _opposing_nil(now, card)


def _own_nil(now: Situation, legal: int, card: int) -> Reason | None:
    if now.seat not in now.intact_nils:
        return None
    name, suit = PRINTED_NAMES[card], suit_name(card)
    if winners := sure_trumps(now.hand, live_cards(now)):
        return Reason("nil_doomed", f"Your Nil is already lost: {sure_trick(winners)}. {_without_nil(now, card)}")
    if not now.takes(card):
        if suit_of(card) != now.suit_led(card) and is_highest(now, card):
            rid = f"your Nil is rid of its highest card in {suit}"
            return Reason("shed_for_nil", f"{name} cannot win this trick, so {rid}.")
        best = PRINTED_NAMES[now.winning]
        return Reason("duck_for_nil", f"{name} loses to {best}, which keeps your Nil safe on this trick.")
    if must_win(now, card):
        forced = all(must_win(now, other) for other in members(legal))
        cause = "Every card that you may play" if forced else name
        return Reason("nil_lost", f"{cause} takes this trick, and that ends your Nil.")
    if now.is_top(card):
        hope = "your Nil needs a later seat to trump it"
        return Reason("nil_at_risk", f"No other seat has higher {suit} than {name}, so {hope}.")
    if is_lowest(now, card):
        return Reason("low_for_nil", f"{name} is your lowest card in {suit}, your Nil's best hope in that suit.")
    return Reason("nil_at_risk", f"{name} is the best card so far, so your Nil needs a later seat to beat it.")


def _without_nil(now: Situation, card: int) -> str:
    name = PRINTED_NAMES[card]
    if must_win(now, card):
        return f"So take this trick with {name}."
    return f"So you are free to try for this trick with {name}." if now.takes(card) else f"{name} lets this trick go."


def _partners_nil(now: Situation, card: int) -> Reason | None:
    if now.partner is None or now.partner not in now.intact_nils:
        return None
    name, suit = PRINTED_NAMES[card], suit_of(card)
    if now.winner == now.partner:
        if now.takes(card):
            best = PRINTED_NAMES[now.winning]
            return Reason("cover_nil", f"{name} overtakes your partner's {best} to protect the Nil.")
    elif now.partner not in now.to_play:
        if not now.takes(card) and is_lowest(now, card) and not is_highest(now, card):
            return Reason("save_cover", f"Your partner's Nil is safe on this trick, and {name} saves a higher card.")
    elif not now.position and now.is_void(now.partner, suit):
        if now.possible[now.partner] & ~TRUMPS:
            chance = "the Nil may discard a high card"
            return Reason("lead_nil_void", f"Your partner has no {suit_name(card)}, so {chance}.")
    elif now.takes(card):
        high = (is_highest(now, card) or now.is_top(card)) and below(card, now.unseen)
        if high or suit != now.suit_led(card):
            return Reason("cover_nil", f"{name} gives your partner, who bid Nil and plays later, a card to stay under.")
    return None


def _opposing_nil(now: Situation, card: int) -> Reason | None:
    name, suit = PRINTED_NAMES[card], suit_of(card)
    low = is_lowest(now, card) and 2 * below(card, now.unseen).bit_count() < suit_mask(suit, now.unseen).bit_count()
    for seat in now.opposing_nils():
        who = SEAT_NAMES[seat]
        if seat == now.winner and not now.takes(card):
            best = PRINTED_NAMES[now.winning]
            return Reason("under_nil", f"{name} leaves {who}'s {best} on top, to attack that Nil.")
        if not now.position and low and not now.is_void(seat, suit):
            return Reason("lead_at_nil", f"{name} is low, and the lower the lead, the harder for {who}'s Nil to duck.")
    return None

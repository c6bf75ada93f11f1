"""Reasons for a card that cannot win the trick: why the mover lets it go, and why with this card."""

from engine.bots.decision import Reason
from engine.bots.reasons.aims import fear_of_bags, keeps_lower, need_for_tricks
from engine.bots.reasons.facts import above, bags_hurt, higher_choice, is_high, lower_choice, may_trump
from engine.bots.reasons.words import higher_out, one_of_suit, suit_name
from engine.bots.situation import Situation
from engine.cards import PRINTED_NAMES, SEAT_NAMES, SPADES, members, suit_of


def losing_reason(now: Situation, legal: int, card: int) -> Reason:
    name, best = PRINTED_NAMES[card], PRINTED_NAMES[now.winning]
    follows, winners = suit_of(card) == suit_of(now.led), legal & now.takers
    if bags := fear_of_bags(now, card):
        if winners and now.winner != now.partner:
            how = (
                f"{name} stays under {best}"
                if suit_of(card) == suit_of(now.winning)
                else f"Throw {name}, and do not trump"
            )
            return Reason("duck_bags", f"{bags}, so lose this one. {how}.")
        if not above(card, now.hand) and is_high(now, card) and not (follows and lower_choice(now, card) is None):
            return Reason("shed_high", f"{bags}, so get rid of {name} now, when it cannot win.")
    if now.winner == now.partner and now.partner not in now.intact_nils:
        outlook = "wins it" if now.cannot_be_beaten(now.winning) else "is the best card so far"
        aim = f"Leave this trick to your partner, whose {best} {outlook}"
        return Reason("partner_winning", f"{aim}. {_why_this_card(now, card)}")
    if winners:
        return _saving(now, members(winners)[0], card)
    if not follows:
        return Reason("discard", f"You cannot win this trick: {_lacking(now)}. {_why_this_card(now, card)}")
    trumped = suit_of(now.winning) != suit_of(card)
    cause = f"{SEAT_NAMES[now.winner]} has trumped it" if trumped else f"you cannot beat {best}"
    code = "cannot_win" if _winner_kept(now, card) is None else "keep_winner"
    return Reason(code, f"Let this trick go, since {cause}. {_why_this_card(now, card)}")


def _lacking(now: Situation) -> str:
    if suit_of(now.led) == SPADES:
        return "you have no spades"
    trump = f"no spade above {PRINTED_NAMES[now.winning]}" if now.holding(SPADES) else "no spade to trump with"
    return f"you have no {suit_name(now.led)}, and {trump}"


def _saving(now: Situation, winner: int, card: int) -> Reason:
    """For a mover whose cheapest way to go on top is `winner`."""
    name, saved, best = PRINTED_NAMES[card], PRINTED_NAMES[winner], PRINTED_NAMES[now.winning]
    aim = f"Let this trick go, and save {saved} for a later one"
    if suit_of(winner) == suit_of(now.led):
        highest = now.holding(suit_of(card)).bit_length() - 1
        if _threats(now, highest):
            risk = f"Even {PRINTED_NAMES[highest]} could lose it, since {higher_out(above(highest, now.unseen))}"
            return Reason("hold_back", f"Let this trick go, and play {name}. {risk}.")
        aim = f"Let this trick go, and save {PRINTED_NAMES[highest]} for a later one"
        return Reason("hold_back", f"{aim}. {name} stays under {best}.")
    if _threats(now, winner) and may_trump(now, now.left, suit_of(now.led)):
        fact = f"{SEAT_NAMES[now.left]} has no {suit_name(now.led)} either, and may trump higher."
    elif now.is_top(winner):
        fact = f"Nobody can beat {saved}, so it will take a trick whenever you play it."
    elif now.partner in now.to_play and now.table.partner_bid(now.seat):
        fact = "Your partner plays after you, and may win it."
    else:
        fact = _why_this_card(now, card)
    return Reason("save_trumps", f"{aim}. {fact}" + ("" if name in fact else f" Play {name} instead."))


def _threats(now: Situation, card: int) -> int:
    """The higher cards of its suit that an opponent who has yet to play may hold."""
    held = 0
    for seat in now.to_play:
        held |= now.possible[seat] if seat in now.opponents else 0
    return above(card, held)


def _winner_kept(now: Situation, card: int) -> int | None:
    """The top card of the suit, if the mover keeps it by playing its lowest. A middle card has another purpose."""
    kept = higher_choice(now, card)
    return kept if kept is not None and now.is_top(kept) and lower_choice(now, card) is None else None


def _why_this_card(now: Situation, card: int) -> str:
    name, suit, lower = PRINTED_NAMES[card], suit_of(card), lower_choice(now, card)
    if (kept := _winner_kept(now, card)) is not None:
        return f"Playing {name} keeps {PRINTED_NAMES[kept]}, the highest {one_of_suit(card)} left."
    if lower is not None:
        return f"Playing {name} {keeps_lower(now, lower)}."
    if suit == suit_of(now.led):
        if now.holding(suit) & (1 << card) - 1:
            return f"{name} is no stronger than your lowest {one_of_suit(card)}."
        return f"{name} is your lowest {one_of_suit(card)}."
    if (
        suit != SPADES
        and now.holding(suit) == 1 << card
        and now.holding(SPADES)
        and need_for_tricks(now)
        and not now.is_top(card)
    ):
        return f"Throwing {name} leaves you no {suit_name(card)}, so that you can trump them later."
    if higher := above(card, now.hand):
        return f"Throwing {name} keeps your higher {PRINTED_NAMES[members(higher)[-1]]}."
    if equals := now.holding(suit) ^ 1 << card:
        return f"You can spare {name}, since your {PRINTED_NAMES[members(equals)[-1]]} beats the same cards."
    if suit != SPADES and not now.unseen & now.suits[suit]:
        return f"Throw {name}. Nobody else has {suit_name(card)}, so it could win only if you led it."
    if now.is_top(card):
        gain = "so you are less likely to take a bag" if bags_hurt(now) else "but keeps your other suits whole"
        return f"Throwing {name} gives up a winner, {gain}."
    return f"You can spare {name}, since {higher_out(above(card, now.unseen))}."

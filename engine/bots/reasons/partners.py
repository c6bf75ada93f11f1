"""Reasons for a card that goes over the partner's, which looks like a waste unless it is explained."""

from engine.bots.decision import Reason
from engine.bots.necessity import ground_for_trumping
from engine.bots.reasons.aims import aim_to_set, fear_of_bags, need_for_tricks
from engine.bots.reasons.facts import above, below, is_trumping
from engine.bots.reasons.winning import trump_reason
from engine.bots.reasons.words import any_of, suit_name
from engine.bots.situation import Situation
from engine.cards import PRINTED_NAMES, SEAT_NAMES, TRUMPS


def overtaking_reason(now: Situation, legal: int, card: int) -> Reason | None:
    """None if the partner is not on top, or if going over its card is ordinary play."""
    if now.winner != now.partner:
        return None
    name, best, trumping = PRINTED_NAMES[card], PRINTED_NAMES[now.winning], is_trumping(now, card)
    if not now.tricks_count(now.winner) and now.tricks_count(now.seat) and (need := need_for_tricks(now)):
        fact = f"Your partner's tricks do not count after a failed Nil, so take over from {best} with {name}"
        return Reason("overtake_partner", f"{need}. {fact}.")
    if trumping and legal & ~TRUMPS and (aim := _aim_of_trumping(now)):
        code, fact = trump_reason(now, legal, card)
        return Reason(code, f"{aim}, and your partner's {best} is not safe: {_threat(now)}. {fact}")
    if not trumping and now.to_play and above(now.winning, now.possible[now.left]):
        return None
    theirs = f"Your partner's {best} is {'the best card so far' if now.to_play else 'winning this trick'}"
    if not legal & ~now.takers:
        forced = "you have only spades left" if trumping else f"all your {suit_name(card)} are higher"
        if trumping and now.to_play:
            code, fact = trump_reason(now, legal, card)
            return Reason(code, f"{theirs}, but {forced}. {fact}")
        if not below(card, legal):
            return Reason("overtake_partner", f"{theirs}, but {forced}. Spend the lowest, {name}.")
        theirs += f", but {forced}"
    if fear_of_bags(now, card):
        return Reason("shed_high", f"Get rid of {name}, so that it cannot win a bag of its own later. {theirs}.")
    return Reason("overtake_partner", f"Play for the lead with {name}. {theirs}.")


def _aim_of_trumping(now: Situation) -> str | None:
    match ground_for_trumping(now):
        case "contract":
            return need_for_tricks(now)
        case "set":
            return aim_to_set(now, now.left)
        case "boston":
            return "A team that takes all 13 tricks wins the game"
    return None


def _threat(now: Situation) -> str:
    who = SEAT_NAMES[now.left]
    if higher := above(now.winning, now.possible[now.left]):
        return f"{who} may hold {any_of(higher)}"
    return f"{who} may trump it"

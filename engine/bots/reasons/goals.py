"""Reasons for a card once the team plays for something other than its contract: a Boston, a set, or few bags."""

from engine.bots.decision import Reason
from engine.bots.reasons.facts import bags_hurt, is_highest, is_lowest, must_win
from engine.bots.reasons.words import count
from engine.bots.situation import Situation
from engine.cards import PRINTED_NAMES, members, suit_of
from engine.legality import NIL

# Before this many tricks, a clean sweep is too far off to play for.
_BOSTON_IN_SIGHT = 7


def goal_reason(now: Situation, legal: int, card: int) -> Reason | None:
    return _every_card_wins(now, legal, card) or _boston(now, card) or _contract_made(now, legal, card)


def _every_card_wins(now: Situation, legal: int, card: int) -> Reason | None:
    if legal >> card != 1:
        return None
    lowest = members(legal)[0]
    if suit_of(lowest) != suit_of(card) or not must_win(now, lowest):
        return None
    text = f"Every card that you may play wins this trick, so spend the highest, {PRINTED_NAMES[card]}."
    if now.needed(now.seat) <= 0 and bags_hurt(now) and not now.is_top(lowest):
        text += " A lower one is less likely to win a bag later."
    return Reason("every_card_wins", text)


def _plays_to_win(now: Situation, card: int) -> bool:
    strong = now.is_top(card) or not now.to_play or suit_of(card) != now.suit_led(card)
    return now.takes(card) and strong and now.winner != now.partner


def _boston(now: Situation, card: int) -> Reason | None:
    if not now.table.standing.rules.boston_wins:
        return None
    name, ours = PRINTED_NAMES[card], now.tricks_taken(now.side)
    theirs = sum(now.table.tricks_won) - ours
    if ours + theirs < _BOSTON_IN_SIGHT or not _plays_to_win(now, card):
        return None
    if not theirs:
        stakes = "Your team has every trick so far, and all 13 win the game"
        return Reason("play_for_boston", f"{stakes}, so {name} plays for this one.")
    if not ours:
        stakes = "The opponents have every trick so far, and all 13 win the game"
        return Reason("stop_boston", f"{stakes}, so {name} plays to stop them.")
    return None


def _contract_made(now: Situation, legal: int, card: int) -> Reason | None:
    if now.needed(now.seat) > 0 or now.table.bids[now.seat] == NIL:
        return None
    name, takes = PRINTED_NAMES[card], now.takes(card)
    if _plays_to_win(now, card) and now.contract_open(now.left):
        threat = f"The opponents need {count(now.needed(now.left), 'more trick')}"
        return Reason("set_opponents", f"Your contract is safe. {threat}, and {name} plays to set them.")
    if not bags_hurt(now) or not now.position:
        return None
    if not takes and now.winner != now.partner and legal & now.takers:
        return Reason("duck_bags", f"Your contract is safe and another trick would be a bag, so {name} declines it.")
    if not is_highest(now, card) or is_lowest(now, card):
        return None
    if not takes:
        return Reason("shed_high", f"Your contract is safe, so play {name} now, before it can win a bag later.")
    if not legal & ~now.takers:
        no_duck = f"every card that you may play beats {PRINTED_NAMES[now.winning]}"
        return Reason("shed_high", f"Your contract is safe, but {no_duck}, so spend {name} and keep a lower card.")
    return None

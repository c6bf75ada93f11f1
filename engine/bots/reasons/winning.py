"""Reasons for a card that tries to win the trick: why the mover wants it, and why with this card."""

from engine.bots.decision import Reason
from engine.bots.reasons.aims import aim_to_set, fear_of_bags, keeps_lower, need_for_tricks, opponent_to_set
from engine.bots.reasons.facts import above, below, is_trumping, lower_choice, may_trump, must_win
from engine.bots.reasons.words import MOST_NAMED, any_of, harder_to_beat, one_of_suit, suit_name
from engine.bots.situation import Situation
from engine.cards import PRINTED_NAMES, SEAT_NAMES, SPADES, TRUMPS, members, suit_of

# Before this many tricks, a clean sweep is too far off to play for.
_BOSTON_IN_SIGHT = 7


def winning_reason(now: Situation, legal: int, card: int) -> Reason:
    code, fact = _how_it_wins(now, legal, card)
    if boston := _boston(now):
        return Reason(boston.code, f"{boston.text} {fact}")
    if unavoidable := _every_card_wins(now, legal, card):
        return unavoidable
    go_for_it = "take this one" if must_win(now, card) else "try for this one"
    if need := need_for_tricks(now):
        return Reason(code, f"{need}, so {go_for_it}. {fact}")
    bags, opponent = fear_of_bags(now, card), opponent_to_set(now)
    if opponent is not None and (not bags or _worth_a_bag(now, opponent)):
        return Reason("set_opponents", f"{aim_to_set(now, opponent)}. {fact}")
    if bags:
        return Reason("shed_high", f"{bags}. {_despite_bags(now, legal, card)}")
    if now.needed(now.seat) > now.tricks_left:
        return Reason(code, f"Your contract is out of reach, so a trick costs you nothing. {fact}")
    return Reason(code, f"Another trick costs you nothing, so {go_for_it}. {fact}")


def _worth_a_bag(now: Situation, opponent: int) -> bool:
    """Whether the opponent's contract is in enough doubt, or matters enough, to explain taking a bag."""
    return now.plays_for_game(opponent) or 3 * now.needed(opponent) >= now.tricks_left


def _boston(now: Situation) -> Reason | None:
    played = sum(now.table.tricks_won)
    if not now.rules.boston_wins or played < _BOSTON_IN_SIGHT:
        return None
    if now.tricks_taken(now.side) == played:
        return Reason("play_for_boston", "Play for all 13 tricks, which would win the game.")
    for seat in now.opponents:
        if now.tricks_taken(now.sides.of(seat)) == played:
            who = SEAT_NAMES[seat] if now.partner is None else "the opponents"
            return Reason("stop_boston", f"Stop {who} from taking all 13 tricks, which would win the game.")
    return None


def _every_card_wins(now: Situation, legal: int, card: int) -> Reason | None:
    lowest = members(legal)[0]
    if legal >> card != 1 or lower_choice(now, card) != lowest or not must_win(now, lowest):
        return None
    text = f"Every card that you may play wins this trick, so spend the highest, {PRINTED_NAMES[card]}."
    return Reason("every_card_wins", f"{text} That {keeps_lower(now, lowest)}.")


def _despite_bags(now: Situation, legal: int, card: int) -> str:
    name = PRINTED_NAMES[card]
    if all(must_win(now, other) for other in members(legal)):
        return f"Every card that you may play wins this one, so play {name}."
    if must_win(now, card):
        return f"{name} takes one now, but then it cannot win one later."
    return f"So get rid of {name} now, while a later player may still {'trump' if now.is_top(card) else 'beat'} it."


def _how_it_wins(now: Situation, legal: int, card: int) -> Reason:
    name, suit = PRINTED_NAMES[card], suit_of(card)
    if is_trumping(now, card):
        return trump_reason(now, legal, card)
    if not now.to_play:
        if not below(card, legal & now.takers):
            which = "only" if legal & now.takers == 1 << card else "lowest"
            return Reason("win_cheaply", f"You play last, and {name} is your {which} card that wins it.")
        return Reason("take_trick", f"You play last, and {name} wins it.")
    code = "play_winner" if now.position else "cash_winner"
    if not now.is_top(card):
        if must_win(now, card):
            return Reason(code, f"Nobody who plays after you can beat {name}.")
        if not any(above(card, now.possible[seat]) for seat in now.to_play):
            return Reason(code, f"Nobody who plays after you has a higher {one_of_suit(card)} than {name}.")
        return Reason("force_out", _what_beats(now, card))
    if suit == SPADES and not now.position and now.unseen & TRUMPS:
        return Reason("draw_trumps", f"Nobody can beat {name}, and leading it draws out the other players' spades.")
    top = f"{name} is the highest {one_of_suit(card)} left"
    if above(card, now.hand):
        top = f"Nobody else has a higher {one_of_suit(card)} than {name}"
    if must_win(now, card):
        return Reason(code, f"{top}." if suit == SPADES else f"{top}, and it cannot be trumped.")
    for seat in now.to_play:
        if seat in now.opponents and may_trump(now, seat, suit):
            return Reason(code, f"{top}. {SEAT_NAMES[seat]} has no {suit_name(card)}, and may trump it.")
    return Reason(code, f"{top}, so it wins unless it is trumped.")


def _what_beats(now: Situation, card: int) -> str:
    name, higher = PRINTED_NAMES[card], above(card, now.unseen)
    trumpable = suit_of(card) != SPADES and now.unseen & TRUMPS
    if higher.bit_count() <= MOST_NAMED:
        return f"{name} wins unless a later player spends {any_of(higher)}{', or trumps it' if trumpable else ''}."
    price = f"spend one of the {higher.bit_count()} higher {suit_name(card)}{', or trump it' if trumpable else ''}"
    return f"To beat {name}, a later player must {price}."


def trump_reason(now: Situation, legal: int, card: int) -> Reason:
    name, void = PRINTED_NAMES[card], f"You have no {suit_name(now.led)}"
    cheapest = members(legal & now.takers)[0]
    if now.to_play and (shut_out := below(card, above(cheapest, now.unseen))):
        sure = f"Nothing can beat {name}, while {PRINTED_NAMES[cheapest]} can lose to {any_of(shut_out)}"
        safety = sure if now.is_top(card) else harder_to_beat(card, cheapest, shut_out)
        return Reason("trump_high", f"{void}, so trump high. {safety}.")
    if card != cheapest:
        lower = lower_choice(now, card)
        return Reason(
            "trump", f"{void}, so trump with {name}." + ("" if lower is None else f" That {keeps_lower(now, lower)}.")
        )
    if suit_of(now.winning) == SPADES:
        return Reason("trump", f"{void}, and {name} is your lowest spade that beats {PRINTED_NAMES[now.winning]}.")
    return Reason(
        "trump", f"{void}, so trump with {name}, your {'only' if now.holding(SPADES) == 1 << card else 'lowest'} spade."
    )

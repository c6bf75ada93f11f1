"""Facts of the cards that favour one of two, when someone wants no trick: for a Nil, or for fear of bags."""

from functools import partial

from engine.bots.decision import Reason
from engine.bots.reasons.facts import is_lowest, is_trumping, must_win, sure_trumps
from engine.bots.reasons.words import one_of_suit, suit_name, sure_trick
from engine.bots.situation import Situation
from engine.cards import SEAT_NAMES, SPADES
from engine.coach.why.pair import ComparedCard, Pair


def _beats(card: ComparedCard) -> str:
    """How high a card stands in its suit, such as "3 of the 7 unseen hearts"."""
    beaten, unseen, suit = card.below.bit_count(), (card.above | card.below).bit_count(), suit_name(card.number)
    if unseen == 2 and beaten != 1:
        return f"both unseen {suit}" if beaten else f"neither of the 2 unseen {suit}"
    return f"all {unseen} unseen {suit}" if beaten == unseen else f"{beaten or 'none'} of the {unseen} unseen {suit}"


def _stands_higher(one: ComparedCard, other: ComparedCard) -> bool:
    """Whether it outranks a larger share of its suit's unseen cards. Each suit must have two or more."""
    unseen, others_unseen = ((card.above | card.below).bit_count() for card in (one, other))
    return min(unseen, others_unseen) > 1 and one.below.bit_count() * others_unseen > other.below.bit_count() * unseen


def _duck(pair: Pair) -> Reason | None:
    if not pair.only_chosen_on_top:
        return None
    outcome = "takes the trick" if must_win(pair.now, pair.chosen.number) else "beats it and may take the trick"
    return Reason("duck", f"{pair.better} leaves {pair.best_so_far} on top, while {pair.chosen} {outcome}.")


def _spend_winner(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    sure_to_win, chosen_too = (card.suit == SPADES and not card.above for card in (better, chosen))
    if not sure_to_win or not better.on_top or chosen_too:
        return None
    sure = f"{better} will take a trick whenever you play it"
    if now.winner == now.partner:
        return Reason("spend_winner", f"{sure}, so spend it on {pair.best_so_far}. After {chosen} it takes another.")
    return Reason("spend_winner", f"{sure}. Playing it now keeps {chosen}, which can still lose a trick.")


def _shed_trump(pair: Pair) -> Reason | None:
    if pair.better.suit != SPADES or pair.chosen.suit == SPADES:
        return None
    danger = f"Playing {pair.chosen} leaves you holding the trump {pair.better}"
    return Reason("shed_trump", f"{danger}, which may be forced to win a later trick.")


def _shed_winner(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    left_by_better, left_by_chosen = (_winners_left(now, card.number) for card in (better, chosen))
    if left_by_better or not left_by_chosen or (must_win(now, better.number) and not now.table.passing):
        return None
    danger = f"After {chosen}, {sure_trick(left_by_chosen)}"
    return Reason("shed_winner", f"{danger}. Parting with {better} leaves you no such spade.")


def _winners_left(now: Situation, card: int) -> int:
    """A card that is passed stays in play, and the partner can cover with it."""
    return sure_trumps(now.hand ^ 1 << card, now.unseen | (1 << card if now.table.passing else 0))


def _shed_higher(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    if now.table.passing:
        lead_in = "Passing"
    elif pair.leads_differ and chosen.suit != SPADES:
        lead_in = "Leading"
    elif pair.both_under:
        lead_in = "Both cards lose this trick, but playing"
    elif must_win(now, better.number) and must_win(now, chosen.number):
        lead_in = "Both cards win this trick, but playing"
    else:
        return None
    if pair.better_is_higher and better.below != chosen.below:
        return Reason("shed_higher", f"{lead_in} {chosen} leaves you holding the higher {better}.")
    if _stands_higher(better, chosen):
        danger = f"{better}, which beats {_beats(better)}. {chosen} beats {_beats(chosen)}"
        return Reason("shed_higher", f"{lead_in} {chosen} leaves you holding {danger}.")
    return None


def _shed_last(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    last_one, others_last = (now.holding(card.suit).bit_count() == 1 for card in (better, chosen))
    if not last_one or others_last or not (pair.both_under or now.table.passing):
        return None
    gain = f"{better} is the last of your {suit_name(better.number)}, so you need not follow that suit again"
    return Reason("shed_last", f"{gain}, while {chosen} empties no suit.")


def _easier_to_beat(pair: Pair) -> Reason | None:
    better, chosen = pair.better, pair.chosen
    if not pair.both_on_top or not pair.now.to_play or not _stands_higher(chosen, better):
        return None
    ranks = f"{better} beats {_beats(better)}, while {chosen} beats {_beats(chosen)}"
    return Reason("play_lower", f"{better} is the likelier to lose this trick: {ranks}.")


def _cover(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    if now.winner == now.partner and pair.only_better_on_top:
        return Reason("cover_nil", f"{better} overtakes {pair.best_so_far}, while {chosen} leaves the Nil on top.")
    if now.partner not in now.to_play:
        return None
    if pair.only_better_on_top:
        room = f"{better} gives your partner a higher card to stay under"
        if is_trumping(now, better.number):
            room = f"{better} trumps, so your partner can safely play any {one_of_suit(now.led)}"
        return Reason("cover_nil", f"{room}, while {chosen} leaves {pair.best_so_far} on top.")
    if pair.both_on_top and _stands_higher(better, chosen) and not now.is_void(now.across, now.suit_led(chosen.number)):
        room = f"{better} covers {_beats(better)}, while {chosen} covers {_beats(chosen)}"
        return Reason("cover_nil", f"Your partner has yet to play. {room}.")
    return None


def _lead_partners_void(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    if not pair.leads_differ or not now.is_void(now.across, better.suit) or now.is_void(now.across, chosen.suit):
        return None
    free = f"Your partner has no {suit_name(better.number)}, so can throw any card on {better}"
    return Reason("lead_nil_void", f"{free}, but may have to follow suit to {chosen}.")


def _save_cover(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    if now.partner in (now.winner, *now.to_play) or not (pair.better_is_lower or _stands_higher(chosen, better)):
        return None
    saving = f"{better} keeps the stronger {chosen} to cover a later one"
    return Reason("save_cover", f"Your partner is already safe on this trick, and {saving}.")


def _leave_nil_on_top(pair: Pair) -> Reason | None:
    if pair.now.winner not in pair.now.opposing_nils() or not pair.only_chosen_on_top:
        return None
    rescue = f"{pair.chosen} overtakes it and rescues the Nil"
    return Reason("under_nil", f"{pair.better} leaves {pair.best_so_far} on top, while {rescue}.")


def _lead_nil_suit(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    void = [seat for seat in now.opposing_nils() if now.is_void(seat, chosen.suit)]
    if not pair.leads_differ or not void or any(now.is_void(seat, better.suit) for seat in now.opposing_nils()):
        return None
    free = f"{SEAT_NAMES[void[0]]} has no {suit_name(chosen.number)}, so can throw any card on {chosen}"
    return Reason("lead_nil_suit", f"{free}, but may have to follow suit to {better}.")


def _press_nil(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    suit = now.suit_led(better.number)
    for who in (
        SEAT_NAMES[seat] for seat in now.opposing_nils() if seat in now.to_play and not now.is_void(seat, suit)
    ):
        if pair.only_chosen_on_top:
            room = f"{chosen} gives {who} a higher card to stay under"
            return Reason("press_nil", f"{room}, while {better} leaves {pair.best_so_far} on top.")
        if pair.both_on_top and better.suit == suit and _stands_higher(chosen, better):
            room = f"{better} beats {_beats(better)}, while {chosen} beats {_beats(chosen)}"
            return Reason("press_nil", f"{better} is harder for {who} to play under: {room}.")
    return None


def _shed_rescuer(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    bidders = [seat for seat in now.opposing_nils() if not now.is_void(seat, better.suit)]
    if not bidders or not better.below or not _stands_higher(better, chosen):
        return None
    rescue = f"which may later have to overtake {SEAT_NAMES[bidders[0]]} and so rescue the Nil"
    return Reason("shed_higher", f"Playing {chosen} leaves you holding {better}, {rescue}.")


def _keep_lower(use: str, pair: Pair) -> Reason | None:
    beats_more = pair.better_is_higher and pair.better.below != pair.chosen.below
    if not beats_more or not is_lowest(pair.now, pair.chosen.number):
        return None
    lowest = f"{pair.chosen}, your lowest {one_of_suit(pair.chosen.number)}"
    return Reason("keep_lower", f"{pair.better} keeps {lowest}, {use}.")


_keep_to_duck = partial(_keep_lower, "which is more likely to lose a later trick")
_keep_to_press = partial(_keep_lower, "which is harder for a Nil to play under later")


def _save_trump_for_cover(pair: Pair) -> Reason | None:
    if pair.chosen.suit != SPADES or pair.better.suit == SPADES:
        return None
    return Reason("save_trump", f"{pair.better} keeps the trump {pair.chosen} to cover your partner on a later trick.")


def _return_lower(pair: Pair) -> Reason | None:
    better, chosen = pair.better, pair.chosen
    if not _stands_higher(chosen, better):
        return None
    danger = f"{better} beats {_beats(better)}, while {chosen} beats {_beats(chosen)}"
    return Reason("return_lower", f"In your partner's hand, {danger}.")


# In each, the first that applies is the one given.
FOR_OWN_NIL = (_duck, _shed_winner, _shed_higher, _shed_last, _easier_to_beat, _keep_to_duck)
FOR_PARTNERS_NIL = (_lead_partners_void, _cover, _save_cover, _save_trump_for_cover)
AGAINST_A_NIL = (_leave_nil_on_top, _lead_nil_suit, _press_nil, _keep_to_press, _shed_rescuer)
AGAINST_BAGS = (_duck, _spend_winner, _shed_higher, _easier_to_beat, _keep_to_duck, _shed_trump)
PASSING_FROM_NIL = (_shed_winner, _shed_higher, _shed_last)
PASSING_TO_NIL = (_return_lower, _save_trump_for_cover)

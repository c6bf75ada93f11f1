"""Facts of the cards that favour one of two, when the side wants tricks."""

from engine.bots.decision import Reason
from engine.bots.reasons.facts import above, is_trumping, live_cards, may_trump, must_win, sure_trumps
from engine.bots.reasons.words import any_of, harder_to_beat, listed, one_of_suit, suit_name, sure_trick
from engine.bots.situation import Situation
from engine.cards import PRINTED_NAMES, SEAT_NAMES, SPADES, members, suit_of
from engine.coach.why.pair import Pair

_MOST_GUARDS = 2  # a card that needs more is unlikely to win anyway


def _give_up_nil(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    winners = sure_trumps(now.hand, live_cards(now)) if now.seat in now.intact_nils else 0
    if not winners or not (pair.better_is_higher or pair.only_better_on_top):
        return None
    if not must_win(now, better.number) or must_win(now, chosen.number):
        return None
    futile = f"So playing {chosen} saves nothing, while {better} wins this trick"
    return Reason("nil_already_lost", f"Your Nil is already lost: {sure_trick(winners)}. {futile}.")


def _leave_partner(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    if now.winner != now.partner or not pair.only_chosen_on_top:
        return None
    waste = "spends a spade" if is_trumping(now, chosen.number) else "spends a higher card"
    return Reason("leave_partner", f"{better} leaves {pair.best_so_far} on top, while {chosen} {waste} to beat it.")


def _go_on_top(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    if not pair.only_better_on_top:
        return None
    if now.winner == now.partner and now.to_play:
        threat = _threat_to(now, now.winning)
        unsafe = f"{chosen} leaves it to {pair.best_so_far}, which {threat}"
        gain = "makes sure of this trick" if must_win(now, better.number) else "fights for this trick"
        return Reason("secure_trick", f"{better} {gain}, while {unsafe}.") if threat else None
    if must_win(now, better.number):
        return Reason("win_trick", f"{better} wins this trick, while {chosen} loses to {pair.best_so_far}.")
    verb = "trumps" if is_trumping(now, better.number) and suit_of(now.winning) != SPADES else "beats"
    return Reason("go_on_top", f"{better} {verb} {pair.best_so_far}, while {chosen} leaves it on top.")


def _threat_to(now: Situation, card: int) -> str | None:
    """How the seat on the mover's left might beat a card."""
    who, led = SEAT_NAMES[now.left], suit_of(now.led)
    if may_trump(now, now.left, led) and (suit_of(card) != SPADES or above(card, now.possible[now.left])):
        return f"{who} may trump"
    if suit_of(card) == led and above(card, now.possible[now.left]):
        return f"{who} may beat"
    return None


def _hold_back(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    if not pair.only_chosen_on_top:
        return None
    trumping = is_trumping(now, chosen.number)
    code, keeps = "save_trump" if trumping else "hold_back", f"{better} keeps {chosen} for a later trick"
    threats = chosen.above & now.possible[now.left] if now.to_play else 0
    if threats and not trumping:
        return Reason(code, f"{keeps}: played now, it can lose to {any_of(threats)}.")
    if threats and may_trump(now, now.left, suit_of(now.led)):
        threat = f"{SEAT_NAMES[now.left]} has no {suit_name(now.led)} either, and may overtrump it now"
        return Reason(code, f"{keeps}: {threat}.")
    hope = ", which your partner may yet beat" if _partner_may_win(now) else ""
    return Reason(code, f"{keeps}, instead of spending it on {pair.best_so_far}{hope}.")


def _partner_may_win(now: Situation) -> bool:
    if now.partner is None or now.partner not in now.to_play:
        return False
    return bool(above(now.winning, now.possible[now.partner]) or may_trump(now, now.partner, suit_of(now.led)))


def _keep_winner(pair: Pair) -> Reason | None:
    better, chosen = pair.better, pair.chosen
    if not pair.both_under or chosen.above or not better.above:
        return None
    kept = f"{better} keeps {chosen}, {pair.as_top(chosen)}"
    return Reason("keep_winner", f"{kept}, instead of wasting it under {pair.best_so_far}.")


def _play_higher(pair: Pair) -> Reason | None:
    better, chosen = pair.better, pair.chosen
    shut_out = chosen.above & ~better.above
    if not (pair.both_on_top and pair.better_is_higher and pair.now.to_play and shut_out):
        return None
    if not better.above:
        return Reason(
            "play_higher", f"{better} is {pair.as_top(better)}, while {chosen} can lose to {any_of(shut_out)}."
        )
    return Reason("play_higher", f"{harder_to_beat(better.number, chosen.number, shut_out)}.")


def _keep_higher(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    if not pair.better_is_lower or not better.above & ~chosen.above:
        return None
    if pair.both_under:
        return Reason("keep_higher", f"Neither card can win this trick, and {better} keeps the stronger {chosen}.")
    if must_win(now, better.number):
        return Reason("win_cheaply", f"{better} is enough to win this trick, and keeps the stronger {chosen}.")
    if not now.position:
        risk = f", which can lose to {any_of(chosen.above)} if led now" if chosen.above else " for a later trick"
        return Reason("keep_higher", f"Leading {better} keeps {chosen}{risk}.")
    return Reason("keep_higher", f"{better} beats {pair.best_so_far} too, and keeps the stronger {chosen}.")


def _keep_spade(pair: Pair) -> Reason | None:
    better, chosen = pair.better, pair.chosen
    if chosen.suit != SPADES or better.suit == SPADES:
        return None
    kept = f"{better} keeps the trump {chosen} for a later trick"
    if pair.now.table.passing:
        return None if pair.now.seat in pair.now.intact_nils else Reason("save_trump", f"Passing {kept}.")
    if pair.leads_differ:
        return Reason("save_trump", f"Leading {kept}.")
    return Reason("save_trump", f"{kept}, instead of wasting it under {pair.best_so_far}.")


def _draw_trumps(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    if not pair.leads_differ or better.suit != SPADES or all(now.is_void(seat, SPADES) for seat in now.opponents):
        return None
    gain = f"Leading {better} draws out the other players' spades, so that they have fewer to trump with"
    return Reason("draw_trumps", f"{gain}. Leading {chosen} does not.")


def _keep_guard(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    if not pair.both_under or not _is_guard(now, chosen.number) or _is_guard(now, better.number):
        return None
    honour = members(now.holding(chosen.suit))[-1]
    if honour == better.number or (threats := above(honour, now.unseen)).bit_count() > _MOST_GUARDS:
        return None
    exposed = f"Throwing {chosen} leaves {PRINTED_NAMES[honour]} too few cards to wait out {listed(threats)}"
    return Reason("keep_guard", f"{exposed}, while {better} keeps it guarded.")


def _is_guard(now: Situation, card: int) -> bool:
    """A suit's best card needs one lower card beside it for each higher one that is out."""
    *guards, honour = members(now.holding(suit_of(card)))
    return card in guards and len(guards) == above(honour, now.unseen).bit_count()


def _make_void(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    last_one, others_last = (now.holding(card.suit).bit_count() == 1 for card in (better, chosen))
    if not last_one or others_last or SPADES in (better.suit, chosen.suit) or not now.holding(SPADES):
        return None
    gain = f"{better} is your last {one_of_suit(better.number)}, so you can trump that suit next"
    return Reason("make_void", f"{gain}, while after {chosen} you must still follow in both.")


def _avoid_trump(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    if not pair.leads_differ or any(may_trump(now, seat, better.suit) for seat in now.opponents):
        return None
    for seat in now.opponents:
        if may_trump(now, seat, chosen.suit):
            threat = f"{SEAT_NAMES[seat]} has no {suit_name(chosen.number)} and may trump {chosen}"
            return Reason("avoid_trump", f"{threat}. Leading {better} avoids that known risk.")
    return None


def _lead_for_trump(pair: Pair) -> Reason | None:
    now, better, chosen = pair.now, pair.better, pair.chosen
    if now.partner is None:
        return None
    trumps_better, trumps_chosen = (may_trump(now, now.partner, card.suit) for card in (better, chosen))
    if not pair.leads_differ or not trumps_better or trumps_chosen or not now.table.bids[now.partner]:
        return None
    chance = f"Your partner has no {suit_name(better.number)} and may trump {better}"
    return Reason("lead_for_trump", f"{chance}. Leading {chosen} passes that up.")


def _lead_winner(pair: Pair) -> Reason | None:
    better, chosen = pair.better, pair.chosen
    if not pair.leads_differ or bool(better.above) == bool(chosen.above):
        return None
    if chosen.above:
        top = f"{better} is {pair.as_top(better)}"
        return Reason("cash_winner", f"{top}, while {chosen} can lose to {any_of(chosen.above)}.")
    kept = f"{chosen}, {pair.as_top(chosen)}"
    return Reason("keep_winner", f"Leading {better} keeps {kept}, to win a later trick.")


# The first that applies is the one given.
FOR_TRICKS = (
    _give_up_nil,
    _leave_partner,
    _go_on_top,
    _hold_back,
    _keep_winner,
    _play_higher,
    _keep_higher,
    _avoid_trump,
    _lead_for_trump,
    _lead_winner,
    _keep_spade,
    _draw_trumps,
    _keep_guard,
    _make_void,
)
PASSING_FOR_TRICKS = (_keep_spade,)

"""The one place where an action changes a state."""

from collections.abc import Iterable

from engine.cards import CARD_NAMES, SEAT_NAMES, SUIT_NAMES, members
from engine.errors import (
    CardNotHeld,
    GameIsOver,
    IllegalAction,
    IllegalBid,
    MustFollowSuit,
    SpadesNotBroken,
    WrongPhase,
)
from engine.legality import NO_BID, NO_CARD, beats, breaks_spades, legal_bids, voids_shown
from engine.rules import Rules
from engine.state import Action, Bid, State
from engine.unseen import shortage


def apply(state: State, action: Action) -> State:
    """The state after the mover's action. A card from an unknown hand passes if some deal would allow it."""
    seat = state.turn
    if seat is None:
        if state.phase == "game_over":
            raise GameIsOver("The game is over.")
        raise WrongPhase("The hand is over. Deal the next one.")
    if isinstance(action, Bid):
        return _bid(state, seat, action.bid)
    if state.bidding:
        raise WrongPhase(f"The bidding is not over: {SEAT_NAMES[seat]} must bid before a card is played.")
    after = play_cards(state, (action.card,))
    if state.hands[seat] is None and shortage(after):
        if shortage(after._replace(voids=state.voids)):
            raise _not_held(seat, action.card, "no deal of the unseen cards puts it there")
        raise _wrong_suit(seat, action.card, state.led)
    return after


def check_bid(bid: int, seat: int, partner_bid: int, rules: Rules) -> None:
    legal = legal_bids(partner_bid, rules.codes)
    if 0 <= bid <= 13 and legal >> bid & 1:
        return
    if not 0 <= bid <= 13:
        cause = "there are 13 tricks"
    elif bid < rules.codes.lowest_bid:
        cause = "nil_allowed is false"
    elif partner_bid != NO_BID and bid + partner_bid < rules.min_team_bid:
        cause = f"min_team_bid is {rules.min_team_bid}"
    else:
        cause = f"max_team_bid is {rules.max_team_bid}"
    allowed = members(legal)
    raise IllegalBid(f"{SEAT_NAMES[seat]} cannot bid {bid}: {cause}. Bid from {allowed[0]} to {allowed[-1]}.")


def _bid(state: State, seat: int, bid: int) -> State:
    if not state.bidding:
        raise IllegalBid(f"The bidding is over: {SEAT_NAMES[seat]} must play a card.")
    check_bid(bid, seat, state.bids[seat ^ 2], state.standing.rules)
    return State(
        state.standing, state.dealer, state.hands, (*state.bids[:seat], bid, *state.bids[seat + 1 :]), *state[4:]
    )


def play_cards(state: State, cards: Iterable[int]) -> State:
    """Plays a run of cards once the bidding is over, building only the last state. At most 52 in all."""
    spade_lead = state.standing.rules.codes.spade_lead
    hands, plays, leaders = list(state.hands), list(state.plays), list(state.leaders)
    played, voids, won = list(state.played), list(state.voids), list(state.tricks_won)
    gone, broken, led = sum(played), state.spades_broken, state.led
    seat = (leaders[-1] + len(plays)) % 4
    winner, winning = (seat, NO_CARD) if led == NO_CARD else state.trick.winning()

    for card in cards:
        bit, hand = 1 << card, hands[seat]
        shown = voids_shown(card, led, broken, spade_lead)
        if gone & bit:
            raise _not_held(seat, card, "it has been played")
        if hand is not None:
            if not hand & bit:
                raise _not_held(seat, card, "it is not in that hand")
            if hand & shown:
                raise _wrong_suit(seat, card, led)
            hands[seat] = hand ^ bit
        elif voids[seat] & bit:
            raise _not_held(seat, card, f"that seat has shown that it has no {SUIT_NAMES[card // 13]}")
        elif any(hands) and any(other & bit for other in hands if other):
            raise _not_held(seat, card, "it is in another hand")

        plays.append(card)
        gone |= bit
        played[seat] |= bit
        voids[seat] |= shown
        broken = broken or breaks_spades(card, led, spade_lead)
        if led == NO_CARD:
            led, winner, winning = card, seat, card
        elif beats(card, winning):
            winner, winning = seat, card
        if len(plays) % 4:
            seat = (seat + 1) % 4
        else:
            won[winner] += 1
            leaders.append(winner)
            seat, led = winner, NO_CARD

    return State(
        state.standing,
        state.dealer,
        tuple(hands),
        state.bids,
        tuple(plays),
        tuple(leaders),
        tuple(played),
        tuple(voids),
        tuple(won),
        broken,
    )


def _not_held(seat: int, card: int, cause: str) -> CardNotHeld:
    return CardNotHeld(f"{SEAT_NAMES[seat]} cannot play {CARD_NAMES[card]}: {cause}.")


def _wrong_suit(seat: int, card: int, led: int) -> IllegalAction:
    who, name = SEAT_NAMES[seat], CARD_NAMES[card]
    if led == NO_CARD:
        return SpadesNotBroken(f"{who} cannot lead {name}: spades are not broken. Lead another suit.")
    return MustFollowSuit(f"{who} cannot play {name}: {SUIT_NAMES[led // 13]} were led, and {who} must follow suit.")

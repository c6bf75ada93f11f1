"""The one place where an action changes a state."""

from collections.abc import Iterable

from engine.bidding import look, make_bid
from engine.cards import PRINTED_NAMES, SEAT_NAMES, SUIT_NAMES, TRUMPS, seat_after, suit_mask, suit_of
from engine.errors import (
    CardNotHeld,
    GameIsOver,
    IllegalAction,
    IllegalBid,
    MustFollowSuit,
    SpadesNotBroken,
    WrongPhase,
)
from engine.legality import NO_CARD, beats, breaks_spades, voids_shown
from engine.passing import pass_card
from engine.state import Action, Bid, Look, Pass, Play, State, in_deck
from engine.unseen import shortage

_NEXT_SEAT = tuple(map(seat_after, range(4)))
_DUTIES = {"bidding": "bid", "passing": "pass a card", "playing": "play a card"}


def apply(state: State, action: Action) -> State:
    """The state after the mover's action. A move from an unknown hand is taken if some deal would allow it."""
    seat, phase = state.turn, state.phase
    if seat is None:
        if phase == "game_over":
            raise GameIsOver("The game is over.")
        raise WrongPhase("The hand is over. Deal the next one.")
    match phase, in_deck(action, state.standing.rules.cards):
        case "playing", Play(card):
            return _play(state, seat, card)
        case "bidding", Bid() as bid:
            return _bid(state, seat, bid)
        case "bidding", Look():
            return look(state, seat)
        case "passing", Pass(card):
            return pass_card(state, seat, card)
    raise _out_of_phase(state, seat, action)


def _out_of_phase(state: State, seat: int, action: Action) -> IllegalAction:
    duty = f"{SEAT_NAMES[seat]} must {_DUTIES[state.phase]}"
    if isinstance(action, Bid | Look):
        cause = "first_hand_bids_itself is true, so hand 1 has no bids" if state.bids_itself else "The bidding is over"
        return IllegalBid(f"{cause}: {duty}.")
    if state.phase == "playing":
        return WrongPhase(f"No card is to be passed now: {duty}.")
    verb = "passed" if isinstance(action, Pass) else "played"
    return WrongPhase(f"The {state.phase} is not over: {duty} before a card is {verb}.")


def _bid(state: State, seat: int, action: Bid) -> State:
    after = make_bid(state, seat, action)
    if state.hands[seat] is None and (cause := shortage(after)):
        raise IllegalBid(f"{SEAT_NAMES[seat]} cannot bid {action.bid}: {cause}")
    return after


def _play(state: State, seat: int, card: int) -> State:
    after = play_cards(state, (card,))
    if state.hands[seat] is None and shortage(after):
        if shortage(after._replace(voids=state.voids)):
            raise _not_held(seat, card, "no deal of the unseen cards puts it there")
        raise _wrong_suit(seat, card, state.led)
    return after


def play_cards(state: State, cards: Iterable[int]) -> State:
    """Plays up to 52 cards in order, once the bids and passes are over. Only the final state is built."""
    rules = state.standing.rules.codes
    spade_lead, deck = rules.spade_lead, rules.deck
    hands, plays, leaders = list(state.hands), list(state.plays), list(state.leaders)
    played, voids, won = list(state.played), list(state.voids), list(state.tricks_won)
    gone, broken, led = sum(played), state.spades_broken, state.led
    in_known_hands = sum(filter(None, hands))
    seat = seat_after(leaders[-1], len(plays))
    winner, winning = (seat, NO_CARD) if led == NO_CARD else state.trick.winning()
    followers = 0 if led == NO_CARD else suit_mask(suit_of(led), deck)

    # Every request replays its position through this loop, so it tests bits first and calls the rules only if it must.
    for card in cards:
        bit, hand = 1 << card, hands[seat]
        shown = 0 if bit & followers else voids_shown(card, led, broken, spade_lead, deck)
        if gone & bit:
            raise _not_held(seat, card, "it has been played")
        if hand is not None:
            if not hand & bit:
                raise _not_held(seat, card, "it is not in that hand")
            if hand & shown:
                raise _wrong_suit(seat, card, led)
            hands[seat] = hand ^ bit
        elif voids[seat] & bit:
            raise _not_held(seat, card, f"that seat has shown that it has no {SUIT_NAMES[suit_of(card)]}")
        elif in_known_hands & bit:
            raise _not_held(seat, card, "it is in another hand")

        plays.append(card)
        gone |= bit
        played[seat] |= bit
        voids[seat] |= shown
        broken = broken or (bit & TRUMPS != 0 and breaks_spades(card, led, spade_lead))
        if led == NO_CARD:
            led, followers, winner, winning = card, suit_mask(suit_of(card), deck), seat, card
        elif card > winning and beats(card, winning):
            winner, winning = seat, card
        seat = _NEXT_SEAT[seat]
        if seat == leaders[-1]:
            won[winner] += 1
            leaders.append(winner)
            seat, led, followers = winner, NO_CARD, 0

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
        state.blind,
        state.looked,
        state.passes,
    )


def _not_held(seat: int, card: int, cause: str) -> CardNotHeld:
    return CardNotHeld(f"{SEAT_NAMES[seat]} cannot play {PRINTED_NAMES[card]}: {cause}.")


def _wrong_suit(seat: int, card: int, led: int) -> IllegalAction:
    who, name = SEAT_NAMES[seat], PRINTED_NAMES[card]
    if led == NO_CARD:
        return SpadesNotBroken(f"{who} cannot lead {name}: spades are not broken. Lead another suit.")
    return MustFollowSuit(f"{who} cannot play {name}: {SUIT_NAMES[suit_of(led)]} were led, and {who} must follow suit.")

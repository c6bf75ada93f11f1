"""Converts between the engine's hand, with its actions, and the records of a log."""

from collections.abc import Iterable

from engine.events import BidMade, Event, HandScored, Looked, Passed, Played, latest_events
from engine.hosted.records import (
    Fact,
    Moved,
    MoveEvent,
    Scored,
    Start,
)
from engine.legality import NO_CARD
from engine.passing import pass_card
from engine.reducer import apply, play_cards
from engine.state import Action, Bid, Look, Pass, Play, State, in_deck, move_number, new_hand


def action_of(move: MoveEvent) -> Action:
    match move:
        case Played(_, card):
            return Play(card)
        case BidMade(_, bid, blind):
            return Bid(bid, blind)
        case Passed(_, passed):
            return Pass(NO_CARD if passed is None else passed)
    return Look()


def event_of(hand: State, action: Action) -> MoveEvent:
    """What the log records for the mover's action, which has yet to be checked."""
    seat = hand.turn
    assert seat is not None
    match in_deck(action, hand.standing.rules.cards):
        case Play(card):
            return Played(seat, card)
        case Bid(bid, blind):
            return BidMade(seat, bid, blind)
        case Pass(card):
            return Passed(seat, card)
    return Looked(seat, hand.hands[seat])


def start_from(position: State) -> Start:
    """`position` has all four hands, and every card that was passed."""
    deal = tuple(position.dealt(seat) or 0 for seat in range(4))
    return Start(*position.standing[1:], deal, tuple(map(move_number, position.actions())))


def resume(opening: State, passes: Iterable[int], plays: Iterable[int]) -> State:
    """A saved hand, from its deal and bids."""
    for seat, card in zip(opening.passers, passes, strict=False):
        opening = pass_card(opening, seat, card)
    return play_cards(opening, plays)


def rewind(hand: State, step: int) -> State:
    """The hand as it was after its first `step` actions."""
    if step == hand.step:
        return hand
    state = new_hand(hand.standing, hand.dealer, tuple(map(hand.dealt, range(4))))
    for action in hand.actions()[:step]:
        state = apply(state, action)
    return state


def consequences(hand: State) -> list[Fact]:
    """What the log records after the action that produced `hand`: hands turning up, a trick, a score, the end."""
    return [_as_fact(event) for event in latest_events(hand)[1:]]


def _as_fact(event: Event) -> Fact:
    if isinstance(event, HandScored):
        return Scored(event.hand_number, event.result.lines)
    return Moved(event) if isinstance(event, BidMade | Passed | Played) else event

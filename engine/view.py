"""The one filter for what a seat may see."""

from dataclasses import replace
from typing import NamedTuple

from engine.cards import SEAT_NAMES, partner_of
from engine.errors import InvalidPosition
from engine.events import Dealt, Event, Looked, Passed
from engine.state import State


def visible_hands(hands: tuple[int | None, ...], viewer: int | None) -> tuple[int | None, ...]:
    """The viewer's own hand and no other. A spectator is None."""
    return tuple(hand if seat == viewer else None for seat, hand in enumerate(hands))


def visible_state(state: State, viewer: int | None) -> State:
    """A seat cannot see its own face-down cards. Until the hand is over, only the two partners see a pass."""
    hands = visible_hands(state.hands, None if viewer is None or state.is_face_down(viewer) else viewer)
    if state.passes and not state.over:
        passes = zip(state.passers, state.passes, strict=False)
        state = state._replace(passes=tuple(card if _sees_pass(viewer, seat) else None for seat, card in passes))
    return state._replace(hands=hands)


def visible_event(event: Event, viewer: int | None) -> Event:
    match event:
        case Dealt(hands=hands, face_down=face_down):
            return replace(event, hands=visible_hands(hands, None if viewer in face_down else viewer))
        case Looked(seat) if seat != viewer:
            return Looked(seat, None)
        case Passed(seat) if not _sees_pass(viewer, seat):
            return Passed(seat, None)
    return event


def _sees_pass(viewer: int | None, passer: int) -> bool:
    return viewer in (passer, partner_of(passer))


class SeatView(NamedTuple):
    """All that a bot is given: the mover's seat, cards and options, and the table with no other hand on it."""

    seat: int
    hand: int  # empty while the cards are face down
    legal: int  # a mask of move numbers
    table: State


def movers_view(state: State) -> SeatView:
    seat = state.turn
    if seat is None:
        raise InvalidPosition("The hand is over, so nobody has a move.")
    hand = 0 if state.is_face_down(seat) else state.hands[seat]
    if hand is None:
        raise InvalidPosition(f"It is {SEAT_NAMES[seat]}'s turn, and hands does not give that seat's cards.")
    return SeatView(seat, hand, state.legal_mask() or 0, visible_state(state, seat))

"""The one filter for what a seat may see."""

from typing import NamedTuple

from engine.cards import SEAT_NAMES
from engine.errors import InvalidPosition
from engine.state import State


def visible_hands(hands: tuple[int | None, ...], viewer: int | None) -> tuple[int | None, ...]:
    """The viewer's own hand and no other. A spectator is None."""
    return tuple(hand if seat == viewer else None for seat, hand in enumerate(hands))


def visible_state(state: State, viewer: int | None) -> State:
    return state._replace(hands=visible_hands(state.hands, viewer))


class SeatView(NamedTuple):
    """All that a bot is given: the mover's seat, cards and options, and the table with no other hand on it."""

    seat: int
    hand: int
    legal: int  # a mask of bids or of cards
    table: State


def movers_view(state: State) -> SeatView:
    seat = state.turn
    if seat is None:
        raise InvalidPosition("The hand is over, so nobody has a move.")
    hand = state.hands[seat]
    if hand is None:
        raise InvalidPosition(f"It is {SEAT_NAMES[seat]}'s turn, and hands does not give that seat's cards.")
    return SeatView(seat, hand, state.legal_mask() or 0, visible_state(state, seat))

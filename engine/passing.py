"""The move of the passing phase: one card, to the mover's partner."""

from engine.cards import PRINTED_NAMES, SEAT_NAMES, partner_of
from engine.errors import CardNotHeld
from engine.state import State


def pass_card(state: State, seat: int, card: int | None) -> State:
    """`card` is None if the caller did not see it. Both partners' hands are then unknown."""
    hands, partner = list(state.hands), partner_of(seat)
    if card is None:
        hands[seat] = hands[partner] = None
    else:
        _check_held(state, seat, card)
        for each in (seat, partner):
            if (hand := hands[each]) is not None:
                hands[each] = hand ^ 1 << card
    return state._replace(hands=tuple(hands), passes=(*state.passes, card))


def _check_held(state: State, seat: int, card: int) -> None:
    hand = state.hands[seat]
    if hand is not None:
        cause = None if hand >> card & 1 else "it is not in that hand"
    else:
        holders = [other for other in range(4) if ((state.hands[other] or 0) | state.passed_to(other)) >> card & 1]
        cause = f"{SEAT_NAMES[holders[0]]} holds it" if holders and holders != [seat] else None
    if cause:
        raise CardNotHeld(f"{SEAT_NAMES[seat]} cannot pass {PRINTED_NAMES[card]}: {cause}.")

"""Whether the unseen cards can be dealt to the unknown hands without breaking a shown void."""

from engine.cards import SEAT_NAMES, SUIT_NAMES, suit_mask
from engine.state import State

_SUIT_GROUPS = sorted(([suit for suit in range(4) if group >> suit & 1] for group in range(1, 16)), key=len)
_GROUP_MASKS = [(suits, sum(map(suit_mask, suits))) for suits in _SUIT_GROUPS]


def shortage(state: State) -> str | None:
    """Why no deal fits, or None if one does.

    By Hall's theorem a deal exists unless some group of suits has more unseen cards than the
    seats that may hold them have room for.
    """
    hidden = [seat for seat in range(4) if state.hands[seat] is None]
    any_void = 0
    for seat in hidden:
        any_void |= state.voids[seat]
    if not any_void:
        return None
    unseen = state.unseen
    for suits, mask in _GROUP_MASKS:
        if mask & ~any_void:
            continue
        excluded = [seat for seat in hidden if not mask & ~state.voids[seat]]
        room = sum(state.cards_left(seat) for seat in hidden if seat not in excluded)
        count = (unseen & mask).bit_count()
        if count > room:
            names = " and ".join(SUIT_NAMES[suit] for suit in suits)
            seats = " and ".join(SEAT_NAMES[seat] for seat in excluded)
            return f"{seats} showed out of {names}, which leaves room for {room} of the {count} unseen."
    return None

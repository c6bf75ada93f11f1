"""Whether the unseen cards can be dealt to the unknown hands so that they fit the bids, the passes and the play."""

from functools import cache

from engine.cards import ACE_OF_SPADES, ANY_CARD, SEAT_NAMES, SPADES, SUIT_NAMES, TRUMPS, card_names, suit_mask
from engine.legality import UNKNOWN_COUNT, bids_follow_trumps, trumps_shown
from engine.state import State

_SUIT_GROUPS = sorted(([suit for suit in range(4) if group >> suit & 1] for group in range(1, 16)), key=len)
# Every deck has the four aces, so a seat's voids hold an ace exactly when it has shown out of that suit.
_ACES = [1 << ACE_OF_SPADES - 13 * (SPADES - suit) for suit in range(4)]
_EVERY_ACE = sum(_ACES)
_SUITS = [suit_mask(suit, ANY_CARD) for suit in range(4)]


def shortage(state: State) -> str | None:
    """Why no deal fits, or None if one does."""
    hidden, any_void = [], 0
    for seat, hand in enumerate(state.hands):
        if hand is None:
            hidden.append(seat)
            any_void |= state.voids[seat]
    counted = bids_follow_trumps(state.standing.rules.codes)
    if not (counted or state.passes or any_void):
        return None
    if cause := (_against_the_passes(state) if state.passes else None) or (counted and _against_the_bids(state)):
        return cause

    # Set aside the cards whose holders are known, and the trumps that a bid has counted.
    unseen, room, voids = state.unseen, {}, list(state.voids)
    for seat in hidden:
        passed = state.passed_to(seat) if state.passes else 0
        unseen &= ~passed
        room[seat] = state.cards_left(seat) - passed.bit_count()
    supply = [(unseen & suit).bit_count() for suit in _SUITS]
    for seat in hidden if counted else ():
        if (trumps := state.trumps_left(seat)) != UNKNOWN_COUNT:
            supply[SPADES] -= trumps
            room[seat] -= trumps
            voids[seat] |= TRUMPS
    if supply[SPADES] < 0:
        return f"the bids count {-supply[SPADES]} more spades than there are, and {_bidding(state)}."
    return _too_little_room(state, supply, room, voids)


def _too_little_room(state: State, supply: list[int], room: dict[int, int], voids: list[int]) -> str | None:
    """By Hall's theorem a deal exists unless some suits have more cards than their possible holders have room for."""
    any_void = 0
    for seat in room:
        any_void |= voids[seat]
    for suits, aces in _groups_among(any_void & _EVERY_ACE):
        excluded = [seat for seat in room if not aces & ~voids[seat]]
        places = sum(room[seat] for seat in room if seat not in excluded)
        count = sum(supply[suit] for suit in suits)
        if count > places:
            names = " and ".join(SUIT_NAMES[suit] for suit in suits)
            seats = " and ".join(SEAT_NAMES[seat] for seat in excluded)
            shown = f"showed out of {names}"
            if any(aces & ~state.voids[seat] for seat in excluded):
                shown = f"can hold no more {names}, since {_bidding(state)}"
            return f"{seats} {shown}, which leaves room for {places} of the {count} unseen."
    return None


@cache
def _groups_among(aces: int) -> list[tuple[list[int], int]]:
    """Each group of the suits that have one of these aces, with its own aces."""
    groups = ((suits, sum(_ACES[suit] for suit in suits)) for suits in _SUIT_GROUPS)
    return [(suits, own) for suits, own in groups if not own & ~aces]


def _against_the_passes(state: State) -> str | None:
    for seat, hand in enumerate(state.hands):
        passed, who = state.passed_to(seat), SEAT_NAMES[seat]
        for other, other_hand in enumerate(state.hands):
            if other != seat and (elsewhere := passed & ((other_hand or 0) | state.played[other])):
                return f"{card_names(elsewhere)[0]} was passed to {who}, so {SEAT_NAMES[other]} cannot have it."
        if hand is not None and (missing := passed & ~hand):
            return f"{card_names(missing)[0]} was passed to {who}, and is not in that hand."
        if denied := passed & state.voids[seat]:
            return f"{card_names(denied)[0]} was passed to {who}, who then showed out of its suit."
        if passed.bit_count() > state.cards_left(seat):
            return f"{card_names(passed)[0]} was passed to {who}, who has no room left for it."
    return None


def _against_the_bids(state: State) -> str | None:
    for seat, bid in enumerate(state.bids):
        if trumps_shown(bid, state.standing.rules.codes) == UNKNOWN_COUNT:
            continue
        played, left, voids = (state.played[seat] & TRUMPS).bit_count(), state.cards_left(seat), state.voids[seat]
        if (held := state.trumps_held(seat)) != UNKNOWN_COUNT:
            fewest = most = played + held
        else:
            fewest = played + (left if all(voids & ace for ace in _ACES[:SPADES]) else 0)
            most = played + (0 if voids & TRUMPS else left)
        if not fewest <= bid <= most:
            count = fewest if fewest == most else f"at least {fewest}" if bid < fewest else f"at most {most}"
            return f"{SEAT_NAMES[seat]} bid {bid} and had {count} of the spades, but {_bidding(state)}."
    return None


def _bidding(state: State) -> str:
    return f"rules.bidding is {state.standing.rules.bidding}"

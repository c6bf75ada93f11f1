"""Plays out the last tricks with every hand in view.

Regular runs this as it is and Sharp has Numba compile it, so it uses integers only, and a stack in place of recursion.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import seat_after
from engine.legality import NO_CARD, beats, breaks_spades, legal_cards

# The tricks that each seat takes from here on are two bits of one number, which limits the search to three tricks.
TRICK_BITS = 2
_UNBOUNDED = 1 << 30
_DEEPEST = 9


class Opening(NamedTuple):
    """The table as the mover finds it. Seats count clockwise from the mover, who is 0."""

    hand: int
    cards_in_trick: int
    led: int
    winner: int
    winning: int
    spades_broken: bool
    spade_lead: int


def best_play(
    start: Opening, card: int, layouts: Sequence[int], values: Sequence[int], helpers: int, wishes: Sequence[int]
) -> list[int]:
    """The value that `card` leads to in each layout. `values` is indexed by the tricks taken.

    With no `wishes` there are two camps: the seats in the mask `helpers` play to raise the value, and the others to
    lower it. Otherwise each seat plays for itself, and picks the value with the highest `wishes[4 * value + seat]`.
    """
    two_camps = len(wishes) == 0
    found, hands = [], [0, 0, 0, 0]
    stack = [(0, 0, 0, 0, 0, False, 0, 0, 0, 0, 0)] * _DEEPEST
    for at in range(0, len(layouts), 3):
        hands[0], hands[1], hands[2], hands[3] = start.hand, layouts[at], layouts[at + 1], layouts[at + 2]
        _, in_trick, led, winner, winning, broken, spade_lead = start
        seat, taken, untried, low, high, depth = 0, 0, 1 << card, -_UNBOUNDED, _UNBOUNDED, 0
        while True:
            if untried and low < high:
                # Play the next card, and note how to take it back.
                played = untried.bit_length() - 1
                hands[seat] ^= 1 << played
                stack[depth] = (seat, in_trick, led, winner, winning, broken, taken, untried, low, high, played)
                depth += 1
                if not two_camps:
                    # No seat's choice bounds another's, so nothing is pruned, and `low` is this seat's best so far.
                    low = -_UNBOUNDED
                broken = broken or breaks_spades(played, led, spade_lead)
                if led == NO_CARD:
                    led, winner, winning = played, seat, played
                elif beats(played, winning):
                    winner, winning = seat, played
                if in_trick < 3:
                    seat, in_trick = seat_after(seat), in_trick + 1
                else:
                    seat, in_trick, led = winner, 0, NO_CARD
                    taken += 1 << TRICK_BITS * winner
                hand = hands[seat]
                if hand & hand - 1:
                    untried = legal_cards(hand, led, broken, spade_lead)
                    continue
                # The last trick plays itself.
                winning = hand.bit_length() - 1
                for other in range(4):
                    if beats(hands[other].bit_length() - 1, winning):
                        winner, winning = other, hands[other].bit_length() - 1
                value = values[taken + (1 << TRICK_BITS * winner)]
            else:
                value = low if not two_camps or helpers >> seat & 1 else high
                if not depth:
                    break
            depth -= 1
            seat, in_trick, led, winner, winning, broken, taken, untried, low, high, played = stack[depth]
            hands[seat] ^= 1 << played
            untried ^= 1 << played
            if not two_camps:
                if low == -_UNBOUNDED or wishes[4 * value + seat] > wishes[4 * low + seat]:
                    low = value
            elif helpers >> seat & 1:
                low = max(low, value)
            else:
                high = min(high, value)
        found.append(value)
    return found

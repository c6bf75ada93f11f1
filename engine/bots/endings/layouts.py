"""The layouts: every way to deal the unseen cards that fits what the mover knows."""

from array import array
from collections.abc import Sequence
from itertools import combinations

from engine.bots.situation import Situation
from engine.cards import TRUMPS, members
from engine.legality import UNKNOWN_COUNT


def layouts(now: Situation) -> Sequence[int]:
    """The hands of the seats to the mover's left, across and right, for one layout after another."""
    lefts, acrosses, rights = (_hands(now, seat) for seat in now.others)
    allowed = set(rights)
    found: list[int] = []
    for left in lefts:
        rest = now.unseen ^ left
        for across in acrosses:
            if rest ^ across in allowed and not left & across:
                found += left, across, rest ^ across
    return array("q", found)  # which NumPy reads without a copy


def _hands(now: Situation, seat: int) -> list[int]:
    """The hands that fit the seat's voids and its count of trumps. A passed card is possible for one seat only."""
    cards = [1 << card for card in members(now.possible[seat])]
    hands = map(sum, combinations(cards, now.table.cards_left(seat)))
    return [hand for hand in hands if now.trumps[seat] in (UNKNOWN_COUNT, (hand & TRUMPS).bit_count())]

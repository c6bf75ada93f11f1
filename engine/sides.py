"""Who shares a score: two partnerships, or four players who each play alone."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from engine.cards import SEATS


class Sides(NamedTuple):
    """Sides are numbered from 0, and a side's number is also that of its first seat."""

    names: tuple[str, ...]
    seats: tuple[tuple[int, ...], ...]  # the seats of each side

    def of(self, seat: int) -> int:
        return seat % len(self.names)

    def partners(self, seat: int) -> tuple[int, ...]:
        """The other seats of this seat's side. There are none in cutthroat."""
        return tuple(other for other in self.seats[self.of(seat)] if other != seat)

    def opponents(self, seat: int) -> tuple[int, ...]:
        """The seats of every other side."""
        return tuple(other for other in range(len(SEATS)) if self.of(other) != self.of(seat))

    def rivals(self, side: int) -> tuple[int, ...]:
        """Every other side."""
        return tuple(other for other in range(len(self.names)) if other != side)

    def lead(self, side: int, points: Sequence[float]) -> float:
        """The side's points less the mean of the other sides' points."""
        return points[side] - (sum(points) - points[side]) / (len(points) - 1)


PARTNERSHIPS = Sides(("NS", "EW"), ((0, 2), (1, 3)))
CUTTHROAT = Sides(SEATS, ((0,), (1,), (2,), (3,)))


def sides_of(by_side: Collection[object]) -> Sides:
    """The sides that a tuple of scores, or of anything else that is given by side, belongs to."""
    return PARTNERSHIPS if len(by_side) == len(PARTNERSHIPS.names) else CUTTHROAT


def places(scores: Sequence[int], first: int | None = None, last: Collection[int] = ()) -> tuple[int, ...]:
    """Each side's place, from 1. Equal scores share the better place, as in 1, 2, 2, 4.

    Whatever the scores, the side `first` comes before the others and the sides in `last` come after them.
    """
    merits = [(side not in last, side == first, score) for side, score in enumerate(scores)]
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def sole_winner(by_place: Sequence[int]) -> int | None:
    """The side that is alone in first place, or None for a draw."""
    return by_place.index(1) if by_place.count(1) == 1 else None

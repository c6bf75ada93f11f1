"""Who shares a score: two partnerships, or four players who each play alone."""

from collections.abc import Collection, Sequence

from engine.cards import SEATS


class Sides:
    """Sides are numbered from 0, and a side's number is also that of its first seat.

    The bots ask about them many times a move, so each answer is worked out once.
    """

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names
        sides, seats = range(len(names)), range(len(SEATS))
        self.seats = tuple(tuple(seat for seat in seats if self.of(seat) == side) for side in sides)  # of each side
        self._partners = [tuple(other for other in self.seats[self.of(seat)] if other != seat) for seat in seats]
        self._opponents = [tuple(other for other in seats if self.of(other) != self.of(seat)) for seat in seats]
        self._rivals = [tuple(other for other in sides if other != side) for side in sides]

    def of(self, seat: int) -> int:
        return seat % len(self.names)

    def partners(self, seat: int) -> tuple[int, ...]:
        """The other seats of this seat's side. There are none in cutthroat."""
        return self._partners[seat]

    def opponents(self, seat: int) -> tuple[int, ...]:
        """The seats of every other side."""
        return self._opponents[seat]

    def rivals(self, side: int) -> tuple[int, ...]:
        """Every other side."""
        return self._rivals[side]

    def lead(self, side: int, points: Sequence[float]) -> float:
        """The side's points less the mean of the other sides' points."""
        return points[side] - (sum(points) - points[side]) / (len(points) - 1)


PARTNERSHIPS = Sides(("NS", "EW"))
CUTTHROAT = Sides(SEATS)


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

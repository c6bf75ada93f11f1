"""How far the person in a seat took part in an app's game. Results are worked out from it."""

from typing import NamedTuple, Self

from engine.hosted.records import Occupant, Setup

_UNDOABLE = (1 << 20) - 1  # one bit for each move that a seat can make in a hand


class Attendance(NamedTuple):
    accepted: bool = False  # a person agreed to play in this seat. In a rematch, that takes a request or a move
    moves: int = 0  # made by the person or by a stand-in, and not undone
    stand_in_moves: int = 0
    latest: int = 0  # which of the latest moves a stand-in made, as bits with the newest lowest. Undo needs it
    gave_up: int | None = None  # the `seq` at which a CPU took the seat for good, if that was after the first deal

    def after_move(self, *, stand_in: bool) -> "Attendance":
        latest = (self.latest << 1 | stand_in) & _UNDOABLE
        return Attendance(self.accepted or not stand_in, self.moves + 1, self.stand_in_moves + stand_in, latest)

    def after_undo(self, moves: int) -> Self:
        by_stand_in = (self.latest & (1 << moves) - 1).bit_count()
        return self._replace(
            moves=self.moves - moves, stand_in_moves=self.stand_in_moves - by_stand_in, latest=self.latest >> moves
        )

    def after_seat_change(self, occupant: Occupant, seq: int, *, dealt: bool) -> "Attendance":
        if occupant.kind == "human":
            return self._replace(accepted=self.accepted or occupant.present)
        return self._replace(gave_up=self.gave_up or seq) if dealt else Attendance()


def first_attendance(setup: Setup, *, is_rematch: bool) -> tuple[Attendance, ...]:
    """By seat. A rematch starts out accepted only by the person who asked for it."""
    accepted = [seat for seat, occupant in enumerate(setup.seats) if occupant.present and seat not in setup.awaited]
    if is_rematch and len(accepted) > 1:  # stored by a release that did not record who asked
        accepted = []
    return tuple(Attendance(seat in accepted) for seat in range(4))

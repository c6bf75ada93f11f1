"""What an app has attached to one of its games. Only that app may see it, so it is kept out of the log."""

from typing import NamedTuple, Self

from engine.cards import SEATS


class Seating(NamedTuple):
    seat: int
    seq: int  # the first entry of the log in which the seat is this player's
    player: str | None  # the app's own id; None for a CPU, or for a person that the app did not name


class AppData(NamedTuple):
    seatings: tuple[Seating, ...] = ()  # oldest first. Past ones stay, so that a player's names can be found and erased
    metadata: str = "{}"  # as JSON

    @property
    def players(self) -> dict[int, str]:
        """Whose each seat is now."""
        latest = {seating.seat: seating.player for seating in self.seatings}
        return {seat: player for seat in range(len(SEATS)) if (player := latest.get(seat)) is not None}

    @property
    def everyone(self) -> list[str]:
        """Every id that the game holds, including those of players who have given up their seats."""
        return list(dict.fromkeys(seating.player for seating in self.seatings if seating.player))

    def player_at(self, seat: int, seq: int) -> str | None:
        earlier = (each.player for each in reversed(self.seatings) if each.seat == seat and each.seq <= seq)
        return next(earlier, None)

    def seated(self, seat: int, seq: int, player: str | None) -> Self:
        """The seat is `player`'s from `seq` on. Replaying a log over data that already says so changes nothing."""
        known = any(each.seat == seat and each.seq >= seq for each in self.seatings)
        if known or self.players.get(seat) == player:
            return self
        return self._replace(seatings=(*self.seatings, Seating(seat, seq, player)))

    def for_rematch(self) -> Self:
        return self._replace(seatings=tuple(Seating(seat, 0, player) for seat, player in self.players.items()))

    def without(self, player: str) -> Self:
        kept = (each._replace(player=None) if each.player == player else each for each in self.seatings)
        return self._replace(seatings=tuple(kept))


NO_APP_DATA = AppData()

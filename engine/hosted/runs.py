"""A run is a game and the rematches that follow from it. They share their seats' tokens.

Each game names a seat's holder by the hash of the token that the holder brought into the run. That name never changes.
Which token is good now, and in which games, is stored once, in the Run.
"""

from typing import NamedTuple, Self


class Renewal(NamedTuple):
    holder: str
    token: str  # the hash of the one that works now


class Departure(NamedTuple):
    """The holder gave up their seat in the games numbered `first` to `last`."""

    holder: str
    first: int
    last: int


class Run(NamedTuple):
    revision: int = 0  # how many times it has been saved
    latest: int = 0  # the number of the newest game. The first game is 0
    unfinished: tuple[str, ...] = ()  # the ids of the games that were not over when the newest was created
    renewals: tuple[Renewal, ...] = ()
    departures: tuple[Departure, ...] = ()

    def token_of(self, holder: str | None, game_number: int) -> str | None:
        if any(each.holder == holder and each.first <= game_number <= each.last for each in self.departures):
            return None
        return next((each.token for each in self.renewals if each.holder == holder), holder)

    def renewed(self, holder: str, token: str) -> Self:
        others = (each for each in self.renewals if each.holder != holder)
        return self._replace(revision=self.revision + 1, renewals=(*others, Renewal(holder, token)))

    def left_by(self, holder: str, game_number: int) -> Self:
        """From that game to the newest. If an earlier game gets a new rematch, the holder has a seat in it."""
        earlier = (each for each in self.departures if each.holder != holder or each.first < game_number)
        departures = (*earlier, Departure(holder, game_number, self.latest))
        return self._replace(revision=self.revision + 1, departures=departures)

    def with_new_game(self, unfinished: tuple[str, ...]) -> Self:
        return self._replace(revision=self.revision + 1, latest=self.latest + 1, unfinished=unfinished)

"""The result that each person takes from an app's game. Once the game is over, only erasing a player changes it."""

from typing import Literal, NamedTuple

from engine.hosted.game import Game

Outcome = Literal["win", "loss", "draw"]

_STAND_IN_MOVES_TO_QUIT = 7  # fewer never count as quitting, however short the game


class SeatResult(NamedTuple):
    player: str | None  # the app's id for the person who held the seat at the first deal
    outcome: Outcome
    quit: bool
    stand_in_moves: int
    place: int  # as `rating_places` gives it


def seat_results(game: Game) -> dict[int, SeatResult]:
    """By seat. It is empty until the game is over, and for a game that was never dealt or that no app owns.

    A CPU has no result, and nor has a person who never accepted a rematch or moved in it.
    """
    if not game.over:
        return {}
    places, quit = rating_places(game), quitters(game)
    return {
        seat: SeatResult(
            player_at_first_deal(game, seat),
            "loss" if seat in quit else _outcome(game, seat, places),
            seat in quit,
            game.attendance[seat].stand_in_moves,
            places[seat],
        )
        for seat in bound_seats(game)
    }


def bound_seats(game: Game) -> list[int]:
    """The seats of the people who will have a result, including those who have since given the seat up."""
    if not game.dealt:
        return []
    return [seat for seat, each in enumerate(game.attendance) if each.accepted or _has_conceded(game, seat)]


def player_at_first_deal(game: Game, seat: int) -> str | None:
    gave_up = game.attendance[seat].gave_up
    return game.app_data.player_at(seat, game.version if gave_up is None else gave_up - 1)


def quitters(game: Game) -> list[int]:
    """Until the game is over, these are only the people who have given up their seats."""
    return [seat for seat in bound_seats(game) if _has_quit(game, seat)]


def rating_places(game: Game) -> tuple[int, ...]:
    """Each seat's place from 1, CPUs included. Quitters come last, and equals share the better place: 1, 3, 1, 3."""
    quit, outcome, sides = quitters(game), game.outcome, game.hand.sides
    ranks = [(seat in quit, outcome.places[sides.of(seat)] if outcome else 1) for seat in range(4)]
    return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)


def _has_quit(game: Game, seat: int) -> bool:
    attendance = game.attendance[seat]
    if attendance.gave_up is not None:
        return True
    if not game.over:
        return False
    mostly_absent = attendance.stand_in_moves >= max(_STAND_IN_MOVES_TO_QUIT, attendance.moves // 2 + 1)
    resigned_alone = game.resigned == game.hand.sides.of(seat) and not game.setup.rules.partners
    return mostly_absent or resigned_alone or (game.status == "abandoned" and game.seats[seat].away)


def _has_conceded(game: Game, seat: int) -> bool:
    return game.resigned == game.hand.sides.of(seat) and game.seats[seat].present


def _outcome(game: Game, seat: int, places: tuple[int, ...]) -> Outcome:
    """For a person who did not quit. A partner keeps the side's own outcome; in cutthroat, places decide."""
    if game.status == "abandoned":
        return "draw"
    if game.setup.rules.partners:
        return "draw" if game.winner is None else "win" if game.winner == game.hand.sides.of(seat) else "loss"
    return "loss" if places[seat] > 1 else "win" if places.count(1) == 1 else "draw"

"""What a rated game that is over does to its players' records."""

from collections.abc import Mapping

from engine.cards import SEATS
from engine.hosted.game import Game
from engine.hosted.results import quitters, rating_places, seat_results
from engine.ranking.ratings import NEW_PLAYER, Change, Rating, Record, cpu_rating, rate


def rated_players(game: Game) -> dict[int, str]:
    """By seat. A person whose id has been erased is left out."""
    return {seat: result.player for seat, result in seat_results(game).items() if result.player is not None}


def rate_game(game: Game, records: Mapping[str, Record]) -> tuple[dict[str, Record], dict[int, Change]]:
    """The players' new records, and each seat's change. `records` lacks anyone who is new to the pool."""
    results, players = seat_results(game), rated_players(game)
    before = {seat: records.get(player, Record()) for seat, player in players.items()}

    def rating_at(seat: int) -> Rating:
        if seat in results:
            return before[seat].rating if seat in before else NEW_PLAYER
        return cpu_rating(game.seats[seat].level or game.setup.level)

    after = rate([rating_at(seat) for seat in range(len(SEATS))], game.hand.sides, _places(game), quitters(game))
    new = {
        players[seat]: Record(after[seat], record.games + 1, record.wins + (results[seat].outcome == "win"))
        for seat, record in before.items()
    }
    shown = {seat: (round(record.rating.mean), round(after[seat].mean)) for seat, record in before.items()}
    return new, {seat: Change(rating, rating - earlier) for seat, (earlier, rating) in shown.items()}


def _places(game: Game) -> tuple[int, ...]:
    """By side. A quitter's partner keeps the side's own place, and in cutthroat the quitters come last."""
    if not game.setup.rules.partners:
        return rating_places(game)
    return game.outcome.places if game.outcome else (1, 1)

"""A contest, and its standings."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from engine.hosted.fair_deals import DealChain
from engine.hosted.game import Game
from engine.hosted.results import bound_seats, player_at_first_deal, quitters
from engine.ranking.matchpoints import margins_by_side, matchpoints
from engine.rules import Rules


class Contest(NamedTuple):
    id: str
    app: str
    closes_at: int
    rules: Rules  # `max_hands` is the number of hands, and nothing else ends a game
    level: str
    deals: DealChain
    bot_seed: int
    metadata: str  # as JSON


class Score(NamedTuple):
    """How one side with a person did, in a game that is over."""

    game_id: str
    side: int
    margins: list[int]  # as `margins_by_side` gives them
    quit: bool  # all its people did


class Place(NamedTuple):
    rank: int
    game_id: str
    side: int
    players: dict[int, str]  # by seat
    points: float
    matchpoints: float


def entrants_of(game: Game) -> dict[int, str]:
    """By seat. Once the game is over, a player who never sat down to a deal is left out, and so may enter again."""
    if not game.over:
        return {seat: player for seat, seq, player in game.app_data.seatings if seq == 0 and player}
    return {seat: player for seat in bound_seats(game) if (player := player_at_first_deal(game, seat))}


def scores_of(game: Game) -> list[Score]:
    people, quit, scores = bound_seats(game), quitters(game), []
    for side, margins in enumerate(margins_by_side(game)):
        if own := [seat for seat in game.hand.sides.seats[side] if seat in people]:
            scores.append(Score(game.id, side, margins, all(seat in quit for seat in own)))
    return scores


def standings(
    rules: Rules,
    scores: Sequence[Score],
    players: Mapping[tuple[str, int], str],
    pause: Callable[[], None] = lambda: None,
) -> list[Place]:
    """Best first, and equal matchpoints share a rank.

    `players` is by game id and seat, and `pause` is as for `matchpoints`.
    A side whose players have all been erased is not listed. It is still compared with, so no one else's score changes.
    """
    found, rivals = [], len(rules.sides.seats) - 1
    for side, seats in enumerate(rules.sides.seats):
        same_cards = [score for score in scores if score.side == side]
        percentages = matchpoints([score.margins for score in same_cards], rules.max_hands, pause)
        for (game_id, _, margins, quit), percentage in zip(same_cards, percentages, strict=True):
            if named := {seat: players[game_id, seat] for seat in seats if (game_id, seat) in players}:
                points = sum(margins) if rivals == 1 else sum(margins) / rivals
                found.append((0.0 if quit else percentage, points, game_id, side, named))
    found.sort(key=lambda row: (-row[0], -row[1], row[2], row[3]))
    places: list[Place] = []
    for position, (percentage, points, game_id, side, named) in enumerate(found, 1):
        rank = places[-1].rank if places and places[-1].matchpoints == percentage else position
        places.append(Place(rank, game_id, side, named, points, percentage))
    return places

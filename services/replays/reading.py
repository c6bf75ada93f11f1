"""Fetches the finished hands of a stored game."""

from itertools import islice

from engine.hosted.finished import FinishedHand, hands_in
from engine.hosted.game import Game, rewind
from engine.state import State
from services.errors import NotFound
from services.hosting.drafts import load_game
from services.runtime.wiring import Services


def finished_hands(services: Services, game_id: str) -> tuple[Game, list[FinishedHand]]:
    game = load_game(services, game_id)
    return game, list(hands_in(game, services.games.all_records(game)))


def replay_step(services: Services, game: Game, hand_number: int, step: int) -> State:
    count = game.standing.hand_number - 1
    if not 1 <= hand_number <= count:
        raise NotFound(f"The finished hands are 1 to {count}." if count else "No hand of this game has finished.")
    hand = next(islice(hands_in(game, services.games.all_records(game)), hand_number - 1, None))
    return rewind(hand.state, step)

"""Fetches the finished hands of a stored game."""

from itertools import islice

from marshmallow import ValidationError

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
    first, last = game.setup.standing.hand_number, game.standing.hand_number - 1
    if not first <= hand_number <= last:
        finished = f"The finished hands are {first} to {last}."
        raise NotFound(finished if game.hands_finished else "No hand of this game has finished.")
    hand = next(islice(hands_in(game, services.games.all_records(game)), hand_number - first, None))
    if step > hand.state.step:
        raise ValidationError({"step": [f"Must be a whole number from 0 to {hand.state.step}, not {step}."]})
    return rewind(hand.state, step)

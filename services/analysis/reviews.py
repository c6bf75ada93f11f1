"""Sharp's grades for the moves that people made in a game that is over, worked out a hand at a time."""

from engine import bots
from engine.coach.review import chances_in, review_hand
from engine.hosted.game import Game
from schemas.base import Json
from schemas.reviews import chance_json, graded_move_json, review_result_json
from services.analysis import batches
from services.analysis.batches import REVIEW, Part
from services.errors import GameNotFinished, NotFound
from services.hosting.drafts import load_game
from services.replays.reading import finished_hand, hand_ends
from services.runtime.wiring import Services
from store.redis.batches import Batch, batch_in

_ATTEMPTS = 3


def start(services: Services, game_id: str) -> Json:
    """A game has one review, so asking again starts nothing, unless that review failed."""
    game = _reviewable_game(services, game_id)
    review = _review_json(services, game)
    if review and review["status"] != "failed":
        return review
    request = {"hand_ends": hand_ends(services, game)}
    for _ in range(_ATTEMPTS):  # it starts only while its game is in Redis, and an old game may leave at any time
        services.games.archived.bring_back(game_id)
        batches.start(services, REVIEW, game_id, request, game.hands_finished)
        if services.handover.is_in_redis(game_id):
            break
    return fetch(services, game_id)


def fetch(services: Services, game_id: str) -> Json:
    review = _review_json(services, _reviewable_game(services, game_id))
    if review is None:
        raise NotFound("This game has no review yet. POST to this path to start one.")
    return review


def stored_review(services: Services, game_id: str) -> Batch | None:
    in_redis = REVIEW.store(services)
    if batch := in_redis.load(game_id):
        return batch
    if services.handover.is_in_redis(game_id):
        return in_redis.load(game_id)  # the game may have come back just now
    copy = services.games.archived.copy_of(game_id, with_review=True)
    return batch_in(copy.review) if copy else None


def grade_part(services: Services, part: Part) -> Json:
    game = load_game(services, part.batch_id)
    # A review stored in format 1 has an empty request.
    ends = part.request.get("hand_ends") or hand_ends(services, game)
    hand = finished_hand(services, game, ends, part.number)
    return {
        "bot": {"level": "sharp", "version": bots.version("sharp")},
        "moves": [graded_move_json(move) for move in review_hand(hand.state, game.people, hand.own_steps)],
        "win_probability": [chance_json(chance) for chance in chances_in(hand.state)],
    }


def _reviewable_game(services: Services, game_id: str) -> Game:
    game = load_game(services, game_id)
    if not game.over:
        raise GameNotFinished(f"A game can be reviewed only once it is over, and this one is {game.status}.")
    if not game.hands_finished:
        cause = game.end_reason or game.status
        raise GameNotFinished(f"This game was {cause} before its first hand ended, so it has no hand to review.")
    return game


def _review_json(services: Services, game: Game) -> Json | None:
    batch = stored_review(services, game.id)
    if batch is None:
        return None
    result = None
    if batch.results:
        moves = [move for part in batch.results for move in part["moves"]]
        chances = [chance for part in batch.results for chance in part.get("win_probability", ())]
        result = review_result_json(batch.results[0]["bot"], moves, game.people, chances)
    return {"status": batch.status, "progress": batch.progress, "result": result}

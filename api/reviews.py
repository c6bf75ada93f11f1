"""Reviews of finished games. `api.analysis` adds the simulations to the same group of routes."""

from flask import Response

from api.examples import MID_HAND
from api.framework.context import services
from api.framework.routing import Routes, json_response
from api.sealing import game_to_show
from engine.bots.decision import Reason
from engine.bots.reasons import explain
from engine.coach.chances import ChanceAfterTrick
from engine.coach.review import GradedMove
from engine.coach.why.effects import phrase
from engine.view import movers_view
from schemas.base import Json
from schemas.reviews import ReviewAnswer, chance_json, graded_move_json, review_result_json
from services.analysis import reviews

blueprint = Routes("analysis", "Simulations and game reviews, which workers compute while the caller polls.", "/v1")

_ERRORS = ("not_found", "sealed", "storage_unavailable")
_QUEUED = {"status": "queued", "progress": 0.0, "result": None}


def _review_example() -> Json:
    view = movers_view(MID_HAND)
    chosen, *_, best = MID_HAND.legal_actions() or []
    effect = f"your team makes its contract in 81% of deals, against 69% with {phrase(chosen)}"
    why = Reason("make_contract", f"The aim is to make your contract. With {phrase(best)}, {effect}.")
    move = GradedMove(
        1, MID_HAND.step, view.seat, chosen, best, 14.2, 1.6, "mistake", explain(view, best), 13.5, 0.027, why
    )
    bot = {"level": "sharp", "version": "3f9a1c0b7d2e"}
    chances = [chance_json(ChanceAfterTrick(1, 1, 8, (0.52, 0.48)))]
    result = review_result_json(bot, [graded_move_json(move)], [view.seat], chances)
    return {"status": "finished", "progress": 1.0, "result": result}


@blueprint.operation(
    "POST",
    "/games/<game_id>/review",
    status=202,
    answer=ReviewAnswer,
    answer_example=_QUEUED,
    answer_headers={"Location": "The path to poll."},
    errors=(*_ERRORS, "game_not_finished", "overloaded"),
    token="optional",
    key="sometimes",
    rate="create",
)
def start_review(game_id: str) -> Response:
    """Start the review of a game that is finished or abandoned.

    Sharp grades each move that a person chose, on what that seat could see. A game has one review: asking
    again gives the same one, or resumes it if it failed.
    """
    review = reviews.start(services(), game_to_show(game_id).id)
    return json_response(review, 202, {"Location": f"/v1/games/{game_id}/review"})


@blueprint.operation(
    "GET",
    "/games/<game_id>/review",
    answer=ReviewAnswer,
    answer_example=_review_example,
    errors=(*_ERRORS, "game_not_finished"),
    token="optional",
    key="sometimes",
)
def get_review(game_id: str) -> Json:
    """Fetch a review's progress, or its grades.

    The answer is 404 until the review has been started.
    """
    return reviews.fetch(services(), game_to_show(game_id).id)

"""Work for the batch workers: simulations, and reviews of finished games."""

from flask import Response

from api.examples import MID_HAND
from api.framework.context import services
from api.framework.routing import Routes, json_response
from api.game_examples import GAME_ID
from engine.arena import Tally
from engine.bots import decide, version
from engine.review import GradedMove
from engine.rules import DEFAULT_RULES
from engine.view import movers_view
from schemas.base import Json
from schemas.reviews import ReviewAnswer, graded_move_json, review_result_json
from schemas.rules import rules_json
from schemas.simulations import NewSimulationRequest, SimulationAnswer, simulation_result_json
from services.analysis import reviews, simulations

blueprint = Routes("analysis", "Simulations and game reviews, which workers compute while the caller polls.", "/v1")

_ERRORS = ("not_found", "storage_unavailable")
_ORDER = {"teams": {"NS": "regular", "EW": "casual"}, "games": 100, "seed": 1}
_QUEUED = {"status": "queued", "progress": 0.0, "result": None}
_SIMULATION = {"id": GAME_ID, **_ORDER, "rules": rules_json(DEFAULT_RULES)}


def _finished(result: Json) -> Json:
    return {"status": "finished", "progress": 1.0, "result": result}


def _simulation_example() -> Json:
    ns = Tally(100, 80, 900, 51_300, -7_000, 1_200, 895, 843, 175, 154)
    ew = Tally(100, 20, 900, 36_900, -4_500, 930, 900, 761, 193, 136)
    bots = [{"level": level, "version": version(level)} for level in ("regular", "casual")]
    return _SIMULATION | _finished(simulation_result_json((ns, ew), bots))


def _review_example() -> Json:
    view = movers_view(MID_HAND)
    best, reason, alternatives, *_ = decide(view, "casual")
    move = GradedMove(1, MID_HAND.step, view.seat, alternatives[0].action, best, 14.2, 1.6, "mistake", reason)
    bot = {"level": "sharp", "version": "3f9a1c0b7d2e"}
    return _finished(review_result_json(bot, [graded_move_json(move)], [view.seat]))


@blueprint.operation(
    "POST",
    "/simulations",
    body=NewSimulationRequest,
    example=_ORDER,
    status=202,
    answer=SimulationAnswer,
    answer_example=_SIMULATION | _QUEUED,
    answer_headers={"Location": "The path to poll."},
    errors=("overloaded", "storage_unavailable"),
    key=True,
    rate="create",
)
def start_simulation(body: Json) -> Response:
    """Start many games between two levels.

    The result depends on the seed, and not on how many workers share the games.
    """
    simulation = simulations.start(services(), body)
    return json_response(simulation, 202, {"Location": f"/v1/simulations/{simulation['id']}"})


@blueprint.operation(
    "GET", "/simulations/<simulation_id>", answer=SimulationAnswer, answer_example=_simulation_example, errors=_ERRORS
)
def get_simulation(simulation_id: str) -> Json:
    """Fetch a simulation's progress, or its result.

    It is kept for seven days after it ends.
    """
    return simulations.fetch(services(), simulation_id)


@blueprint.operation(
    "DELETE",
    "/simulations/<simulation_id>",
    answer=SimulationAnswer,
    answer_example=_SIMULATION | {"status": "cancelled", "progress": 0.4, "result": None},
    errors=_ERRORS,
)
def cancel_simulation(simulation_id: str) -> Json:
    """Cancel a simulation.

    One that has already ended stays as it is.
    """
    return simulations.cancel(services(), simulation_id)


@blueprint.operation(
    "POST",
    "/games/<game_id>/review",
    status=202,
    answer=ReviewAnswer,
    answer_example=_QUEUED,
    answer_headers={"Location": "The path to poll."},
    errors=(*_ERRORS, "game_not_finished", "overloaded"),
    rate="create",
)
def start_review(game_id: str) -> Response:
    """Start the review of a finished game.

    Sharp grades each bid and card that a person chose, on what that seat could see. A game has one review: asking
    again gives the same one, or resumes it if it failed.
    """
    return json_response(reviews.start(services(), game_id), 202, {"Location": f"/v1/games/{game_id}/review"})


@blueprint.operation(
    "GET",
    "/games/<game_id>/review",
    answer=ReviewAnswer,
    answer_example=_review_example,
    errors=(*_ERRORS, "game_not_finished"),
)
def get_review(game_id: str) -> Json:
    """Fetch a review's progress, or its grades.

    The answer is 404 until the review has been started.
    """
    return reviews.fetch(services(), game_id)

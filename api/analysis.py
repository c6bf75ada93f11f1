"""Simulations, which the batch workers play. They share a group of routes with the reviews."""

from flask import Response

from api.framework.context import services
from api.framework.routing import json_response
from api.game_examples import GAME_ID
from api.reviews import blueprint as blueprint
from engine.arena import Tally
from engine.bots import version
from engine.rules import DEFAULT_RULES
from schemas.base import Json
from schemas.rules import rules_json
from schemas.simulations import NewSimulationRequest, SimulationAnswer, simulation_result_json
from services.analysis import simulations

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
    """Start many games between CPU levels.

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

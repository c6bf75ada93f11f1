"""The value of every legal move. It stores nothing."""

from api.examples import MID_HAND
from api.framework.context import charge_for_search, thinker
from api.framework.routing import Routes
from engine.cards import EAST, NORTH, WEST, members
from engine.coach.evaluation import ActionValue, Evaluation, evaluate
from engine.view import movers_view
from schemas.base import Json
from schemas.evaluations import EvaluateRequest, EvaluationAnswer, evaluation_json
from schemas.states import position_json

blueprint = Routes("evaluation", "What each move is worth, in points and in the chance of winning.", "/v1")

_CHOICES_OF_WORK = 2  # an evaluation does up to about twice the work of Sharp's move at the same effort
_VIEW = movers_view(MID_HAND)


def _example() -> Json:
    """Made-up figures, since Sharp's would change the OpenAPI file with its weights. `holders` is cut short."""
    actions = [
        ActionValue(action, round(0.54 - 0.01 * place, 2), 12.5 - 4 * place, 5.2, (0.9 - 0.03 * place, 0.86), {})
        for place, action in enumerate(MID_HAND.legal_actions() or [])
    ]
    holders = {members(_VIEW.table.unseen)[-1]: {NORTH: 0.41, EAST: 0.27, WEST: 0.32}}
    return evaluation_json(Evaluation(_VIEW.seat, "3f9a1c0b7d2e", actions, holders))


@blueprint.operation(
    "POST",
    "/evaluate",
    body=EvaluateRequest,
    example={"position": {name: value for name, value in position_json(_VIEW.table).items() if name != "rules"}},
    answer=EvaluationAnswer,
    answer_example=_example,
    errors=["invalid_position", "overloaded"],
    key=True,
)
def evaluate_position(body: Json) -> Json:
    """Value every legal move of the seat on turn.

    Sharp plays each one to the end of the hand, in deals that fit what that seat can see. No other hand is read.
    """
    view = movers_view(body["position"])
    charge_for_search(body["effort"], _CHOICES_OF_WORK)
    return evaluation_json(thinker().search(lambda: evaluate(view, body["seed"] or 0, body["effort"])))

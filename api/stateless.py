"""The routes that store nothing, and so work with Redis down."""

from itertools import count

from flask import request

from api import examples
from api.framework.context import charge, charge_for_search, gate, thinker
from api.framework.problems import blaming
from api.framework.routing import Routes
from engine import dealing, reducer
from engine.cards import NORTH, SEATS
from engine.errors import GameIsOver
from engine.events import Event, latest_events
from engine.scorekeeping import score_kept_hand
from engine.scoring import HandResult
from engine.view import movers_view
from schemas import stateless as shapes
from schemas.actions import action_json
from schemas.base import Json
from schemas.decisions import DECISION_EXAMPLE, BotMoveAnswer, decision_json
from schemas.events import event_json
from schemas.rules import RulesCatalogAnswer, catalog_json
from schemas.score_sheets import ScoreRequest, ScoreSheetAnswer, score_sheet_json
from schemas.states import StateAnswer, position_json, state_json
from services.runtime.fairness import give_way

blueprint = Routes("stateless", "Rules, bots and scores for a game that the caller keeps.", url_prefix="/v1")

_MOVER = movers_view(examples.MID_HAND).table
_POSITION = {name: value for name, value in position_json(_MOVER).items() if name != "rules"}
_DEAL = {"seed": examples.SEED, "dealer": "E"}
_APPLY = {"position": _POSITION, "action": action_json((_MOVER.legal_actions() or [])[0])}
_REFUSED_MOVES = ("illegal_bid", "card_not_held", "must_follow_suit", "spades_not_broken", "game_over")
_BOT_MOVES_A_REQUEST = 4  # this many moves take about as long as one request to /v1/bot-move
_SCORE = {"hands": [{"bids": {"N": 4, "E": 3, "S": 0, "W": 4}, "tricks": {"N": 5, "E": 3, "S": 0, "W": 5}}]}


@blueprint.operation(
    "POST",
    "/deal",
    body=shapes.DealRequest,
    example=_DEAL,
    answer=StateAnswer,
)
def deal(body: Json) -> Json:
    """Deal a hand.

    The state holds all four hands. A finished hand's `next_deal` is a body for this route.
    """
    return state_json(dealing.deal(body["standing"], body.get("dealer", NORTH), body.get("seed")))


@blueprint.operation(
    "POST",
    "/legal-moves",
    body=shapes.LegalMovesRequest,
    example={"position": _POSITION},
    answer=StateAnswer,
    errors=["invalid_position"],
)
def legal_moves(body: Json) -> Json:
    """Check a position, and list its legal moves."""
    return state_json(body["position"])


@blueprint.operation(
    "POST",
    "/apply",
    body=shapes.ApplyRequest,
    example=_APPLY,
    answer=shapes.AppliedAnswer,
    errors=[*_REFUSED_MOVES, "invalid_position", "unauthorized", "overloaded"],
    key="sometimes",
)
def apply(body: Json) -> Json:
    """Make one move or several, and let bots answer.

    A card from a hand that the position does not hold is taken if some deal of the unseen cards would allow it.
    With `bots`, the position must hold those seats' hands, and the request has the key and rates of `/v1/bot-move`:
    each of Sharp's moves counts as searches by its `effort`, and every fourth move of any bot as one more request.
    """
    if "bots" in body:
        gate().check_key(request.environ)
    state = body["position"]
    events: list[Event] = []
    for index, action in enumerate([body["action"]] if "action" in body else body.get("actions", ())):
        with blaming("action" if "action" in body else f"actions.{index}"):
            state = reducer.apply(state, action)
        events += latest_events(state)
    fallbacks = {}
    for number in count(1):
        if not (level := body.get("bots", {}).get(state.turn)):
            break
        if number % _BOT_MOVES_A_REQUEST == 0:
            charge("default")
            give_way()
        _charge_for_sharp(level, body)
        action, chosen_by = thinker().choose(movers_view(state), level, body["seed"] or 0, body["effort"])
        if chosen_by != level:
            fallbacks[SEATS[state.turn]] = chosen_by
        state = reducer.apply(state, action)
        events += latest_events(state)
    answer = state_json(state) | {"events": [event_json(event) for event in events]}
    return answer | {"fallbacks": fallbacks} if fallbacks else answer


def _charge_for_sharp(level: str, body: Json) -> None:
    if level == "sharp" and body["effort"] != 0:
        charge_for_search(body["effort"])


@blueprint.operation(
    "POST",
    "/bot-move",
    body=shapes.BotMoveRequest,
    example={"position": _POSITION, "level": "regular"},
    answer=BotMoveAnswer,
    answer_example=DECISION_EXAMPLE,
    errors=["invalid_position", "overloaded"],
    key=True,
)
def bot_move(body: Json) -> Json:
    """Ask a bot for the move of the seat on turn.

    The position must hold that seat's hand, and the bot reads no other.
    """
    view, level = movers_view(body["position"]), body["level"]
    _charge_for_sharp(level, body)
    return decision_json(view.seat, thinker().decide(view, level, body["seed"] or 0, body["effort"]))


@blueprint.operation(
    "POST",
    "/score",
    body=ScoreRequest,
    example=_SCORE,
    answer=ScoreSheetAnswer,
    errors=["illegal_bid", "game_over"],
)
def score(body: Json) -> Json:
    """Score hands from their bids and tricks, as a score keeper at a real table would."""
    results: list[HandResult] = []
    for index, hand in enumerate(body["hands"]):
        with blaming(f"hands.{index}"):
            if results and results[-1].end_reason:
                raise GameIsOver(f"The game ended with the hand before this one, by {results[-1].end_reason}.")
            results.append(score_kept_hand(results[-1].after if results else body["standing"], hand))
    return score_sheet_json(body["standing"], body["hands"], results)


@blueprint.operation("GET", "/rules", answer=RulesCatalogAnswer, answer_example=catalog_json)
def list_rules() -> Json:
    """List the house rules and the presets.

    A frontend can build its rules form from this alone.
    """
    return catalog_json()

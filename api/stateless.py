"""The routes that store nothing, and so work with Redis down."""

from api import examples
from api.framework.context import charge, thinker
from api.framework.problems import blaming
from api.framework.routing import Routes
from engine import dealing, reducer
from engine.cards import NORTH
from engine.errors import GameIsOver
from engine.events import Event, latest_events
from engine.legality import NO_BID
from engine.scoring import HandResult, score_hand
from engine.view import movers_view
from schemas import stateless as shapes
from schemas.actions import action_json
from schemas.base import Json
from schemas.decisions import DECISION_EXAMPLE, BotMoveAnswer, decision_json
from schemas.events import event_json
from schemas.scores import by_team, result_json, team_json
from schemas.states import StateAnswer, position_json, state_json

blueprint = Routes("stateless", "Rules, bots and scores for a game that the caller keeps.", url_prefix="/v1")

_MOVER = movers_view(examples.MID_HAND).table
_POSITION = {name: value for name, value in position_json(_MOVER).items() if name != "rules"}
_DEAL = {"seed": examples.SEED, "dealer": "E"}
_APPLY = {"position": _POSITION, "action": action_json((_MOVER.legal_actions() or [])[0])}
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
    errors=["invalid_position", "illegal_bid", "card_not_held", "must_follow_suit", "spades_not_broken", "game_over"],
)
def apply(body: Json) -> Json:
    """Make one move, or several.

    A card from a hand that the position does not hold is taken if some deal of the unseen cards would allow it.
    """
    state = body["position"]
    events: list[Event] = []
    for index, action in enumerate(body["actions"] if "actions" in body else [body["action"]]):
        with blaming(f"actions.{index}" if "actions" in body else "action"):
            state = reducer.apply(state, action)
        events += latest_events(state)
    return state_json(state) | {"events": [event_json(event) for event in events]}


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
    view = movers_view(body["position"])
    if body["level"] == "sharp" and body["effort"] != 0:
        charge("search")
    return decision_json(view.seat, thinker().decide(view, body["level"], body["seed"] or 0, body["effort"]))


@blueprint.operation(
    "POST",
    "/score",
    body=shapes.ScoreRequest,
    example=_SCORE,
    answer=shapes.ScoreSheetAnswer,
    errors=["illegal_bid", "game_over"],
)
def score(body: Json) -> Json:
    """Score hands from their bids and tricks."""
    standing, winner, end_reason = body["standing"], None, None
    results: list[HandResult] = []
    for index, (bids, tricks) in enumerate(body["hands"]):
        with blaming(f"hands.{index}"):
            if end_reason:
                raise GameIsOver(f"The game ended with the hand before this one, by {end_reason}.")
            for seat, bid in enumerate(bids):
                reducer.check_bid(bid, seat, bids[seat - 2] if seat >= 2 else NO_BID, standing.rules)
        results.append(score_hand(standing, bids, tricks))
        _lines, standing, end_reason, winner = results[-1]
    return {
        "hands": [result_json(result) for result in results],
        "scores": by_team(standing.scores),
        "bags": by_team(standing.bags),
        "game_over": end_reason is not None,
        "winner": team_json(winner),
        "end_reason": end_reason,
    }

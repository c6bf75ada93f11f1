"""Creating, finding and playing hosted games."""

from flask import Response

from api import game_examples as examples
from api.examples import FINISHED_HAND, MID_HAND
from api.framework.context import bearer_token, charge, services, thinker
from api.framework.routing import Routes, json_response
from engine.cards import SEATS
from schemas.actions import action_json
from schemas.base import Json
from schemas.decisions import DECISION_EXAMPLE, BotMoveAnswer, decision_json
from schemas.game_events import OutcomeAnswer
from schemas.games import (
    GameListAnswer,
    GameListQuery,
    MoveRequest,
    NewGameAnswer,
    NewGameRequest,
    RematchAnswer,
    UndoRequest,
    ViewAnswer,
)
from schemas.views import events_json, listing_json, view_json
from services.hosting import moves, tables
from services.hosting.drafts import load_game
from services.hosting.tokens import viewer_of

blueprint = Routes("games", "Games that the service stores, deals and plays the CPU seats of.", "/v1/games")

GAME_ERRORS = ("not_found", "storage_unavailable")
SEAT_ERRORS = (*GAME_ERRORS, "unauthorized", "overloaded")
LOCATION = {"Location": "The path of the new game."}
_TURN_ERRORS = (*SEAT_ERRORS, "not_your_turn", "game_not_started", "game_over")


def outcome_json(outcome: moves.Outcome) -> Json:
    return {"view": view_json(outcome.game, outcome.seat), "events": events_json(outcome.records, outcome.seat)}


def codes_json(codes: dict[int, str]) -> Json:
    return {SEATS[seat]: code for seat, code in codes.items()}


def created_response(body: Json) -> Response:
    return json_response(body, 201, {"Location": f"/v1/games/{body['id']}"})


@blueprint.operation(
    "POST",
    "",
    body=NewGameRequest,
    example={"names": {"S": "Ada"}},
    status=201,
    answer=NewGameAnswer,
    answer_example=lambda: {
        "id": examples.GAME_ID,
        "tokens": {"S": examples.CODE},
        "invites": {},
        "view": examples.view(examples.played(0).game),
    },
    answer_headers=LOCATION,
    errors=("overloaded", "storage_unavailable"),
    key=True,
    rate="create",
)
def create_game(body: Json) -> Response:
    """Create a game.

    It starts at once unless a seat is `open`. The view is that of the one `human` seat. With several, or with
    none, it is a spectator's, so that whoever hands out the tokens is shown nobody's cards.
    """
    game, tokens, invites = tables.create_game(services(), body)
    viewer = next(iter(tokens)) if len(tokens) == 1 else None
    view = view_json(game, viewer)
    return created_response({"id": game.id, "tokens": codes_json(tokens), "invites": codes_json(invites), "view": view})


@blueprint.operation(
    "GET",
    "",
    query=GameListQuery,
    answer=GameListAnswer,
    answer_example=lambda: {"games": [listing_json(examples.played(0).game) | {"public": True}], "next_cursor": None},
    errors=("storage_unavailable",),
)
def list_games(query: Json) -> Json:
    """List the public games, newest first."""
    found, cursor = tables.list_games(
        services(), query.get("status"), query.get("cursor"), query["limit"], query["variants"]
    )
    return {"games": [listing_json(game) for game in found], "next_cursor": cursor}


@blueprint.operation(
    "GET",
    "/<game_id>",
    answer=ViewAnswer,
    answer_example=lambda: examples.view(examples.played(MID_HAND.step).game),
    errors=(*GAME_ERRORS, "unauthorized"),
    token="optional",
)
def get_game(game_id: str) -> Json:
    """View a game.

    With a token, the view holds that seat's cards. Without one it is a spectator's, and holds none.
    """
    game = load_game(services(), game_id)
    return view_json(game, viewer_of(game, bearer_token()))


@blueprint.operation(
    "POST",
    "/<game_id>/actions",
    body=MoveRequest,
    example=lambda: {
        "action": action_json(FINISHED_HAND.actions()[MID_HAND.step]),
        "version": examples.played(MID_HAND.step).game.version,
    },
    answer=OutcomeAnswer,
    answer_example=examples.after_move,
    errors=(*_TURN_ERRORS, "stale_version", "illegal_bid", "card_not_held", "must_follow_suit", "spades_not_broken"),
    token="required",
)
def make_move(game_id: str, body: Json) -> Json:
    """Make one of the view's `legal_actions`.

    A request that succeeded may be repeated at any time: it changes nothing, and answers with its first events and
    the current view. So after a timeout or a 503, send the very same request again. Moving also ends being away.
    """
    return outcome_json(moves.act(services(), game_id, bearer_token(), body["action"], body["version"]))


@blueprint.operation(
    "GET",
    "/<game_id>/hint",
    answer=BotMoveAnswer,
    answer_example=DECISION_EXAMPLE,
    errors=(*_TURN_ERRORS, "hints_disabled"),
    token="required",
)
def get_hint(game_id: str) -> Json:
    """Ask what the table's CPU level would do in the caller's place.

    It sees only what the caller can. A hint is not an event, and nobody else learns of it.
    """
    view, level = moves.hint_position(services(), game_id, bearer_token())
    if level == "sharp":
        charge("search")
    return decision_json(view.seat, thinker().decide(view, level))


@blueprint.operation(
    "POST",
    "/<game_id>/undo",
    body=UndoRequest,
    example=lambda: {"version": examples.played(MID_HAND.step).game.version},
    answer=OutcomeAnswer,
    answer_example=examples.after_undo,
    errors=(*SEAT_ERRORS, "stale_version", "cannot_undo"),
    token="required",
)
def undo_move(game_id: str, body: Json) -> Json:
    """Take back the caller's latest bid or card in this hand, and all that followed it.

    Only in a game that was created with one person. The version still rises, and a repeat changes nothing.
    """
    return outcome_json(moves.undo(services(), game_id, bearer_token(), body["version"]))


@blueprint.operation(
    "POST",
    "/<game_id>/rematch",
    status=201,
    answer=RematchAnswer,
    answer_example=lambda: {"id": examples.GAME_ID, "view": examples.view(examples.played(0).game)},
    answer_headers=LOCATION,
    errors=(*SEAT_ERRORS, "game_not_finished"),
    token="required",
    rate="create",
)
def start_rematch(game_id: str) -> Response:
    """Play the same table again.

    Every seat keeps its token. However many ask, there is one rematch, and each is given it. It has no seed.
    A player who was away stays away until they ask for the rematch, return or move.
    """
    game, seat = tables.rematch(services(), game_id, bearer_token())
    return created_response({"id": game.id, "view": view_json(game, seat)})

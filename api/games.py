"""Creating, finding and playing hosted games."""

from flask import Response

from api import game_examples as examples
from api.examples import MID_HAND
from api.framework.context import bearer_token, calling_app, charge, services, thinker
from api.framework.routing import Routes
from api.hosting import (
    GAME_ERRORS,
    LOCATION,
    REPEATABLE,
    SEAT_ERRORS,
    after_cpu_moves,
    codes_json,
    created_response,
    outcome_json,
    repeat_key,
    shown,
)
from api.sealing import game_to_show
from engine.bots.decision import Decision
from engine.view import SeatView
from schemas.base import Json
from schemas.decisions import DECISION_EXAMPLE, BotMoveAnswer, hint_json
from schemas.game_events import OutcomeAnswer
from schemas.games import (
    GameListAnswer,
    GameListQuery,
    MoveRequest,
    NewGameAnswer,
    UndoRequest,
    ViewAnswer,
    WaitQuery,
)
from schemas.new_games import NewGameRequest
from schemas.views import listing_json
from services.hosting import hints, moves, tables
from services.hosting.drafts import load_game
from services.hosting.tokens import holds_seat, viewer_of
from services.ranking import contests

blueprint = Routes("games", "Games that the service stores, deals and plays the CPU seats of.", "/v1/games")

_TURN_ERRORS = (*SEAT_ERRORS, "not_your_turn", "game_not_started", "game_over")


@blueprint.operation(
    "POST",
    "",
    body=NewGameRequest,
    example={"names": {"S": "Ada"}},
    headers=REPEATABLE,
    status=201,
    answer=NewGameAnswer,
    answer_example=lambda: {
        "id": examples.GAME_ID,
        "tokens": {"S": examples.CODE},
        "invites": {},
        "view": examples.view(examples.played(0).game),
    },
    answer_headers=LOCATION,
    errors=(*GAME_ERRORS, "forbidden", "idempotency_key_reused", "already_entered", "game_over", "overloaded"),
    key=True,
    rate="create",
)
def create_game(body: Json) -> Response:
    """Create a game.

    It starts at once unless a seat is `open`. The view is that of the one `human` seat. With several, or with
    none, it is a spectator's, so that whoever hands out the tokens is shown nobody's cards.
    """
    create = contests.enter if body["contest"] else tables.create_game
    game, tokens, invites = create(services(), body, calling_app(), repeat_key())
    viewer, token = next(iter(tokens.items())) if len(tokens) == 1 else (None, None)
    game = after_cpu_moves(moves.Outcome(game, viewer, []), body["wait"], token).game
    view = shown(game, viewer if holds_seat(game, token) else None)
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
    page = query.get("status"), query.get("cursor"), query["limit"]
    found, cursor = tables.list_games(services(), *page, query["variants"], query["joinable"], calling_app())
    return {"games": [listing_json(game) for game in found], "next_cursor": cursor}


@blueprint.operation(
    "GET",
    "/<game_id>",
    answer=ViewAnswer,
    answer_example=lambda: examples.view(examples.played(MID_HAND.step).game),
    errors=(*GAME_ERRORS, "unauthorized", "sealed"),
    token="optional",
    key="sometimes",
)
def get_game(game_id: str) -> Json:
    """View a game.

    With a token, the view holds that seat's cards. Without one it is a spectator's, and holds none.
    """
    game = game_to_show(game_id)
    return shown(game, viewer_of(game, bearer_token()))


@blueprint.operation(
    "POST",
    "/<game_id>/actions",
    body=MoveRequest,
    example={"action": {"type": "bid", "bid": 3}, "version": 1, "wait": 30},
    query=WaitQuery,
    answer=OutcomeAnswer,
    answer_example=examples.after_move,
    errors=(*_TURN_ERRORS, "stale_version", "illegal_bid", "card_not_held", "must_follow_suit", "spades_not_broken"),
    token="required",
)
def make_move(game_id: str, body: Json, query: Json) -> Json:
    """Make one of the view's `legal_actions`.

    A request that succeeded may be repeated at any time: it changes nothing, and answers with its first events and
    the current view. So after a timeout or a 503, send the very same request again. Moving also ends being away.

    With `wait`, in the body or the query, the answer also has the CPU moves that follow, so a solo game takes one
    request for each of the person's moves.
    """
    token, wait = bearer_token(), body["wait"] or query["wait"]
    outcome = moves.act(services(), game_id, token, body["action"], body["version"], with_cpu_moves=bool(wait))
    return outcome_json(after_cpu_moves(outcome, wait, token))


@blueprint.operation(
    "GET",
    "/<game_id>/hint",
    answer=BotMoveAnswer,
    answer_example=DECISION_EXAMPLE | {"actions": [DECISION_EXAMPLE["action"]]},
    errors=(*_TURN_ERRORS, "hints_disabled"),
    token="required",
)
def get_hint(game_id: str) -> Json:
    """Ask what the table's CPU level would do in the caller's place.

    It sees only what the caller can. A hint is not an event, and nobody else learns of it.
    """
    game = load_game(services(), game_id)
    seat = hints.require_hints(game, bearer_token())

    def decide(view: SeatView) -> Decision:
        if game.setup.level == "sharp":
            charge("search")
        return thinker().decide(view, game.setup.level, may_hurry=not game.setup.seeded)

    return hint_json(seat, hints.whole_move(game.hand, decide))


@blueprint.operation(
    "POST",
    "/<game_id>/undo",
    body=UndoRequest,
    example={"version": 5},
    answer=OutcomeAnswer,
    answer_example=examples.after_undo,
    errors=(*SEAT_ERRORS, "stale_version", "cannot_undo"),
    token="required",
)
def undo_move(game_id: str, body: Json) -> Json:
    """Take back the caller's latest bid, pass or card in this hand, and all that followed it.

    Only in a game that was created with one person, and without `undo: false`.
    The version still rises, and a repeat changes nothing.
    """
    return outcome_json(moves.undo(services(), game_id, bearer_token(), body["version"]))

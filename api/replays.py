"""Fetching a replay, stepping through it, and importing one."""

from typing import Any

from flask import Response, request
from marshmallow import ValidationError

from api import game_examples as examples
from api.examples import MID_HAND
from api.framework.context import calling_app, gate, services
from api.framework.routing import Routes, json_response
from api.hosting import GAME_ERRORS, LOCATION, REPEATABLE, created_response, repeat_key
from api.sealing import game_to_show
from engine.hosted.finished import FinishedHand, hands_in
from engine.hosted.game import Game
from schemas import replays as schemas
from schemas.base import Json
from schemas.replay_text import replay_text
from schemas.replays import replay_json
from schemas.states import StateAnswer, state_json
from services.replays import importing
from services.replays.reading import replay_step
from services.runtime.fairness import give_way

blueprint = Routes("replays", "The finished hands of stored games, with every card shown.", "/v1")

_MAX_REPLAY_BYTES = 2_000_000  # 200 hands, indented by an editor
_EVENTS_A_REQUEST = 250
_IMPORTED_HANDS_A_REQUEST = 10


class ReplayInput(schemas.ReplayFields):
    """A replay. Its scores and end are checked where they are given.

    An app's `players` and `metadata` are not stored, and nor is the name of a seat that has a player.
    """

    def handle_error(self, error: ValidationError, data: Any, **options: Any) -> None:
        super().handle_error(error, data, **options)
        if refusal := importing.malformed(error):
            raise refusal


def _load_to_read(game_id: str) -> Game:
    """Reading a log takes time in proportion to its length, and is counted against the rate in the same way."""
    game = game_to_show(game_id)
    gate().charge(request.environ, "default", game.version // _EVENTS_A_REQUEST)
    return game


def _finished_hands(game_id: str) -> tuple[Game, list[FinishedHand]]:
    game = _load_to_read(game_id)
    hands = []
    for hand in hands_in(game, services().games.all_records(game)):
        hands.append(hand)
        give_way()
    return game, hands


def _cost_of_import(unchecked: Json) -> int:
    hands = unchecked.get("hands")
    return len(hands) // _IMPORTED_HANDS_A_REQUEST if isinstance(hands, list) else 0


def _example() -> Json:
    return replay_json(*examples.one_hand())


@blueprint.operation(
    "POST",
    "/replays",
    body=ReplayInput,
    max_bytes=_MAX_REPLAY_BYTES,
    extra_cost=_cost_of_import,
    example=_example,
    status=201,
    answer=schemas.ImportedAnswer,
    answer_example={"id": examples.GAME_ID},
    answer_headers=LOCATION,
    headers=REPEATABLE,
    errors=("invalid_replay", "idempotency_key_reused", "not_found", "overloaded", "storage_unavailable"),
    key=True,
    rate="create",
)
def import_replay(body: Json) -> Response:
    """Store a replay as a game, to step through or to review.

    Every move and score is checked, and a refusal names the hand and the move. The game has no tokens. A replay
    that stops before the game's end is stored as `abandoned`, unless its `end_reason` is `resigned`.
    """
    return created_response({"id": importing.import_replay(services(), body, calling_app(), repeat_key()).id})


@blueprint.operation(
    "GET",
    "/games/<game_id>/replay",
    query=schemas.ReplayQuery,
    answer=schemas.ReplayAnswer,
    answer_example=_example,
    other_media={"text/plain": replay_text(*examples.one_hand())},
    errors=(*GAME_ERRORS, "sealed"),
    token="optional",
    key="sometimes",
)
def get_replay(game_id: str, query: Json) -> Response:
    """Fetch a game's replay, as JSON or as text.

    It holds the finished hands only, so it is safe to fetch during play.
    """
    game, hands = _finished_hands(game_id)
    preferred = request.accept_mimetypes.best_match(["application/json", "text/plain"])
    headers = {"Vary": "Accept"}
    if query.get("format", "text" if preferred == "text/plain" else "json") == "text":
        return Response(replay_text(game, hands), headers=headers, mimetype="text/plain")
    return json_response(replay_json(game, hands), headers=headers)


@blueprint.operation(
    "GET",
    "/games/<game_id>/replay/text",
    other_media={"text/plain": replay_text(*examples.one_hand())},
    errors=(*GAME_ERRORS, "sealed"),
    token="optional",
    key="sometimes",
)
def get_replay_text(game_id: str) -> Response:
    """Fetch a game's replay as text.

    This is the same as `?format=text`, for clients that expect one kind of answer from each route.
    """
    return Response(replay_text(*_finished_hands(game_id)), mimetype="text/plain")


@blueprint.operation(
    "GET",
    "/games/<game_id>/replay/hands/<int:hand_number>",
    query=schemas.StepQuery,
    answer=StateAnswer,
    answer_example=lambda: state_json(MID_HAND),
    errors=(*GAME_ERRORS, "sealed"),
    token="optional",
    key="sometimes",
)
def get_replay_step(game_id: str, hand_number: int, query: Json) -> Json:
    """See a finished hand, counted from 1, as it stood after some of its actions."""
    return state_json(replay_step(services(), _load_to_read(game_id), hand_number, query["step"]))

"""Cutting the deck, resigning, and playing again. These come last in the group of routes that `api.games` begins."""

from flask import Response

from api import game_examples as examples
from api.framework.context import bearer_token, calling_app, services
from api.games import blueprint as blueprint
from api.hosting import LOCATION, SEAT_ERRORS, after_cpu_moves, created_response, outcome_json, shown
from schemas.base import Json
from schemas.cuts import CutAnswer, CutRequest, cuts_json
from schemas.game_events import OutcomeAnswer
from schemas.games import RematchAnswer, ResignRequest, WaitQuery
from services.hosting import cutting, moves, rematches, resigning


@blueprint.operation(
    "POST",
    "/<game_id>/cut",
    body=CutRequest,
    example={"text": "q7Zr41xkM0c9TbWe"},
    answer=CutAnswer,
    answer_example={"from_hand": 2, "cuts": {"S": "q7Zr41xkM0c9TbWe"}},
    errors=(*SEAT_ERRORS, "forbidden", "game_over"),
    token="required",
)
def cut_deck(game_id: str, body: Json) -> Json:
    """Mix the caller's text into every later deal, so that the service cannot have chosen them.

    It replaces the seat's earlier cut. It is no event, and does not change the version. Keep the answer, and compare
    it with the replay's `cuts`. A game with no `deal_commitment` takes no cut, and nor does a contest.
    """
    game = cutting.cut_deck(services(), game_id, bearer_token(), body["text"])
    return {"from_hand": cutting.next_hand_to_deal(game), "cuts": cuts_json(game.cuts)}


@blueprint.operation(
    "DELETE",
    "/<game_id>/resign",
    answer=OutcomeAnswer,
    answer_example=lambda: examples.after_vote(False),
    errors=(*SEAT_ERRORS, "forbidden", "game_over"),
    token="required",
)
def withdraw_resignation(game_id: str) -> Json:
    """Withdraw the caller's vote to resign, if there is one."""
    return outcome_json(resigning.withdraw(services(), game_id, bearer_token()))


@blueprint.operation(
    "POST",
    "/<game_id>/resign",
    body=ResignRequest,
    example={},
    answer=OutcomeAnswer,
    answer_example=lambda: examples.after_vote(True),
    errors=(*SEAT_ERRORS, "forbidden", "game_not_started", "game_over"),
    token="optional",
    key="sometimes",
)
def resign_game(game_id: str, body: Json) -> Json:
    """Concede the game.

    A team concedes once each of its people who is present has. Until then the caller is in the view's `resigning`,
    and play goes on. The `end_reason` is `resigned`, and the hand in play is not scored.

    In cutthroat, a CPU takes the caller's seat and their token is revoked. Only the last person's resignation ends
    the game.

    With its key, a `side` and no token, the game's app forfeits that side.
    """
    return outcome_json(resigning.resign(services(), game_id, bearer_token(), calling_app(), body.get("side")))


@blueprint.operation(
    "POST",
    "/<game_id>/rematch",
    query=WaitQuery,
    status=201,
    answer=RematchAnswer,
    answer_example=lambda: {"id": examples.GAME_ID, "view": examples.view(examples.played(0).game)},
    answer_headers=LOCATION,
    errors=(*SEAT_ERRORS, "forbidden", "game_not_finished"),
    token="required",
    rate="create",
)
def start_rematch(game_id: str, query: Json) -> Response:
    """Play the same table again.

    Every seat keeps its token. Everyone who asks gets the same rematch. It has no seed.
    It is `waiting` until each person has asked for it too, or it is started without them.
    """
    token = bearer_token()
    game, seat = rematches.rematch(services(), game_id, token, with_cpu_moves=bool(query["wait"]))
    game = after_cpu_moves(moves.Outcome(game, seat, []), query["wait"], token).game
    return created_response({"id": game.id, "view": shown(game, seat)})

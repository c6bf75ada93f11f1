"""Taking, offering, leaving and taking back the seats of a hosted game."""

from flask import request
from marshmallow import ValidationError

from api import game_examples as examples
from api.framework.context import bearer_token, services
from api.framework.routing import Routes
from api.games import GAME_ERRORS, SEAT_ERRORS, codes_json, outcome_json
from engine.cards import SEATS
from schemas.base import Json
from schemas.game_events import OutcomeAnswer
from schemas.games import InvitesAnswer, JoinedAnswer, JoinRequest
from schemas.views import view_json
from services.hosting import seating

blueprint = Routes("seats", "Who sits where in a hosted game.", "/v1/games")

_LONGEST_REPEAT_KEY = 255
_ERRORS = (*SEAT_ERRORS, "game_over")


@blueprint.operation(
    "POST",
    "/<game_id>/join",
    body=JoinRequest,
    example={"invite": examples.CODE, "name": "Ada"},
    headers={"Idempotency-Key": "A random value, such as a UUID. Repeating the request with it gives the same token."},
    answer=JoinedAnswer,
    answer_example=lambda: {"seat": "S", "token": examples.CODE, "view": examples.view(examples.played(0).game)},
    errors=(*GAME_ERRORS, "forbidden", "seat_taken", "game_over", "overloaded"),
)
def join_game(game_id: str, body: Json) -> Json:
    """Take an open seat.

    An invite works once. The game starts when its last open seat is taken.
    """
    repeat_key = request.headers.get("Idempotency-Key", "").strip()
    if len(repeat_key) > _LONGEST_REPEAT_KEY:
        raise ValidationError({"Idempotency-Key": [f"Must be at most {_LONGEST_REPEAT_KEY} characters."]})
    game, seat, token = seating.join(services(), game_id, body["invite"], body["seat"], body["name"], repeat_key)
    return {"seat": SEATS[seat], "token": token, "view": view_json(game, seat)}


@blueprint.operation(
    "POST",
    "/<game_id>/invites",
    answer=InvitesAnswer,
    answer_example={"invites": {"N": examples.CODE}},
    errors=_ERRORS,
    token="required",
)
def renew_invites(game_id: str) -> Json:
    """Get fresh invites for the open seats.

    The earlier codes for those seats stop working.
    """
    return {"invites": codes_json(seating.renew_invites(services(), game_id, bearer_token()))}


@blueprint.operation(
    "POST",
    "/<game_id>/start",
    answer=OutcomeAnswer,
    answer_example=examples.after_start,
    errors=_ERRORS,
    token="required",
)
def start_game(game_id: str) -> Json:
    """Start without those who have not come.

    CPUs of the table's level take the open seats. In a game that has started, this changes nothing.
    """
    return outcome_json(seating.start(services(), game_id, bearer_token()))


@blueprint.operation(
    "POST",
    "/<game_id>/leave",
    answer=OutcomeAnswer,
    answer_example=lambda: examples.after_going(away=True),
    errors=(*_ERRORS, "forbidden"),
    token="required",
)
def leave_game(game_id: str) -> Json:
    """Leave, and let a CPU stand in.

    The seat stays the caller's. When the last person leaves, the game pauses.
    """
    return outcome_json(seating.set_away(services(), game_id, bearer_token(), True))


@blueprint.operation(
    "POST",
    "/<game_id>/return",
    answer=OutcomeAnswer,
    answer_example=lambda: examples.after_going(away=False),
    errors=_ERRORS,
    token="required",
)
def return_to_game(game_id: str) -> Json:
    """Take the seat back from its stand-in, and resume a paused game."""
    return outcome_json(seating.set_away(services(), game_id, bearer_token(), False))

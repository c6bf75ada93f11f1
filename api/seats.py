"""Taking, offering, leaving and taking back the seats of a hosted game."""

from api import game_examples as examples
from api.framework.context import bearer_token, calling_app, services
from api.framework.routing import Routes
from api.hosting import GAME_ERRORS, SEAT_ERRORS, codes_json, outcome_json, repeat_key, seat_in_path, shown
from api.sealing import require_unsealed
from engine.cards import SEATS
from schemas.base import Json
from schemas.game_events import OutcomeAnswer
from schemas.games import InvitesAnswer, JoinedAnswer, JoinRequest
from schemas.seats import InviteCheckAnswer, InviteCheckRequest, InvitesRequest, SeatChangeAnswer, SeatChangeRequest
from schemas.views import listing_json
from services.hosting import invites, seating, stand_ins
from services.hosting.drafts import load_game

blueprint = Routes(
    "seats",
    "Who sits where in a hosted game. To try these, first create a table of people with "
    '`{"seats": {"N": "open", "E": "open"}, "host": "S", "dealer": "W", "patience_seconds": 1}`.',
    "/v1/games",
)

_ERRORS = (*SEAT_ERRORS, "forbidden", "game_over")


@blueprint.operation(
    "POST",
    "/<game_id>/join",
    body=JoinRequest,
    example={"invite": examples.CODE, "name": "Ada"},
    headers={
        "Idempotency-Key": "A random value, such as a UUID. For a day, repeating the request gives the same token."
    },
    answer=JoinedAnswer,
    answer_example=lambda: {"seat": "S", "token": examples.CODE, "view": examples.view(examples.played(0).game)},
    errors=(*GAME_ERRORS, "forbidden", "seat_taken", "game_over", "idempotency_key_reused", "overloaded"),
    key="sometimes",
)
def join_game(game_id: str, body: Json) -> Json:
    """Take an open seat.

    An invite works once. At an app's public table, joining without one needs the app's key.
    The game starts when its last open seat is taken.
    """
    game, seat, token = seating.join(services(), game_id, body, calling_app(), repeat_key())
    return {"seat": SEATS[seat], "token": token, "view": shown(game, seat)}


@blueprint.operation(
    "POST",
    "/<game_id>/invites",
    body=InvitesRequest,
    example={},
    answer=InvitesAnswer,
    answer_example={"invites": {"N": examples.CODE}},
    errors=(*_ERRORS, "seat_taken"),
    token="required",
    key="sometimes",
)
def renew_invites(game_id: str, body: Json) -> Json:
    """Get fresh invites for the open seats, or for some of them.

    Those seats' earlier codes stop working. At a table with a host, only the host may ask. So may the game's app.
    Only the app gets the invite of a seat that has one of its players.
    """
    codes = invites.renew_invites(services(), game_id, bearer_token(), calling_app(), body.get("seats"))
    return {"invites": codes_json(codes)}


@blueprint.operation(
    "POST",
    "/<game_id>/invites/check",
    body=InviteCheckRequest,
    example={"invite": examples.CODE},
    answer=InviteCheckAnswer,
    answer_example=lambda: {"state": "open", "seat": "N", "game": listing_json(examples.waiting().game)},
    errors=(*GAME_ERRORS, "forbidden", "sealed"),
    key="sometimes",
)
def check_invite(game_id: str, body: Json) -> Json:
    """See what an invite offers, without using it.

    It changes nothing. It is a POST so that the code stays out of URLs and logs.
    """
    game = load_game(services(), game_id)
    if game.dealt:  # the answer has its scores, which say something about a contest's deals
        require_unsealed(game)
    state, seat = invites.offer_for(game, body["invite"], calling_app())
    return {"state": state, "seat": None if seat is None else SEATS[seat], "game": listing_json(game)}


@blueprint.operation(
    "POST",
    "/<game_id>/start",
    answer=OutcomeAnswer,
    answer_example=examples.after_start,
    errors=_ERRORS,
    token="required",
    key="sometimes",
)
def start_game(game_id: str) -> Json:
    """Start without those who have not come.

    CPUs of the table's level take the open seats, and whoever has not accepted a rematch is set away. At a table
    with a host, only the host may. So may the game's app. In a game that has started, this changes nothing.
    """
    return outcome_json(seating.start(services(), game_id, bearer_token(), calling_app()))


@blueprint.operation(
    "POST",
    "/<game_id>/leave",
    answer=OutcomeAnswer,
    answer_example=lambda: examples.after_going(away=True),
    errors=_ERRORS,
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
    """Take the seat back from its stand-in, and resume a paused game.

    It also accepts a rematch. From the host of a waiting table, it shows that they are still there.
    """
    return outcome_json(seating.set_away(services(), game_id, bearer_token(), False))


@blueprint.operation(
    "POST",
    "/<game_id>/seats/<seat>/stand-in",
    answer=OutcomeAnswer,
    answer_example=examples.after_stand_in,
    errors=(*_ERRORS, "not_overdue"),
    token="required",
)
def call_stand_in(game_id: str, seat: str) -> Json:
    """Let a CPU stand in for a person who keeps the table waiting.

    Any other seated person may, for a seat in the view's `waiting_for`, once `overdue_at` has passed. The person is
    set away, and may return.
    """
    return outcome_json(stand_ins.call_stand_in(services(), game_id, bearer_token(), seat_in_path(seat)))


@blueprint.operation(
    "PUT",
    "/<game_id>/seats/<seat>",
    body=SeatChangeRequest,
    example={"kind": "cpu", "level": "casual"},
    answer=SeatChangeAnswer,
    answer_example=lambda: examples.after_seat_change() | {"invites": {}},
    errors=(*_ERRORS, "game_started"),
    token="optional",
    key="sometimes",
)
def change_seat(game_id: str, seat: str, body: Json) -> Json:
    """Give a seat up, or change a CPU's level.

    It is for the seat itself and the game's app; and for the host, on CPU seats, away seats and before the deal.
    In an app's game, only the app chooses a level, or removes another person after the deal.
    The seat's token is revoked in this game and its later rematches, so whoever gives up their own seat is answered
    as a spectator. A waiting table with nobody left is abandoned.
    """
    outcome, codes = seating.change_seat(
        services(), game_id, bearer_token(), calling_app(), seat_in_path(seat), body["kind"], body["level"]
    )
    return outcome_json(outcome) | {"invites": codes_json(codes)}

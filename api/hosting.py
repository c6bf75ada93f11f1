"""What the routes of hosted games share."""

from contextlib import suppress

from flask import Response, request
from marshmallow import ValidationError

from api.framework.context import caller, calling_app, gate, services, settings
from api.framework.routing import json_response
from engine.cards import SEATS
from engine.errors import MalformedInput
from engine.hosted.game import Game
from engine.notation import parse_seat
from schemas.base import Json
from schemas.views import events_json, view_json
from services.errors import NotFound, RateLimited
from services.hosting import feed
from services.hosting.moves import Outcome
from services.hosting.repeats import RepeatKey
from services.hosting.tokens import holds_seat
from store.errors import AtCapacity

GAME_ERRORS = ("not_found", "storage_unavailable")
SEAT_ERRORS = (*GAME_ERRORS, "unauthorized", "overloaded")
LOCATION = {"Location": "The path of the new game."}
REPEATABLE = {
    "Idempotency-Key": "A random value, such as a UUID. For a day, repeating the request gives the same game."
}

_LONGEST_REPEAT_KEY = 255


def shown(game: Game, viewer: int | None) -> Json:
    return view_json(game, viewer, settings().abandon_seconds)


def outcome_json(outcome: Outcome) -> Json:
    return {"view": shown(outcome.game, outcome.seat), "events": events_json(outcome.records, outcome.seat)}


def codes_json(codes: dict[int, str]) -> Json:
    return {SEATS[seat]: code for seat, code in codes.items()}


def created_response(body: Json) -> Response:
    return json_response(body, 201, {"Location": f"/v1/games/{body['id']}"})


def seat_in_path(text: str) -> int:
    try:
        return parse_seat(text)
    except MalformedInput as error:
        raise NotFound(str(error)) from None


def repeat_key() -> RepeatKey | None:
    """The Idempotency-Key, scoped to the path and the caller: an app, or else an address and its service key."""
    key = request.headers.get("Idempotency-Key", "").strip()
    if len(key) > _LONGEST_REPEAT_KEY:
        raise ValidationError({"Idempotency-Key": [f"Must be at most {_LONGEST_REPEAT_KEY} characters."]})
    if not key:
        return None
    service_key = "" if calling_app() else request.headers.get("X-API-Key", "").strip()
    return RepeatKey(f"{request.path} {caller()} {service_key}", key)


def after_cpu_moves(outcome: Outcome, seconds: float, token: str | None) -> Outcome:
    """Holds the request, as a stream, until no CPU is to move. The change is made already, so this never fails."""
    game, seat, records = outcome
    if not seconds or not game.cpu_to_move or (records and records[-1].seq != game.version):
        return outcome
    with suppress(RateLimited, AtCapacity):
        release = gate().hold_stream(request.environ)
        try:
            game, later = feed.await_cpus(services(), game, seconds)
        finally:
            release()
        if token is None or holds_seat(game, token):
            return Outcome(game, seat, [*records, *later])
    return outcome

"""Every error code, and the problem document that carries one."""

from typing import NamedTuple

from schemas.base import Answer, Describer, Json, Value
from schemas.fields import Choice, Object, Text, Whole
from schemas.games import ViewAnswer

MEDIA_TYPE = "application/problem+json"


class Code(NamedTuple):
    status: int
    meaning: str


CODES = {
    "malformed_json": Code(400, "The body is not JSON that can be read."),
    "unauthorized": Code(401, "A token or a key is missing or wrong."),
    "forbidden": Code(403, "The caller may not do this, or not at this table."),
    "hints_disabled": Code(403, "The table was made without hints."),
    "sealed": Code(403, "The game is part of a contest that is still open, and needs a token or its app's key."),
    "not_found": Code(404, "Nothing has this path or id."),
    "method_not_allowed": Code(405, "The path does not take this method."),
    "stale_version": Code(409, "The game has moved on; `view` is where it stands now."),
    "not_your_turn": Code(409, "It is another seat's turn."),
    "game_over": Code(409, "The game has ended."),
    "game_not_started": Code(409, "The table is waiting for players."),
    "game_started": Code(409, "The cards have been dealt."),
    "game_not_finished": Code(409, "The game or the hand is still being played."),
    "seat_taken": Code(409, "The seat is no longer open."),
    "already_entered": Code(409, "The player has an entry in this contest; `game_id` names it."),
    "cannot_undo": Code(409, "There is no move that this seat may take back."),
    "not_overdue": Code(409, "The table has not waited long enough for that seat; `view` says until when."),
    "too_large": Code(413, "The body, the URL or the headers are past their size limit."),
    "unsupported_media_type": Code(415, "The body was not sent as application/json."),
    "invalid_request": Code(422, "A field is missing, unknown or wrong, or the action does not fit the phase."),
    "invalid_position": Code(422, "No legal game could reach the position."),
    "illegal_bid": Code(422, "The rules do not allow this bid here."),
    "card_not_held": Code(422, "The seat does not hold the card."),
    "must_follow_suit": Code(422, "The seat holds a card of the suit led."),
    "spades_not_broken": Code(422, "A spade may not be led yet."),
    "invalid_replay": Code(422, "A move or a score in the replay is wrong."),
    "idempotency_key_reused": Code(422, "The Idempotency-Key came earlier with another body."),
    "rate_limited": Code(429, "Too many requests came from this address or app."),
    "internal_error": Code(500, "The service failed."),
    "overloaded": Code(503, "Too much work is waiting, or storage is at its ceiling."),
    "storage_unavailable": Code(503, "Redis, the archive or the workers are not available."),
}


class _FieldErrors(Value[Json]):
    def describe(self, spec: Describer) -> Json:
        return {"type": "object", "additionalProperties": {"type": "array", "items": {"type": "string"}}}


class ProblemAnswer(Answer):
    """An RFC 9457 problem document."""

    type = Text(doc="Always `about:blank`: `code` tells the kinds apart.")
    title = Text(doc="The name of the status.")
    status = Whole(400, 599)
    code = Choice(CODES, name="ErrorCode", doc="Stable, for programs.")
    detail = Text(doc="What to change, for people. The wording may change.")
    request_id = Text(doc="As in the X-Request-Id header and the service's log.")
    errors = _FieldErrors(optional=True, doc="Messages by dotted path, such as `position.hands.S.2`.")
    game_id = Text(optional=True, doc="With `already_entered`: the player's entry.")
    view = Object(ViewAnswer, optional=True, doc="With `stale_version` and `not_overdue`: the caller's current view.")

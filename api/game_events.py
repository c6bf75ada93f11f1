"""Following a hosted game: by long polling, or as Server-Sent Events."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing

import orjson
from flask import Response, request
from marshmallow import ValidationError

from api import game_examples as examples
from api.framework.context import bearer_token, gate, services
from api.framework.routing import Routes
from api.hosting import SEAT_ERRORS
from api.sealing import game_to_show
from engine.hosted.records import Record
from schemas.base import Json
from schemas.game_events import GAME_EVENT, EventPageAnswer, EventsQuery, StreamQuery
from schemas.views import events_json
from services.hosting import feed
from services.hosting.tokens import viewer_of
from services.runtime.fairness import in_slices

blueprint = Routes("events", "What has happened in a hosted game, and what happens next.", "/v1/games")

_OPENING = b"retry: 1000\n\n"
_HEARTBEAT = b": heartbeat\n\n"
_STREAM_HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}  # nginx would hold events back
_LONGEST_SEQ = 15


def _charge_for(events: int) -> None:
    """A long read counts as one more request for each `EVENTS_A_SLICE` events."""
    gate().charge(request.environ, "default", max(events, 0) // feed.EVENTS_A_SLICE)


def _messages(records: list[Record], viewer: int | None) -> bytes:
    events = events_json(records, viewer)
    return b"".join(b"id: %d\ndata: %b\n\n" % (event["seq"], orjson.dumps(event)) for event in events)


@blueprint.operation(
    "GET",
    "/<game_id>/events",
    query=EventsQuery,
    answer=EventPageAnswer,
    answer_example=lambda: {
        "events": events_json(examples.played(2).records, examples.SEAT),
        "next_after": 3,
        "has_more": False,
    },
    errors=(*SEAT_ERRORS, "sealed"),
    token="optional",
    key="sometimes",
)
def get_events(game_id: str, query: Json) -> Json:
    """Fetch a game's events, waiting for the next if asked to."""
    game, token = game_to_show(game_id), bearer_token()
    viewer = viewer_of(game, token)
    if query["after"] > game.version:
        return {"events": [], "next_after": game.version, "has_more": False}
    _charge_for(min(query["limit"], game.version - query["after"]))
    with ExitStack() as held:
        if query["wait"]:
            held.callback(gate().hold_stream(request.environ))
        records, has_more = feed.poll(services(), game, query["after"], query["limit"], query["wait"], token)
    events = [event for part in in_slices(records, feed.EVENTS_A_SLICE) for event in events_json(part, viewer)]
    return {"events": events, "next_after": query["after"] + len(records), "has_more": has_more}


@blueprint.operation(
    "GET",
    "/<game_id>/stream",
    query=StreamQuery,
    headers={"Last-Event-ID": "The last `seq` that the client has. EventSource sends it when it reconnects."},
    other_media={"text/event-stream": _messages(examples.played(2).records[1:], examples.SEAT).decode()},
    components=[GAME_EVENT],
    no_content="No event can follow, and the client has them all.",
    errors=(*SEAT_ERRORS, "sealed"),
    token="optional",
    key="sometimes",
)
def stream_events(game_id: str, query: Json) -> Response:
    """Follow a game as Server-Sent Events.

    Each message's `data` is one GameEvent, and its `id` is that event's `seq`. A comment is sent after 15 quiet
    seconds. The stream ends when no event can follow: after `rematch`, once the game is abandoned, or after
    `game_over` if no rematch is possible. Reconnecting after that gives 204, which stops an EventSource.
    It also ends if the game is deleted or the token is revoked.
    """
    wired, after = services(), _resume_point(query)
    game, token = game_to_show(game_id, query.get("token")), bearer_token() or query.get("token")
    viewer = viewer_of(game, token)
    if feed.is_complete(game) and after >= game.version:
        return Response(status=204)
    _charge_for(game.version - after)
    with ExitStack() as held:
        held.callback(gate().hold_stream(request.environ))
        watch = held.enter_context(closing(wired.watcher.watch(game.id)))
        body = _stream(feed.follow(wired, game, min(after, game.version), watch, token), viewer)
        response = Response(body, headers=_STREAM_HEADERS, content_type="text/event-stream")
        response.call_on_close(held.pop_all().close)
    return response


def _resume_point(query: Json) -> int:
    header = request.headers.get("Last-Event-ID", "").strip()
    if header and not (header.isascii() and header.isdigit() and len(header) <= _LONGEST_SEQ):
        raise ValidationError({"Last-Event-ID": ["Must be the `seq` of an event."]})
    return int(header or query["after"])


def _stream(batches: Iterable[list[Record]], viewer: int | None) -> Iterator[bytes]:
    yield _OPENING
    for records in batches:
        yield _messages(records, viewer) or _HEARTBEAT

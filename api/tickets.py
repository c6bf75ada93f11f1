"""Quick play: a ticket asks for a table of strangers."""

from contextlib import ExitStack

from flask import Response, request

from api import game_examples as examples
from api.examples import PATH_EXAMPLES
from api.framework.context import bearer_token, calling_app, gate, services
from api.framework.routing import Routes, json_response
from api.hosting import repeat_key
from schemas.base import Json
from schemas.tickets import NewTicketAnswer, NewTicketRequest, TicketAnswer, TicketQuery, ticket_json
from services.ranking import tickets
from store.redis.tickets import TicketState

blueprint = Routes("tickets", "Quick play: ask for a table, and be seated with strangers or CPUs.", "/v1/tickets")

_ERRORS = ("forbidden", "not_found", "overloaded", "storage_unavailable")
_EXAMPLE_ID = str(PATH_EXAMPLES["ticket_id"])


def _shown(ticket: TicketState) -> Json:
    return ticket_json(ticket.id, ticket.status, ticket.game_id, ticket.seat)


@blueprint.operation(
    "POST",
    "",
    body=NewTicketRequest,
    example={"name": "Ada", "bots_after": None},
    headers={"Idempotency-Key": "A random value, such as a UUID. For a day, a repeat gives the same ticket."},
    status=201,
    answer=NewTicketAnswer,
    answer_example=ticket_json(_EXAMPLE_ID, "waiting", None, None) | {"token": examples.CODE},
    answer_headers={"Location": "The path of the new ticket."},
    errors=(*_ERRORS, "idempotency_key_reused"),
    key=True,
    rate="create",
)
def create_ticket(body: Json) -> Response:
    """Ask for a table.

    The ticket may be `matched` at once. Its table has no hints and no undo, and nobody's first clock runs out
    in its first 30 seconds. A new ticket for a `player` cancels the one that they have waiting.
    """
    ticket, token = tickets.create_ticket(services(), body, calling_app(), repeat_key())
    return json_response(_shown(ticket) | {"token": token}, 201, {"Location": f"/v1/tickets/{ticket.id}"})


@blueprint.operation(
    "GET",
    "/<ticket_id>",
    query=TicketQuery,
    answer=TicketAnswer,
    answer_example=ticket_json(_EXAMPLE_ID, "matched", examples.GAME_ID, examples.SEAT),
    errors=_ERRORS,
    token="optional",
    key="sometimes",
)
def get_ticket(ticket_id: str, query: Json) -> Json:
    """See whether a ticket has a seat, waiting for one if asked to.

    It needs the ticket's token or its app's key. A ticket expires when nobody has asked about it for 30 seconds,
    or for 10 minutes if it is an app's.
    """
    with ExitStack() as held:
        if query["wait"]:
            held.callback(gate().hold_stream(request.environ))
        return _shown(tickets.await_ticket(services(), ticket_id, bearer_token(), calling_app(), query["wait"]))


@blueprint.operation(
    "DELETE",
    "/<ticket_id>",
    status=204,
    no_content="The ticket will not be matched.",
    errors=(*_ERRORS, "game_started"),
    token="optional",
    key="sometimes",
)
def cancel_ticket(ticket_id: str) -> Response:
    """Cancel a ticket.

    It needs the ticket's token or its app's key. A ticket that has been matched keeps its seat.
    """
    tickets.cancel_ticket(services(), ticket_id, bearer_token(), calling_app())
    return Response(status=204)

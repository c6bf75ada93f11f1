"""Quick play: asking for a table, waiting for it, and giving up."""

import time
from contextlib import closing, suppress
from math import inf

from engine.hosted.clock import now
from engine.ranking.pairing import Ticket
from schemas.base import Json
from schemas.games import GAME_ID
from services.errors import Forbidden, GameStarted, NotFound, Overloaded, RateLimited, Unauthorized
from services.hosting.repeats import RepeatKey, codes_for, digest
from services.hosting.tokens import hash_code
from services.ranking import pools, ratings
from services.ranking.matching import finish_table, pair_line
from services.runtime.callers import caller
from services.runtime.ceiling import require_space
from services.runtime.wiring import Services
from store.errors import AtCapacity, StorageUnavailable
from store.redis.tickets import Request, Terms, TicketState

# How long a ticket lasts after it was last asked about.
LIFE_SECONDS = 30
APP_LIFE_SECONDS = 600
# How many tickets may wait at once. The callers that are not apps share one app's allowance.
MOST_PER_APP = 10_000
MOST_PER_ADDRESS = 200

_NO_APP = "no app"
_RETRY_AFTER_SECONDS = 5
_BYTES_OF_A_TICKET = 2500  # an estimate that includes its game, which a worker may create on nobody's allowance
# None of these fails a request about a ticket. The ticket goes on waiting, and a worker tries again.
_NO_GAME_YET = (Overloaded, AtCapacity, StorageUnavailable)


def create_ticket(services: Services, options: Json, app: str | None, key: RepeatKey | None) -> tuple[TicketState, str]:
    """The ticket and its token. `options` is a loaded `schemas.tickets.NewTicketRequest`."""
    if app is None and any(options[name] for name in ("player", "pool", "partner")):
        raise Forbidden("Only an app may give `player`, `pool` or `partner`, with its key in the X-API-Key header.")
    codes = codes_for(services, key, options)
    ticket_id, token = codes.code("ticket"), codes.code("token")
    if key and services.tickets.load(ticket_id):
        services.tickets.await_replicas()
    else:
        _add(services, _request(services, ticket_id, token, options, app))
    return _look(services, ticket_id, app, 0)[0], token


def _request(services: Services, ticket_id: str, token: str, options: Json, app: str | None) -> Request:
    pool, player, created = options["pool"], options["player"], now()
    rating = 0.0
    if app and pool:
        pools.require_pool(services, app, pool)
        rating = ratings.rating_for_pairing(services, app, pool, player)
    bots_at = inf if options["bots_after"] is None else created + 1000 * options["bots_after"]
    ticket = Ticket(ticket_id, created, bots_at, options["level"], rating, player, options["partner"])
    terms = Terms(app, pool, options["rules"].by_name(), options["turn_seconds"])
    return Request(ticket, terms, hash_code(token), options["name"])


def _add(services: Services, request: Request) -> None:
    require_space(services)
    app = request.terms.app
    quotas = {digest(caller.get()): MOST_PER_ADDRESS} if app is None and services.settings.rate_limit else {}
    quotas[f"app:{app}" if app else _NO_APP] = MOST_PER_APP
    full = services.tickets.add(request, digest(request.terms), _expiry(app, 0), quotas)
    if full == _NO_APP:
        raise Overloaded(f"The service has its limit of {quotas[full]} waiting tickets.", _RETRY_AFTER_SECONDS)
    if full:
        who = "An app" if app else "One address"
        raise RateLimited(f"{who} may have {quotas[full]} tickets waiting at once.", _RETRY_AFTER_SECONDS)
    services.daily_storage.add(_BYTES_OF_A_TICKET)


def _expiry(app: str | None, wait: float) -> int:
    return now() + round(1000 * (wait + (APP_LIFE_SECONDS if app else LIFE_SECONDS)))


def await_ticket(services: Services, ticket_id: str, token: str | None, app: str | None, wait: float) -> TicketState:
    """Answers as soon as the ticket is no longer waiting, or after `wait` seconds."""
    ticket, give_up = _own_ticket(services, ticket_id, token, app), time.monotonic() + wait
    if ticket.status not in ("waiting", "promised"):
        return ticket
    if not wait:
        return _look(services, ticket_id, ticket.app, 0)[0]
    with closing(services.watcher.watch(ticket_id)) as watch:
        while True:
            left = max(give_up - time.monotonic(), 0)
            with services.watcher.turn_to_read():
                ticket, line_due = _look(services, ticket_id, ticket.app, left)
            if ticket.status != "waiting" or not left or services.watcher.closed:
                return ticket
            watch.wait(min(left, max(line_due - now(), 10) / 1000))


def _look(services: Services, ticket_id: str, app: str | None, wait: float) -> tuple[TicketState, float]:
    """The ticket, once any work that is due for it has been done, and when its line is next to be paired."""
    ticket, line_due = services.tickets.ask(ticket_id, _expiry(app, wait))
    if ticket and ticket.line and line_due <= now():
        with suppress(*_NO_GAME_YET):
            pair_line(services, ticket.line)
        ticket, line_due = services.tickets.ask(ticket_id, _expiry(app, wait))
    return _as_shown(services, _found(ticket)), line_due


def _as_shown(services: Services, ticket: TicketState) -> TicketState:
    """A ticket that has been promised a seat is shown as waiting until its game exists."""
    if ticket.status != "promised" or ticket.game_id is None:
        return ticket
    try:
        finish_table(services, ticket.game_id)
    except _NO_GAME_YET:
        return ticket._replace(status="waiting", game_id=None, seat=None)
    return ticket._replace(status="matched")


def _found(ticket: TicketState | None) -> TicketState:
    if ticket is None:
        raise NotFound("No ticket has that id. A ticket is forgotten a day after it stops waiting.")
    return ticket


def cancel_ticket(services: Services, ticket_id: str, token: str | None, app: str | None) -> None:
    _own_ticket(services, ticket_id, token, app)
    if _found(services.tickets.cancel(ticket_id)).game_id:
        raise GameStarted("This ticket has been matched. Ask for the ticket to find its game and seat.")


def _own_ticket(services: Services, ticket_id: str, token: str | None, app: str | None) -> TicketState:
    ticket = _found(services.tickets.load(ticket_id) if GAME_ID.match(ticket_id) else None)
    if token is None and app is not None:
        if ticket.app != app:
            raise Forbidden("Only the app that created this ticket may do that.")
    elif token is None or hash_code(token) != ticket.token:
        raise Unauthorized("Send the ticket's token in the header `Authorization: Bearer TOKEN`.")
    return ticket

"""Turns waiting tickets into games. Whichever process finds that this is due does it, and any can finish it."""

import logging
import secrets
from collections.abc import Callable
from contextlib import suppress

from engine.cards import SEATS
from engine.hosted.app_data import AppData, Seating
from engine.hosted.clock import now
from engine.hosted.game import Access, Game, new_game
from engine.hosted.records import Occupant, Setup
from engine.ranking.pairing import Table, pair
from engine.ranking.ratings import CPU_RATINGS
from engine.rules import Rules
from services.apps.announcing import ticket_announcement
from services.errors import Overloaded
from services.hosting.tables import open_table
from services.hosting.tokens import new_code
from services.runtime.callers import caller
from services.runtime.ceiling import require_space
from services.runtime.wiring import Services
from store.errors import AtCapacity, StorageUnavailable
from store.redis.queues import TURNS
from store.redis.tickets import Plan, Request

_logger = logging.getLogger(__name__)

ARRIVAL_SECONDS = 30

_ATTEMPTS = 3


def sweep(services: Services) -> None:
    """Expires tickets, pairs the lines that are due, and finishes the tables of processes that were killed."""
    due = services.tickets.due()
    if due.tickets:
        services.tickets.expire(due.tickets)
    for game_id in due.tables:
        _without_stopping_the_sweep(finish_table, services, game_id)
    for line in due.lines:
        _without_stopping_the_sweep(pair_line, services, line)


def _without_stopping_the_sweep(step: Callable[[Services, str], None], services: Services, name: str) -> None:
    try:
        with suppress(Overloaded, AtCapacity):  # it stays due until there is room for its game
            step(services, name)
    except StorageUnavailable:
        raise
    except Exception:
        _logger.exception("Tickets could not be matched.")


def pair_line(services: Services, line: str) -> None:
    """Does nothing unless the line is due."""
    for _ in range(_ATTEMPTS):
        taken = services.tickets.take_line(line)
        if taken is None:
            return
        requests = {request.ticket.id: request for request in taken.requests}
        rated = any(request.terms.pool for request in taken.requests)
        tables, again_at = pair([each.ticket for each in taken.requests], now(), CPU_RATINGS if rated else None)
        # A table fails if another process has matched or cancelled one of its tickets. The rest are paired afresh.
        failed = [table for table in tables if not _seat(services, table, requests)]
        services.tickets.return_line(taken, now() if failed else again_at)
        if not failed:
            return


def _seat(services: Services, table: Table, requests: dict[str, Request]) -> bool:
    # Room is checked first, since a ticket that has been promised a seat can no longer be cancelled.
    require_space(services)
    services.queues.require_room(TURNS, caller=caller.get())
    people = {seat: requests[ticket.id] for seat, ticket in enumerate(table.seats) if ticket}
    plan = Plan(new_code(), now(), table.level, people)
    if not services.tickets.promise_seats(plan):
        return False
    _carry_out(services, plan)
    return True


def finish_table(services: Services, game_id: str) -> None:
    if plan := services.tickets.plan(game_id):
        _carry_out(services, plan)


def _carry_out(services: Services, plan: Plan) -> None:
    """Each step may be repeated: the game's id is fixed, and so is each webhook's."""
    game = _game(plan)
    open_table(services, game)
    if app := game.setup.app:
        for seat, request in plan.people.items():
            if announcement := ticket_announcement(services.apps, app, game.id, plan.at, request.ticket.id, seat):
                services.outbox.record(app, announcement)
    services.tickets.confirm_seats(plan)


def _game(plan: Plan) -> Game:
    terms = next(iter(plan.people.values())).terms
    people = [plan.people.get(seat) for seat in range(len(SEATS))]
    setup = Setup(
        now(),
        Rules(**terms.rules),
        tuple(Occupant("human", each.name) if each else Occupant("cpu", level=plan.level) for each in people),
        dealer=secrets.randbelow(len(SEATS)),
        level=plan.level,
        turn_seconds=terms.turn_seconds,
        hints=False,
        undo=False,
        rematch=terms.pool is None,
        app=terms.app,
        pool=terms.pool,
        arrival_seconds=ARRIVAL_SECONDS,
    )
    access = Access(new_code(), tuple(each.token if each else None for each in people))
    seatings = tuple(Seating(seat, 0, each.ticket.player) for seat, each in plan.people.items() if each.ticket.player)
    return new_game(plan.game_id, setup, access)._replace(app_data=AppData(seatings))


def withdraw_player(services: Services, app: str, player: str) -> None:
    """Leaves no trace of a player among the tickets. A seat that they were promised becomes a game like any other."""
    services.tickets.cancel_all_naming(app, player)
    for game_id in services.tickets.promised_tables():
        finish_table(services, game_id)

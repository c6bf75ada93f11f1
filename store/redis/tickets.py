"""Quick play tickets in Redis.

The tickets that may meet form a line. All the keys share one hash tag, so one script can change any of them, on Redis
Cluster too. A game lives under another tag, so a match takes three steps: promise the seats, create the game, and
confirm. The promise stores a plan of the table, from which any process can take or repeat the last two steps.

| Key | Holds |
| --- | --- |
| `tickets` | each ticket, as JSON, by id |
| `due` | when to expire or delete `ticket:ID`, to pair `line:LINE`, and to finish `table:GAME_ID` |
| `lines` | `LINE:ID` for each ticket that can be paired, sorted as text |
| `players` | the waiting ticket of each of the apps' players |
| `partners` | the partner's id, a line break and `ID`, for each waiting ticket that names a partner, sorted as text |
| `counts` | how many waiting tickets count toward each quota |
| `tables` | the plan of each promised table, by its game's id |
"""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

import orjson

from engine.hosted.clock import now
from engine.ranking.pairing import Ticket
from store.redis.connections import Database
from store.redis.keys import game_channel
from store.redis.scripts import script

_NAMES = ("tickets", "due", "tables", "lines", "players", "partners", "counts")
_KEYS = [f"spades:{{tickets}}:{name}" for name in _NAMES]
_TICKETS, _DUE, _TABLES = _KEYS[:3]
_TAKE_OVER_MS = 1000  # after this long, the process that took a line or promised a table is presumed dead
_DUE_AT_ONCE = 500


class Terms(NamedTuple):
    """What tickets must agree on to meet."""

    app: str | None
    pool: str | None
    rules: dict[str, Any]
    turn_seconds: int | None


class Request(NamedTuple):
    """All that a waiting ticket asks for."""

    ticket: Ticket
    terms: Terms
    token: str  # its hash
    name: str | None


class TicketState(NamedTuple):
    id: str
    status: str  # as the API has it, or `promised` while its game is being created
    token: str  # its hash
    app: str | None = None
    line: str | None = None  # only while it waits
    game_id: str | None = None
    seat: int | None = None


class Plan(NamedTuple):
    """A table whose seats have been promised."""

    game_id: str
    at: int
    level: str
    people: dict[int, Request]  # by seat


class TakenLine(NamedTuple):
    name: str
    requests: list[Request]
    lease: float  # no two takers have the same


class Due(NamedTuple):
    tickets: list[str]
    lines: list[str]
    tables: list[str]


class TicketStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, request: Request, line: str, expires: int, quotas: Mapping[str, int]) -> str | None:
        """Returns the name of a quota that is full, and then stores nothing. Adding a ticket again changes nothing."""
        ticket, app = request.ticket, request.terms.app
        stored = {
            "id": ticket.id,
            "status": "waiting",
            "token": request.token,
            "app": app,
            "line": line,
            "player": ticket.player and _player_field(app, ticket.player),
            "partner": ticket.partner and _player_field(app, ticket.partner),
            "quotas": list(quotas),
            "channel": game_channel(ticket.id),  # so that the watcher of games can wake its long polls
            "request": orjson.dumps(request, default=list).decode(),
        }
        text = orjson.dumps({name: value for name, value in stored.items() if value is not None})
        full = self._commit("add", text, expires, *quotas.values())
        return list(quotas)[full - 1] if full else None

    def load(self, ticket_id: str) -> TicketState | None:
        return _state(self._get(_TICKETS, ticket_id))

    def await_replicas(self) -> None:
        self._database.await_replicas(_TICKETS)

    def ask(self, ticket_id: str, alive_until: int) -> tuple[TicketState | None, float]:
        """Keeps a waiting ticket alive. Also gives when its line is next to be paired."""
        stored, line_due = self._run("ask", ticket_id, alive_until)
        return _state(stored), float(line_due or inf)

    def cancel(self, ticket_id: str) -> TicketState | None:
        return _state(self._commit("cancel", ticket_id))

    def cancel_all_naming(self, app: str, player: str) -> None:
        """Cancels the player's waiting ticket, and any that name them as `partner`."""
        self._commit("cancel_all_naming", _player_field(app, player))

    def expire(self, ticket_ids: Sequence[str]) -> None:
        self._run("expire", *ticket_ids)

    def due(self) -> Due:
        """One command, which is all that tickets cost an idle service."""
        with self._database.client() as redis:
            entries = redis.zrangebyscore(_DUE, "-inf", now(), 0, _DUE_AT_ONCE)
        by_kind = defaultdict(list)
        for kind, _, name in (entry.decode().partition(":") for entry in entries):
            by_kind[kind].append(name)
        return Due(by_kind["ticket"], by_kind["line"], by_kind["table"])

    def take_line(self, line: str) -> TakenLine | None:
        """None unless the line is due. It falls due again shortly, unless it is returned first."""
        lease = now() + _TAKE_OVER_MS + random.random()
        found = self._run("take_line", line, lease)
        return None if found is None else TakenLine(line, [_request(orjson.loads(each)) for each in found], lease)

    def return_line(self, line: TakenLine, due: int | None) -> None:
        self._run("return_line", line.name, line.lease, "" if due is None else due)

    def promise_seats(self, plan: Plan) -> bool:
        """False, with nothing promised, if any of the tickets is no longer waiting."""
        text = orjson.dumps([plan.at, plan.level, list(plan.people.items())], default=list)
        seats = (part for seat, request in plan.people.items() for part in (request.ticket.id, seat))
        return bool(self._commit("promise_seats", plan.game_id, text, now() + _TAKE_OVER_MS, *seats))

    def plan(self, game_id: str) -> Plan | None:
        """None once its seats have been confirmed."""
        stored = self._get(_TABLES, game_id)
        if stored is None:
            return None
        at, level, people = orjson.loads(stored)
        return Plan(game_id, at, level, {seat: _request(request) for seat, request in people})

    def promised_tables(self) -> list[str]:
        with self._database.client() as redis:
            return [game_id.decode() for game_id in redis.hgetall(_TABLES)]

    def confirm_seats(self, plan: Plan) -> None:
        self._commit("confirm_seats", plan.game_id, *(request.ticket.id for request in plan.people.values()))

    def _get(self, key: str, field: str) -> bytes | None:
        with self._database.client() as redis:
            found: bytes | None = redis.hget(key, field)
        return found

    def _run(self, name: str, *args: str | bytes | float) -> Any:
        return self._database.run(script(f"tickets/{name}"), _KEYS, [now(), *args])

    def _commit(self, name: str, *args: str | bytes | float) -> Any:
        return self._database.commit(script(f"tickets/{name}"), _KEYS, [now(), *args])


def _player_field(app: str | None, player: str) -> str:
    return f"{app} {player}"


def _state(stored: bytes | None) -> TicketState | None:
    if stored is None:
        return None
    return TicketState(**{name: value for name, value in orjson.loads(stored).items() if name in TicketState._fields})


def _request(stored: list[Any]) -> Request:
    fields, terms, token, name = stored
    ticket = Ticket(*fields)
    # JSON has no infinity, so it was written as null.
    return Request(ticket._replace(bots_at=ticket.bots_at or inf), Terms(*terms), token, name)

"""Quick play tickets: requests, answers and the webhook."""

from typing import Any

from marshmallow import ValidationError, post_load

from engine.cards import SEATS
from engine.hosted.game import Game
from engine.hosted.results import player_at_first_deal
from engine.rules import DEFAULT_RULES
from schemas.app_fields import PlayerId
from schemas.base import Answer, Json, Strict
from schemas.fields import Choice, Number, Object, Text, Timestamp, Whole
from schemas.games import MAX_TURN_SECONDS, MAX_WAIT_SECONDS
from schemas.pools import RATED_TURN_SECONDS, PoolName
from schemas.rules import HouseRules
from schemas.words import Level, Name, Seat

TICKET_MATCHED = "ticket.matched"
MAX_BOTS_AFTER_SECONDS = 3600

_STATUSES = ("waiting", "matched", "cancelled", "expired")


class NewTicketRequest(Strict):
    """Tickets meet when their app, pool, rules and clock are the same."""

    rules = HouseRules()
    name = Name(load_default=None)
    level = Level(load_default="regular", doc="Of any CPUs, if this is the oldest ticket at the table.")
    turn_seconds = Whole(
        1,
        MAX_TURN_SECONDS,
        load_default=RATED_TURN_SECONDS,
        allow_none=True,
        doc="After this long a CPU makes a person's move. Null is no clock, except in a pool.",
    )
    bots_after = Number(
        0,
        MAX_BOTS_AFTER_SECONDS,
        load_default=15.0,
        allow_none=True,
        doc="Seconds to wait before CPUs may fill the table. Null waits for people.",
    )
    player = PlayerId(load_default=None)
    pool = PoolName(load_default=None)
    partner = PlayerId(
        load_default=None, doc="The `player` to sit with. The ticket waits until theirs names this player. Apps only."
    )

    @post_load
    def _fill_in(self, data: Json, **_options: Any) -> Json:
        data = {"rules": DEFAULT_RULES} | data
        for name in ("pool", "partner"):
            if data[name] and not data["player"]:
                raise ValidationError({"player": [f"Required with `{name}`."]})
        if data["partner"] and data["partner"] == data["player"]:
            raise ValidationError({"partner": ["Must be another player."]})
        if data["partner"] and not data["rules"].partners:
            raise ValidationError({"partner": ["Nobody has a partner under rules with `partners: false`."]})
        return data | {"turn_seconds": data["turn_seconds"] or RATED_TURN_SECONDS} if data["pool"] else data


class TicketQuery(Strict):
    wait = Number(
        0, MAX_WAIT_SECONDS, load_default=0, doc="Holds the answer for up to this many seconds while it is `waiting`."
    )


class TicketAnswer(Answer):
    id = Text()
    status = Choice(_STATUSES, name="TicketStatus")
    game_id = Text(allow_none=True, doc="Null unless it is `matched`.")
    seat = Seat(allow_none=True, doc="Null unless it is `matched`.")


class NewTicketAnswer(TicketAnswer):
    token = Text(doc="Asks about the ticket, and then plays its seat. It is shown only this once.")


class _MatchedTicketAnswer(TicketAnswer):
    player = Text(allow_none=True)
    pool = Text(allow_none=True)


class TicketWebhookAnswer(Answer):
    """What the service posts to an app's `webhook_url` when one of its tickets has a seat."""

    type = Choice((TICKET_MATCHED,))
    timestamp = Timestamp(doc="Of the match.")
    data = Object(_MatchedTicketAnswer)


def ticket_json(ticket_id: str, status: str, game_id: str | None, seat: int | None) -> Json:
    return {"id": ticket_id, "status": status, "game_id": game_id, "seat": None if seat is None else SEATS[seat]}


def matched_ticket_json(game: Game, ticket_id: str, seat: int) -> Json:
    whose = {"player": player_at_first_deal(game, seat), "pool": game.setup.pool}
    return ticket_json(ticket_id, "matched", game.id, seat) | whose

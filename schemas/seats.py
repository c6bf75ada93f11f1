"""Requests about the seats of a hosted game, and the shapes of their answers."""

from typing import Any

from marshmallow import ValidationError, validates_schema

from schemas.base import Answer, Json, Strict
from schemas.fields import Choice, Object, Text
from schemas.game_events import OutcomeAnswer
from schemas.games import LONGEST_CODE, ListedGameAnswer
from schemas.words import BySeat, Level, Seat, Seats

INVITE_STATES = ("open", "used", "full", "withdrawn", "over")


class SeatChangeRequest(Strict):
    kind = Choice(("open", "cpu"), required=True, doc="`open` is for a table that is waiting.")
    level = Level(
        load_default=None,
        doc="Of the CPU. By default it keeps its own, or has the table's. In an app's game, only the app chooses.",
    )

    @validates_schema
    def _check_level(self, data: Json, **_options: Any) -> None:
        if data["kind"] == "open" and data["level"]:
            raise ValidationError({"level": ["Only a `cpu` has a level."]})


class SeatChangeAnswer(OutcomeAnswer):
    invites = BySeat(Text(), doc="A code for the seat, if the host or the app opened it and it had no unused invite.")


class InvitesRequest(Strict):
    seats = Seats(doc="Only these open seats, whose invites alone are replaced. Every open seat if left out.")


class InviteCheckRequest(Strict):
    invite = Text(LONGEST_CODE, load_default=None, doc="Leave it out to ask what a stranger finds at a public table.")


class InviteCheckAnswer(Answer):
    state = Choice(
        INVITE_STATES,
        name="InviteState",
        doc="`full`: others have the seats. `withdrawn`: replaced, or never one of this game's. "
        "`over`: the game is finished or abandoned.",
    )
    seat = Seat(allow_none=True, doc="The seat that joining would give if the state is `open`; else the invite's own.")
    game = Object(ListedGameAnswer)

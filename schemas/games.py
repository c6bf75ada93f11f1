"""Requests to hosted games, and the shapes of their answers."""

import re
from typing import Any, get_args

from marshmallow import ValidationError, validates

from engine.hosted.records import Status
from schemas.actions import Move
from schemas.app_fields import PlayerId
from schemas.base import Answer, Strict
from schemas.cuts import DealCommitment
from schemas.fields import Choice, Flag, Items, Number, Object, Text, Timestamp, Whole
from schemas.rules import HouseRules
from schemas.scores import HandResultAnswer
from schemas.sides import (
    Side,
    SideNumbers,
)
from schemas.states import TableAnswer, TrickAnswer
from schemas.words import BidNumber, BySeat, Level, Name, Seat, Seats

GAME_ID = re.compile(r"[A-Za-z0-9_-]{1,64}\Z")
SEAT_KINDS = ("human", "open", "cpu")
MAX_TURN_SECONDS = 7 * 24 * 3600
MAX_ANIMATION_SECONDS = 5
MAX_WAIT_SECONDS = 30
LONGEST_CODE = 100


class GameStatus(Choice):
    def __init__(self, **options: Any) -> None:
        super().__init__(get_args(Status), name="GameStatus", **options)


class Version(Whole):
    """A `seq`, or 0 for before the first event."""

    def __init__(self, **options: Any) -> None:
        super().__init__(0, 2**53 - 1, **options)


class Wait(Number):
    def __init__(self) -> None:
        doc = "Holds the answer for up to this many seconds, until no CPU is to move. It then includes their moves."
        super().__init__(0, MAX_WAIT_SECONDS, load_default=0, doc=doc)


class WaitQuery(Strict):
    wait = Wait()


class MoveRequest(Strict):
    action = Move(required=True)
    version = Version(required=True, doc="The version of the view that the move was chosen from.")
    wait = Wait()


class UndoRequest(Strict):
    version = Version(required=True, doc="The version of the view that the player was looking at.")


class ResignRequest(Strict):
    side = Side(doc="The side to forfeit, for the game's app. With a token, it can only be the caller's own.")


class JoinRequest(Strict):
    invite = Text(LONGEST_CODE, load_default=None, doc="Not needed for a public game.")
    name = Name(load_default=None)
    seat = Seat(load_default=None, doc="Which open seat of a public game; any by default.")
    player = PlayerId(load_default=None)


class GameListQuery(Strict):
    status = GameStatus(doc="Every status if left out.")
    limit = Whole(1, 100, load_default=20)
    cursor = Text(LONGEST_CODE, doc="The `next_cursor` of the page before.")
    variants = Flag(
        load_default=True, doc="False leaves out games with variant rules, for a client that cannot play them."
    )
    joinable = Flag(load_default=False, doc="Only tables where somebody is waiting and a stranger can take a seat.")

    @validates("cursor")
    def _check_cursor(self, cursor: str, **_options: Any) -> None:
        if not cursor.partition(".")[0].isdecimal():
            raise ValidationError("Must be the `next_cursor` of an earlier page.")


class PlayerAnswer(Answer):
    kind = Choice(SEAT_KINDS, name="SeatKind")
    name = Text(allow_none=True, doc="As the player typed it: show it as text, never as markup.")
    level = Level(allow_none=True, doc="Null unless the seat is a CPU's.")


class OccupantAnswer(PlayerAnswer):
    away = Flag(doc="The person has left or keeps running out of time, and a CPU stands in.")


class _FinishedHandAnswer(Answer):
    bids = BySeat(BidNumber(), doc="Of all four seats, unless the hand bid itself.")
    blind = Seats(optional=True, doc="Present where a Nil was blind.")
    tricks = BySeat(Whole(0, 13), complete=True)
    result = Object(HandResultAnswer)
    last_trick = Object(TrickAnswer)


class _GameSummary(Answer):
    id = Text()
    status = GameStatus()
    seats = BySeat(Object(OccupantAnswer), complete=True)
    scores = SideNumbers(doc="After the finished hands.")
    level = Level(doc="Of stand-ins and hints.")
    turn_seconds = Whole(1, allow_none=True)
    patience_seconds = Whole(1, allow_none=True)
    animation_seconds = Number(0, MAX_ANIMATION_SECONDS)
    hints = Flag()
    undo = Flag()
    rematch = Flag(doc="Whether one may be asked for once the game is finished.")
    host = Seat(allow_none=True, doc="Null at a table that was created without one.")
    reserved = Seats(doc="The open seats that are kept for invites.")
    public = Flag()
    seeded = Flag(doc="The deals come from a seed or a position, so they are no secret from whoever chose it.")
    deal_commitment = DealCommitment()
    created_at = Timestamp()


class ViewAnswer(_GameSummary, TableAnswer):
    """A hosted game as one seat, or a spectator, may see it."""

    version = Version(doc="The `seq` of the last event.")
    seat = Seat(allow_none=True, doc="The caller's seat; null for a spectator.")
    turn = Seat(allow_none=True, doc="Null before the game starts and once it is over.")
    legal_actions = Items(Move(), doc="Empty unless it is the caller's turn.")
    bags = SideNumbers(doc="After the finished hands.")
    history = Items(Object(_FinishedHandAnswer))
    deadline = Timestamp(allow_none=True, doc="When a CPU will move for the person whose turn it is.")
    server_time = Timestamp(doc="Compare `deadline` with this, and not with the client's clock.")
    rematch_id = Text(allow_none=True, doc="Null again if that rematch is deleted, or abandoned before its deal.")
    previous_id = Text(allow_none=True, doc="The game that this is a rematch of.")
    can_undo = Flag()
    awaited = Seats(doc="The people who have yet to accept this rematch.")
    resigning = Seats(doc="The people who have voted to resign, and are waiting for their partners.")
    waiting_for = Seats(doc="The person on turn; or before the deal, the host and the `awaited`.")
    waiting_since = Timestamp(allow_none=True, doc="When their time began, or begins once the animations are over.")
    overdue_at = Timestamp(allow_none=True, doc="From when a stand-in may be called for a seat in `waiting_for`.")
    abandons_at = Timestamp(allow_none=True, doc="When a waiting or paused game will be abandoned, if nothing changes.")


class InvitesAnswer(Answer):
    invites = BySeat(Text(), doc="A code for each open seat. It is shown only this once.")


class RematchAnswer(Answer):
    id = Text()
    view = Object(ViewAnswer)


class NewGameAnswer(RematchAnswer, InvitesAnswer):
    tokens = BySeat(Text(), doc="A token for each `human` seat. It is shown only this once.")


class JoinedAnswer(Answer):
    seat = Seat()
    token = Text()
    view = Object(ViewAnswer)


class ListedGameAnswer(_GameSummary):
    rules = HouseRules()
    hand_number = Whole(1)


class GameListAnswer(Answer):
    games = Items(Object(ListedGameAnswer))
    next_cursor = Text(allow_none=True, doc="Null on the last page. An earlier page can be short.")

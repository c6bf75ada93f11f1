"""A hosted game's events: the engine's, numbered and timed, and those of the table."""

from schemas import events
from schemas.base import Answer, Strict
from schemas.fields import Flag, Items, Number, Object, OneOf, Tag, Text, Timestamp, Whole
from schemas.games import MAX_WAIT_SECONDS, GameStatus, OccupantAnswer, Version, ViewAnswer
from schemas.words import Seat

MAX_EVENTS_A_PAGE = 1000


class EventsQuery(Strict):
    after = Version(load_default=0, doc="The last `seq` that the client has.")
    wait = Number(0, MAX_WAIT_SECONDS, load_default=0, doc="Seconds to wait if there are no events yet.")
    limit = Whole(1, MAX_EVENTS_A_PAGE, load_default=MAX_EVENTS_A_PAGE)


class StreamQuery(Strict):
    after = Version(load_default=0, doc="The last `seq` that the client has. `Last-Event-ID` overrides it.")
    token = Text(100, doc="The seat's token, for clients such as EventSource that cannot send headers.")


class _Logged(Answer):
    seq = Whole(1, doc="Counts from 1 with no gaps, and is the same for every viewer.")
    at = Timestamp()


class _LoggedMove(_Logged):
    stand_in = Flag(optional=True, doc="Present when a CPU moved for a person.")
    fallback = Text(optional=True, doc="Present when the seat's level failed: the simpler one that moved instead.")


class _HostedDealtEvent(_Logged, events.DealtEvent):
    pass


class _HostedBidEvent(_LoggedMove, events.BidEvent):
    pass


class _HostedLookedEvent(_LoggedMove, events.LookedEvent):
    pass


class _HostedPassedEvent(_LoggedMove, events.PassedEvent):
    pass


class _HostedPlayedEvent(_LoggedMove, events.PlayedEvent):
    pass


class _HostedTrickWonEvent(_Logged, events.TrickWonEvent):
    pass


class _HostedHandScoredEvent(_Logged, events.HandScoredEvent):
    pass


class _HostedGameOverEvent(_Logged, events.GameOverEvent):
    """The status is now `finished`. No `status_changed` follows."""


class _SeatChangedEvent(_Logged, OccupantAnswer):
    type = Tag("seat_changed")
    seat = Seat()


class _StatusChangedEvent(_Logged):
    type = Tag("status_changed")
    status = GameStatus()


class _UndoneEvent(_Logged):
    type = Tag("undone")
    seat = Seat()
    to_seq = Version(doc="The bids, cards and tricks after this `seq` no longer stand.")


class _ResignVoteEvent(_Logged):
    """A person wants to concede, and their partner has yet to agree."""

    type = Tag("resign_vote")
    seat = Seat()
    resigning = Flag(doc="False when the vote is withdrawn.")


class _RematchEvent(_Logged):
    type = Tag("rematch")
    rematch_id = Text()


class _RematchWithdrawnEvent(_Logged):
    """The rematch was deleted, or abandoned before its deal. Anyone with a seat may ask for another."""

    type = Tag("rematch_withdrawn")


GAME_EVENT = OneOf(
    "GameEvent",
    [
        _HostedDealtEvent,
        _HostedBidEvent,
        _HostedPlayedEvent,
        _HostedTrickWonEvent,
        _HostedHandScoredEvent,
        _HostedGameOverEvent,
        _SeatChangedEvent,
        _StatusChangedEvent,
        _UndoneEvent,
        _RematchEvent,
        _HostedLookedEvent,
        _HostedPassedEvent,
        _ResignVoteEvent,
        _RematchWithdrawnEvent,
    ],
)


class OutcomeAnswer(Answer):
    view = Object(ViewAnswer)
    events = Items(GAME_EVENT, doc="What the request caused. Without `wait`, CPU moves come as later events.")


class EventPageAnswer(Answer):
    events = Items(GAME_EVENT)
    next_after = Version(
        doc="The `after` for the next request. Below the one sent, if the game is not that far.",
    )
    has_more = Flag()

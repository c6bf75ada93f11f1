"""What a game's log holds: its setup, then one record for each event, so that a record's index is its `seq`."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.events import BidMade, Dealt, GameOver, Looked, Passed, Played, TrickWon
from engine.hosted.fair_deals import DealChain
from engine.rules import Rules
from engine.scoring import ScoreLines, Standing

Status = Literal["waiting", "active", "paused", "finished", "abandoned"]


class Occupant(NamedTuple):
    kind: str  # human, open or cpu
    name: str | None = None
    level: str | None = None
    away: bool = False

    @property
    def present(self) -> bool:
        return self.kind == "human" and not self.away


class Start(NamedTuple):
    """The position that a game was created from."""

    scores: tuple[int, ...]
    bags: tuple[int, ...]
    hand_number: int
    deal: tuple[int, ...]  # by seat, as dealt
    moves: tuple[int, ...]  # the move numbers of the actions that came with it


class Setup(NamedTuple):
    """What was chosen when the game was created."""

    created: int  # milliseconds since the epoch, as all times here are
    rules: Rules
    seats: tuple[Occupant, ...]
    dealer: int
    level: str = "regular"  # of stand-ins and hints
    seed: int | None = None
    turn_seconds: int | None = None
    hints: bool = True
    public: bool = False
    start: Start | None = None
    app: str | None = None  # the name of the app that created the game
    undo: bool = True
    host: int | None = None  # the first host. None for a table without the role
    patience_seconds: int | None = None
    animation_seconds: float = 0.0
    reserved: tuple[int, ...] = ()  # open seats that only their invites can take
    awaited: tuple[int, ...] = ()  # the people who must accept this rematch before it is dealt
    rematch: bool = True  # False forbids one
    previous_id: str | None = None  # the game that this is a rematch of
    pool: str | None = None  # the app's pool in which the game is rated
    contest: str | None = None  # the id of the contest that the game is an entry in
    arrival_seconds: int = 0  # nobody's first turn runs out until this long after the game was created
    deals: DealChain | None = None  # the secrets of the shuffles. None with a seed or a position, and in old games
    closes_at: int | None = None  # when its contest closes. That ends the game, and lets spectators see it
    bot_seed: int | None = None  # makes the CPUs move alike in every entry of a contest

    @property
    def seeded(self) -> bool:
        """Whether somebody chose the cards."""
        return self.seed is not None or self.start is not None

    @property
    def deal_commitment(self) -> str | None:
        return self.deals.commitment if self.deals else None

    @property
    def standing(self) -> Standing:
        """Where the game stood before its first hand."""
        return Standing(self.rules, *self.start[:3]) if self.start else Standing(self.rules)

    def secret_of(self, hand_number: int) -> str | None:
        return self.deals.secret_of(hand_number) if self.deals else None

    def given_steps(self, hand_number: int) -> int:
        """How many of a hand's actions came with the position, and so were nobody's choice."""
        return len(self.start.moves) if self.start and hand_number == self.start.hand_number else 0


MoveEvent = BidMade | Looked | Passed | Played


@dataclass(frozen=True, slots=True)
class Moved:
    move: MoveEvent
    stand_in: bool = False
    fallback: str | None = None  # the simpler level that moved because the seat's own failed


@dataclass(frozen=True, slots=True)
class Scored:
    hand_number: int
    lines: tuple[ScoreLines, ...]


@dataclass(frozen=True, slots=True)
class SeatChanged:
    seat: int
    occupant: Occupant


@dataclass(frozen=True, slots=True)
class StatusChanged:
    status: Status


@dataclass(frozen=True, slots=True)
class Undone:
    seat: int
    to_seq: int
    step: int  # how many of the hand's actions still stand


@dataclass(frozen=True, slots=True)
class ResignVote:
    seat: int
    resigning: bool  # False withdraws the vote


@dataclass(frozen=True, slots=True)
class Rematch:
    rematch_id: str | None  # None withdraws the offer


# A Looked outside a Moved is a hand that turned face up by itself: after a Blind Nil, or when it lost that choice.
Fact = (
    Dealt | Moved | Looked | TrickWon | Scored | GameOver | SeatChanged | StatusChanged | Undone | ResignVote | Rematch
)


class Record(NamedTuple):
    seq: int
    at: int
    fact: Fact

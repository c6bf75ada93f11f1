"""What a game's log holds: its setup, then one record for each event, so that a record's index is its `seq`."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.events import BidMade, Dealt, GameOver, Played, TrickWon
from engine.rules import Rules
from engine.scoring import ScoreLines

Status = Literal["waiting", "active", "paused", "finished", "abandoned"]


class Occupant(NamedTuple):
    kind: str  # human, open or cpu
    name: str | None = None
    level: str | None = None
    away: bool = False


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


@dataclass(frozen=True, slots=True)
class Moved:
    move: BidMade | Played
    stand_in: bool = False
    fallback: str | None = None  # the simpler level that moved because the seat's own failed


@dataclass(frozen=True, slots=True)
class Scored:
    hand_number: int
    lines: tuple[ScoreLines, ScoreLines]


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
class Rematch:
    rematch_id: str


Fact = Dealt | Moved | TrickWon | Scored | GameOver | SeatChanged | StatusChanged | Undone | Rematch


class Record(NamedTuple):
    seq: int
    at: int
    fact: Fact

"""What happened, as facts derived from states."""

from dataclasses import dataclass

from engine.scoring import HandResult
from engine.state import State, Trick


@dataclass(frozen=True, slots=True)
class Dealt:
    hand_number: int
    dealer: int
    hands: tuple[int | None, ...]


@dataclass(frozen=True, slots=True)
class BidMade:
    seat: int
    bid: int


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    card: int


@dataclass(frozen=True, slots=True)
class TrickWon:
    seat: int
    trick: Trick


@dataclass(frozen=True, slots=True)
class HandScored:
    hand_number: int
    result: HandResult


@dataclass(frozen=True, slots=True)
class GameOver:
    winner: int | None
    end_reason: str
    scores: tuple[int, int]


Event = Dealt | BidMade | Played | TrickWon | HandScored | GameOver


def latest_events(state: State) -> list[Event]:
    """The events of the deal or action that produced `state`."""
    if state.step == 0:
        return [Dealt(state.standing.hand_number, state.dealer, state.hands)]
    if not state.plays:
        seat = (state.dealer + state.step) % 4
        return [BidMade(seat, state.bids[seat])]

    last = len(state.plays) - 1
    events: list[Event] = [Played((state.leaders[last // 4] + last) % 4, state.plays[last])]
    if last % 4 == 3 and (trick := state.last_trick):
        events.append(TrickWon(state.leaders[-1], trick))
    if result := state.result:
        events.append(HandScored(state.standing.hand_number, result))
        if result.end_reason:
            events.append(GameOver(result.winner, result.end_reason, result.after.scores))
    return events

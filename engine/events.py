"""What happened, as facts derived from states."""

from dataclasses import dataclass

from engine.cards import seat_after
from engine.legality import NO_BID
from engine.scoring import HandResult
from engine.sides import places
from engine.state import TRICK_SIZE, State, Trick


@dataclass(frozen=True, slots=True)
class Dealt:
    hand_number: int
    dealer: int
    hands: tuple[int | None, ...]
    face_down: tuple[int, ...] = ()  # the seats that may not see their own cards yet
    cuts: tuple[str | None, ...] = (None,) * 4  # in a hosted game, the text that each seat mixed into the shuffle


@dataclass(frozen=True, slots=True)
class BidMade:
    seat: int
    bid: int
    blind: bool = False


@dataclass(frozen=True, slots=True)
class Looked:
    """A hand turned up: by its seat's choice, by its Blind Nil, or because the choice lapsed."""

    seat: int
    cards: int | None


@dataclass(frozen=True, slots=True)
class Passed:
    seat: int
    card: int | None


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
    scores: tuple[int, ...]
    resigned: int | None = None  # the side that conceded

    @property
    def places(self) -> tuple[int, ...]:
        return places(self.scores, self.winner, () if self.resigned is None else (self.resigned,))


Event = Dealt | BidMade | Looked | Passed | Played | TrickWon | HandScored | GameOver


def latest_events(state: State) -> list[Event]:
    """The events of the deal or action that produced `state`. An action's own event comes first."""
    if state.plays:
        return _after_a_card(state)
    if state.passes:
        return [Passed(state.passers[len(state.passes) - 1], state.passes[-1])]
    if state.step:
        return _after_a_bid_or_look(state)
    return [Dealt(state.standing.hand_number, state.dealer, state.hands, state.face_down)]


def _after_a_bid_or_look(state: State) -> list[Event]:
    if state.looked and state.bids[seat := state.looked[-1]] == NO_BID:
        return [Looked(seat, state.hands[seat])]
    seat = state.bidding_order[3 - state.bids.count(NO_BID)]
    turned_up = [seat] if seat in state.blind else []
    for partner in state.sides.partners(seat):
        if state.bids[partner] == NO_BID and state.had_blind_choice(partner) and not state.is_face_down(partner):
            turned_up.append(partner)
    return [
        BidMade(seat, state.bids[seat], seat in state.blind),
        *(Looked(each, state.hands[each]) for each in turned_up),
    ]


def _after_a_card(state: State) -> list[Event]:
    last = len(state.plays) - 1
    events: list[Event] = [Played(seat_after(state.leaders[last // TRICK_SIZE], last), state.plays[last])]
    if len(state.plays) % TRICK_SIZE == 0 and (trick := state.last_trick):
        events.append(TrickWon(state.leaders[-1], trick))
    if result := state.result:
        events.append(HandScored(state.standing.hand_number, result))
        if result.end_reason:
            events.append(GameOver(result.winner, result.end_reason, result.after.scores))
    return events

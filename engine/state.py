"""One hand of Spades as an immutable value. `engine.reducer` makes the next one."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.cards import DECK, members
from engine.legality import NO_BID, NO_CARD, beats, legal_bids, legal_cards
from engine.scoring import HandResult, Standing, score_hand

Phase = Literal["bidding", "playing", "hand_over", "game_over"]


@dataclass(frozen=True, slots=True)
class Bid:
    bid: int


@dataclass(frozen=True, slots=True)
class Play:
    card: int


Action = Bid | Play


class Trick(NamedTuple):
    leader: int
    cards: tuple[int, ...]  # in the order played

    def winning(self) -> tuple[int, int]:
        """The seat and card that are best so far, in a trick with at least one card."""
        best = 0
        for index in range(1, len(self.cards)):
            if beats(self.cards[index], self.cards[best]):
                best = index
        return (self.leader + best) % 4, self.cards[best]

    def by_seat(self) -> dict[int, int]:
        return {(self.leader + index) % 4: card for index, card in enumerate(self.cards)}


class State(NamedTuple):
    """Fours are by seat, and sets of cards are bitmasks."""

    standing: Standing
    dealer: int
    hands: tuple[int | None, ...]  # the cards still held; None where they are not known
    bids: tuple[int, ...]  # NO_BID until the seat has spoken
    plays: tuple[int, ...]
    leaders: tuple[int, ...]  # who led each finished trick, then who leads the current one
    played: tuple[int, ...]
    voids: tuple[int, ...]  # the cards that each seat's play has shown it cannot hold
    tricks_won: tuple[int, ...]
    spades_broken: bool

    @property
    def bidding(self) -> bool:
        return NO_BID in self.bids

    @property
    def over(self) -> bool:
        return len(self.plays) == 52

    @property
    def step(self) -> int:
        """How many actions this hand has had, from 0 to 56."""
        return 4 - self.bids.count(NO_BID) + len(self.plays)

    @property
    def turn(self) -> int | None:
        return None if self.over else (self.leaders[-1] + self.step) % 4

    @property
    def result(self) -> HandResult | None:
        return score_hand(self.standing, self.bids, self.tricks_won) if self.over else None

    @property
    def phase(self) -> Phase:
        if result := self.result:
            return "game_over" if result.end_reason else "hand_over"
        return "bidding" if self.bidding else "playing"

    @property
    def trick(self) -> Trick:
        """The trick in progress, with no cards before its lead."""
        return Trick(self.leaders[-1], self.plays[len(self.plays) // 4 * 4 :])

    @property
    def last_trick(self) -> Trick | None:
        finished = len(self.plays) // 4
        return Trick(self.leaders[-2], self.plays[4 * finished - 4 : 4 * finished]) if finished else None

    @property
    def led(self) -> int:
        """The current trick's first card, or NO_CARD."""
        in_trick = len(self.plays) % 4
        return self.plays[-in_trick] if in_trick else NO_CARD

    @property
    def unseen(self) -> int:
        """The cards that are neither played nor in a known hand."""
        seen = 0
        for hand, played in zip(self.hands, self.played, strict=True):
            seen |= (hand or 0) | played
        return DECK & ~seen

    def cards_left(self, seat: int) -> int:
        return 13 - self.played[seat].bit_count()

    def dealt(self, seat: int) -> int | None:
        """The seat's 13 cards, if its hand is known."""
        hand = self.hands[seat]
        return None if hand is None else hand | self.played[seat]

    def actions(self) -> list[Action]:
        """Everything done in this hand, in order."""
        bids = (self.bids[(self.dealer + offset) % 4] for offset in range(1, 5))
        return [*(Bid(bid) for bid in bids if bid != NO_BID), *map(Play, self.plays)]

    def legal_mask(self) -> int | None:
        """The mover's legal bids or cards as a mask; None if that depends on an unknown hand."""
        seat, rules = self.turn, self.standing.rules.codes
        if seat is None:
            return 0
        if self.bidding:
            return legal_bids(self.bids[seat ^ 2], rules)
        hand = self.hands[seat]
        return None if hand is None else legal_cards(hand, self.led, self.spades_broken, rules.spade_lead)

    def legal_actions(self) -> list[Action] | None:
        """Bids from the lowest, or cards in the order that a hand is written."""
        mask = self.legal_mask()
        if mask is None:
            return None
        if self.bidding:
            return [Bid(bid) for bid in members(mask)]
        return [Play(card) for card in reversed(members(mask))]


def new_hand(standing: Standing, dealer: int, hands: tuple[int | None, ...]) -> State:
    nothing = (0, 0, 0, 0)
    return State(standing, dealer, hands, (NO_BID,) * 4, (), ((dealer + 1) % 4,), nothing, nothing, nothing, False)

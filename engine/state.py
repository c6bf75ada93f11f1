"""One hand of Spades as an immutable value. `engine.reducer` makes the next one."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from engine.cards import SEATS, TRUMPS, members, partner_of, seat_after
from engine.decks import Deck
from engine.legality import (
    BLIND_CHOICE,
    BLIND_NIL,
    LOOK,
    NIL,
    NO_BID,
    NO_CARD,
    UNKNOWN_COUNT,
    beats,
    bids_follow_trumps,
    blind_choice_lapses,
    cards_to_pass,
    dealt_face_down,
    hand_bids_itself,
    legal_bids,
    legal_cards,
    partner_bid,
    trumps_shown,
)
from engine.scoring import HandResult, Standing, score_hand
from engine.sides import Sides

Phase = Literal["bidding", "passing", "playing", "hand_over", "game_over"]

TRICK_SIZE = len(SEATS)
_CLOCKWISE_FROM = [tuple(seat_after(seat, place) for place in range(4)) for seat in range(4)]
MAX_STEPS = 76  # four looks, four bids, sixteen passes and 52 cards


@dataclass(frozen=True, slots=True)
class Bid:
    bid: int
    blind: bool = False

    def __repr__(self) -> str:
        return f"Bid(bid={self.bid}{', blind=True' if self.blind else ''})"


@dataclass(frozen=True, slots=True)
class Look:
    """Turns up cards that were dealt face down, and so declines a Blind Nil."""


@dataclass(frozen=True, slots=True)
class Pass:
    card: int


@dataclass(frozen=True, slots=True)
class Play:
    card: int


Action = Bid | Look | Pass | Play


def move_number(action: Action) -> int:
    """The action's bit in a mask of moves. `State.action_for` is the reverse."""
    if isinstance(action, Bid):
        return BLIND_NIL if action.blind else action.bid
    return LOOK if isinstance(action, Look) else action.card


# Every answer lists legal actions, and looking one up costs far less than making it.
_play_action = cache(Play)


@cache
def _bidding_action(move: int) -> Action:
    return Bid(NIL, blind=True) if move == BLIND_NIL else Look() if move == LOOK else Bid(move)


def in_deck(action: Action, deck: Deck) -> Action:
    """The action with the deck's own number for its card, as legal actions and stored moves have it."""
    if isinstance(action, Pass | Play) and not deck.cards >> action.card & 1:
        return type(action)(deck.own(action.card))
    return action


class Trick(NamedTuple):
    leader: int
    cards: tuple[int, ...]  # in the order played

    def winning(self) -> tuple[int, int]:
        """The seat and card that are best so far, in a trick with at least one card."""
        best = 0
        for index in range(1, len(self.cards)):
            if beats(self.cards[index], self.cards[best]):
                best = index
        return seat_after(self.leader, best), self.cards[best]

    def by_seat(self) -> dict[int, int]:
        return {seat_after(self.leader, index): card for index, card in enumerate(self.cards)}


class State(NamedTuple):
    """Four-item tuples are indexed by seat, and sets of cards are bitmasks."""

    standing: Standing
    dealer: int
    hands: tuple[int | None, ...]  # the cards still held; None where they are not known
    bids: tuple[int, ...]  # NO_BID until the seat has bid
    plays: tuple[int, ...]
    leaders: tuple[int, ...]  # who led each finished trick, then who leads the current one
    played: tuple[int, ...]
    voids: tuple[int, ...]  # the cards that each seat's play has shown it cannot hold
    tricks_won: tuple[int, ...]
    spades_broken: bool
    blind: tuple[int, ...] = ()  # the seats whose Nil is blind, in the order of bidding
    looked: tuple[int, ...] = ()  # the seats that declined a Blind Nil, in the same order
    passes: tuple[int | None, ...] = ()  # in order; None for a card that was not seen

    @property
    def bids_itself(self) -> bool:
        """Whether the hand is played with no bids."""
        return hand_bids_itself(self.standing.hand_number, self.standing.rules.codes)

    @property
    def bidding(self) -> bool:
        return NO_BID in self.bids and not self.bids_itself

    @property
    def passing(self) -> bool:
        return not self.plays and len(self.passes) < len(self.passers)

    @property
    def over(self) -> bool:
        return len(self.plays) == 52

    @property
    def phase(self) -> Phase:
        if result := self.result:
            return "game_over" if result.end_reason else "hand_over"
        return "bidding" if self.bidding else "passing" if self.passing else "playing"

    @property
    def turn(self) -> int | None:
        if self.plays:
            return None if self.over else seat_after(self.leaders[-1], len(self.plays))
        if self.bidding:
            return seat_after(self.leaders[0], 4 - self.bids.count(NO_BID))
        return self.passers[len(self.passes)] if self.passing else self.leaders[0]

    @property
    def step(self) -> int:
        """How many actions this hand has had. A whole hand of the classic game has 56."""
        return len(self.looked) + 4 - self.bids.count(NO_BID) + len(self.passes) + len(self.plays)

    @property
    def result(self) -> HandResult | None:
        return score_hand(self.standing, self.bids, self.tricks_won, self.blind) if self.over else None

    @property
    def bidding_order(self) -> tuple[int, ...]:
        return _CLOCKWISE_FROM[self.leaders[0]]

    @property
    def sides(self) -> Sides:
        return self.standing.rules.sides

    def partner_bid(self, seat: int) -> int:
        """NO_BID if the partner has yet to bid, or if there is no partner."""
        return partner_bid(self.bids, seat, self.standing.rules.codes)

    def had_blind_choice(self, seat: int) -> bool:
        """Whether the seat's cards were dealt face down."""
        rules, scores, _bags, hand_number = self.standing
        return rules.blind_nil and dealt_face_down(scores[rules.sides.of(seat)], max(scores), hand_number, rules.codes)

    def is_face_down(self, seat: int) -> bool:
        """Whether the seat may still bid Blind Nil. While it may, its cards are hidden even from itself."""
        if not self.had_blind_choice(seat) or self.bids[seat] != NO_BID or seat in self.looked:
            return False
        partner_is_blind = any(partner in self.blind for partner in self.sides.partners(seat))
        return not blind_choice_lapses(self.partner_bid(seat), partner_is_blind, self.standing.rules.codes)

    @property
    def face_down(self) -> tuple[int, ...]:
        return tuple(filter(self.is_face_down, range(4))) if self.standing.rules.blind_nil else ()

    @property
    def passers(self) -> tuple[int, ...]:
        """Who passes each card of this hand, in order, once the bidding is over."""
        rules = self.standing.rules.codes
        if not (rules.nil_pass or self.blind) or NO_BID in self.bids:
            return ()
        order: list[int] = []
        for seat in self.bidding_order:
            count = cards_to_pass(self.bids[seat], self.partner_bid(seat), seat in self.blind, rules)
            order += [seat] * count + [partner_of(seat)] * count
        return tuple(order)

    @property
    def passes_left(self) -> int:
        """How many cards the mover has yet to pass."""
        to_come = self.passers[len(self.passes) :]
        return to_come.count(to_come[0]) if to_come else 0

    def passed_to(self, seat: int) -> int:
        """The cards that the seat was seen to receive in a pass, and must still hold."""
        held = 0
        for passer, card in zip(self.passers, self.passes, strict=False):
            if passer == seat:
                held &= 0 if card is None else ~(1 << card)
            elif passer == partner_of(seat) and card is not None:
                held |= 1 << card
        return held & ~self.played[seat]

    def trumps_held(self, seat: int) -> int:
        """How many trumps are in the seat's hand, or UNKNOWN_COUNT if the hand is not known."""
        hand = self.hands[seat]
        return UNKNOWN_COUNT if hand is None else (hand & TRUMPS).bit_count()

    def trumps_left(self, seat: int) -> int:
        """How many trumps a Mirror or Whiz bid proves that the seat still holds, or UNKNOWN_COUNT."""
        shown = trumps_shown(self.bids[seat], self.standing.rules.codes)
        return shown if shown == UNKNOWN_COUNT else shown - (self.played[seat] & TRUMPS).bit_count()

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
        in_trick = len(self.plays) % TRICK_SIZE
        return self.plays[-in_trick] if in_trick else NO_CARD

    @property
    def unseen(self) -> int:
        """The cards that are neither played nor in a known hand."""
        seen = 0
        for hand, played in zip(self.hands, self.played, strict=True):
            seen |= (hand or 0) | played
        return self.standing.rules.codes.deck & ~seen

    def cards_left(self, seat: int) -> int:
        if self.plays or not self.passes:
            return 13 - self.played[seat].bit_count()
        done = self.passers[: len(self.passes)]
        return 13 - done.count(seat) + done.count(partner_of(seat))

    def dealt(self, seat: int) -> int | None:
        """The seat's 13 cards before any pass, if its hand and its side's passes are known."""
        hand = self.hands[seat]
        if hand is None:
            return None
        hand |= self.played[seat]
        for passer, card in zip(self.passers, self.passes, strict=False):
            if self.sides.of(passer) == self.sides.of(seat):
                if card is None:
                    return None
                hand ^= 1 << card
        return hand

    def actions(self) -> list[Action]:
        """Everything done in this hand, in order. A pass that was not seen has NO_CARD as its card."""
        done: list[Action] = []
        for seat in self.bidding_order:
            if seat in self.looked:
                done.append(Look())
            if self.bids[seat] != NO_BID:
                done.append(Bid(self.bids[seat], seat in self.blind))
        return [*done, *(Pass(NO_CARD if card is None else card) for card in self.passes), *map(Play, self.plays)]

    def legal_mask(self) -> int | None:
        """The mover's legal moves as a mask of move numbers; None if that depends on an unknown hand."""
        seat, rules = self.turn, self.standing.rules.codes
        if seat is None:
            return 0
        hand = self.hands[seat]
        if self.bidding:
            if self.is_face_down(seat):
                return BLIND_CHOICE
            if hand is None and bids_follow_trumps(rules):
                return None
            return legal_bids(self.partner_bid(seat), rules, self.trumps_held(seat))
        if hand is None or self.passing:
            return hand
        return legal_cards(hand, self.led, self.spades_broken, rules.spade_lead)

    def action_for(self, move: int) -> Action:
        """The action that a move number means in this phase."""
        if self.plays or not (self.bidding or self.passing):
            return _play_action(move)
        return _bidding_action(move) if self.bidding else Pass(move)

    def legal_actions(self) -> list[Action] | None:
        """Bids from the lowest, or cards in the order that a hand is written."""
        mask = self.legal_mask()
        if mask is None:
            return None
        if self.bidding:
            return list(map(_bidding_action, members(mask)))
        return list(map(Pass if self.passing else _play_action, reversed(members(mask))))


def new_hand(standing: Standing, dealer: int, hands: tuple[int | None, ...]) -> State:
    nothing = (0, 0, 0, 0)
    return State(standing, dealer, hands, (NO_BID,) * 4, (), (seat_after(dealer),), nothing, nothing, nothing, False)

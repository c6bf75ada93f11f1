"""A position as a person with all four hands open would read it, for checking sentences about it.

Cards are names, and the order of the trumps is written out here, so that nothing is shared with the code under test.
"""

import re

from engine.cards import PRINTED_NAMES, card_names

SUIT_WORDS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SEAT_WORDS = ("North", "East", "South", "West")
_ABOVE_THE_ACE = {
    "standard": [],
    "jokers": ["LJ", "BJ"],
    "jokers_ace": ["LJ", "BJ"],
    "jokers_deuce": ["2S", "LJ", "BJ"],
    "jokers_deuces": ["2D", "2S", "LJ", "BJ"],
    "jokers_deuces_diamond": ["2S", "2D", "LJ", "BJ"],
}


def cards_named(text):
    return re.findall(r"\b(?:[2-9TJQKA][CDHS]|[BL]J)\b", text)


class TableFacts:
    def __init__(self, state):
        self.state, self.seat, self.rules = state, state.turn, state.standing.rules
        self.partner = (self.seat + 2) % 4 if self.rules.partners else None
        self.opponents = [seat % 4 for seat in range(self.seat + 1, self.seat + 4) if seat % 4 != self.partner]
        self.score, self.their_score = self.score_of(self.seat), max(map(self.score_of, self.opponents))
        self.promoted = _ABOVE_THE_ACE[self.rules.deck]
        self.hands = [card_names(hand) for hand in state.hands]
        self.hand = self.hands[self.seat]
        self.out = [card for seat in range(4) if seat != self.seat for card in self.hands[seat]]
        self.legal = [self.move(action) for action in state.legal_actions()]
        self.unbid = self.rules.first_hand_bids_itself and state.standing.hand_number == 1
        self.trick = [PRINTED_NAMES[card] for card in state.trick.cards]
        self.leads, self.last = not self.trick, len(self.trick) == 3
        self.later = [(self.seat + place) % 4 for place in range(1, 4 - len(self.trick))]
        self.led = self.suit_of(self.trick[0]) if self.trick else None
        self.best = self.best_of(self.trick) if self.trick else None
        self.winner = (state.trick.leader + self.trick.index(self.best)) % 4 if self.trick else None

    @staticmethod
    def move(action):
        """A card's name, a bid's number, "blind" or "look"."""
        if hasattr(action, "card"):
            return PRINTED_NAMES[action.card]
        return "look" if not hasattr(action, "bid") else "blind" if action.blind else action.bid

    def side_of(self, seat):
        """The seats that share this one's score."""
        return (seat, (seat + 2) % 4) if self.rules.partners else (seat,)

    def score_of(self, seat):
        scores = self.state.standing.scores
        return scores[seat % len(scores)]

    def suit_of(self, card):
        return "S" if card in self.promoted else card[1]

    def rank(self, card):
        return 13 + self.promoted.index(card) if card in self.promoted else "23456789TJQKA".index(card[0])

    def best_of(self, trick):
        led = self.suit_of(trick[0])
        return max(trick, key=lambda card: (self.suit_of(card) == "S", self.suit_of(card) == led, self.rank(card)))

    def of_suit(self, cards, suit):
        """Highest first."""
        return sorted((card for card in cards if self.suit_of(card) == suit), key=self.rank, reverse=True)

    def higher(self, card, cards):
        return [other for other in self.of_suit(cards, self.suit_of(card)) if self.rank(other) > self.rank(card)]

    def lower(self, card, cards):
        return [other for other in self.of_suit(cards, self.suit_of(card)) if self.rank(other) < self.rank(card)]

    def without(self, card):
        return [other for other in self.hand if other != card]

    def goes_on_top(self, card):
        return self.best_of([*self.trick, card]) == card

    def holds_to_the_end(self, card):
        """Whether the card is on top, and no later seat holds one that would beat it."""
        trick = [*self.trick, card]
        later = (other for seat in self.later for other in self.hands[seat])
        return self.goes_on_top(card) and all(self.best_of([*trick, other]) == card for other in later)

    def must_take_a_trick(self, hand, others):
        """Whether some spade is left over once each has been given a higher one of `others` to lose to."""
        losers, winners = self.of_suit(hand, "S"), self.of_suit(others, "S")
        return len(losers) > len(winners) or any(
            self.rank(mine) > self.rank(theirs) for mine, theirs in zip(losers, winners, strict=False)
        )

    def nil(self, seat):
        return seat is not None and self.state.bids[seat] == 0 and self.state.tricks_won[seat] == 0

    def has(self, seat, suit):
        return bool(self.of_suit(self.hands[seat], suit))

    def short_of(self, seat):
        """The tricks that the seat's side still needs."""
        bids, won, team = self.state.bids, self.state.tricks_won, self.side_of(seat)
        counted = [each for each in team if bids[each] or self.rules.failed_nil_tricks == "contract"]
        return sum(bids[each] for each in team) - sum(won[each] for each in counted)

    def contract_made(self):
        return not self.unbid and self.short_of(self.seat) <= 0

    def bags_hurt(self):
        return self.contract_made() and (self.rules.bag_limit or self.rules.bag_value < 0)

    def team_bid(self, bid):
        return bid + sum(max(self.state.bids[seat], 0) for seat in self.side_of(self.seat)[1:])

    def contract_value(self, contract):
        return 200 if self.rules.ten_for_200 and contract >= 10 else 10 * contract

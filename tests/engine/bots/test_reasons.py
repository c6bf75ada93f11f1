"""Every reason is checked against the true deal, by means that the reasons themselves do not use."""

import random
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

from engine.bots import choose
from engine.bots.reasons import explain
from engine.cards import CARD_NAMES, RANKS, SEAT_NAMES, card_names
from engine.dealing import deal
from engine.reducer import apply
from engine.view import movers_view
from tests.engine.helpers import random_action, random_rules, random_standing

SUIT_WORDS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def rank(card):
    return RANKS.index(card[0])


def best_of(trick):
    return max(trick, key=lambda card: (card[1] == "S", card[1] == trick[0][1], rank(card)))


class Facts:
    """One move, with cards as names and all four hands open."""

    def __init__(self, state, action, text):
        self.state, self.text, self.seat = state, text, state.turn
        self.rules, self.partner = state.standing.rules, state.turn ^ 2
        self.opponents = [(self.seat + 1) % 4, (self.seat + 3) % 4]
        self.hands = [card_names(hand) for hand in state.hands]
        self.hand = self.hands[self.seat]
        if state.bidding:
            self.bid, self.legal = action.bid, [each.bid for each in state.legal_actions()]
            self.score, self.their_score = (state.standing.scores[seat % 2] for seat in (self.seat, self.seat + 1))
            return
        self.card, self.legal = CARD_NAMES[action.card], [CARD_NAMES[each.card] for each in state.legal_actions()]
        self.suit, self.trick = self.card[1], [CARD_NAMES[card] for card in state.trick.cards]
        self.leads, self.last = not self.trick, len(self.trick) == 3
        self.follows = self.leads or self.suit == self.trick[0][1]
        self.best = best_of(self.trick) if self.trick else None
        self.winner = (state.trick.leader + self.trick.index(self.best)) % 4 if self.trick else None
        self.takers = [card for card in self.legal if best_of([*self.trick, card]) == card]
        self.takes = self.card in self.takers
        own = [rank(card) for card in self.hand if card[1] == self.suit]
        self.lowest, self.highest = rank(self.card) == min(own), rank(self.card) == max(own)
        self.out = [card for seat in range(4) if seat != self.seat for card in self.hands[seat]]
        self.above = sum(card[1] == self.suit and rank(card) > rank(self.card) for card in self.out)
        self.below = sum(card[1] == self.suit and rank(card) < rank(self.card) for card in self.out)
        self.spades_out = any(card[1] == "S" for card in self.out)

    def nil(self, seat):
        return self.state.bids[seat] == 0 and self.state.tricks_won[seat] == 0

    def has(self, seat, suit):
        return any(card[1] == suit for card in self.hands[seat])

    def short_of(self, seat):
        bids, won = self.state.bids, self.state.tricks_won
        counted = [each for each in (seat, seat ^ 2) if bids[each] or self.rules.failed_nil_tricks == "contract"]
        return bids[seat] + bids[seat ^ 2] - sum(won[each] for each in counted)

    def says(self, *parts):
        return all(str(part) in self.text for part in parts)

    def bags_hurt(self):
        return self.short_of(self.seat) <= 0 and self.rules.bag_limit and self.state.bids[self.seat]


def covers(f):
    if f.winner == f.partner:
        return f.takes and f.says("overtakes", f.best)
    return f.takes and len(f.trick) < 2 and (f.below or not f.follows)


def could_be_set(f):
    short = f.short_of(f.opponents[0])
    return 0 < short <= len(f.hand) and f.says(f"need {short} more")


def opponents_reach_target(f):
    bids = [f.state.bids[seat] for seat in f.opponents]
    points = sum(10 * bid for bid in bids if bid > 0) + f.rules.nil_value * bids.count(0)
    return f.their_score + points >= f.rules.target_score and f.says(f.rules.target_score)


def team_bid(f):
    return f.bid + max(f.state.bids[f.partner], 0)


CHECKS = {
    "bid_nil": lambda f: f.bid == 0 and f.says(f"scores {f.rules.nil_value} "),
    "team_minimum": lambda f: f.bid == min(f.legal) and team_bid(f) == f.rules.min_team_bid,
    "team_maximum": lambda f: f.bid == max(f.legal) and f.says(f"at most {f.rules.max_team_bid},"),
    "bid_with_nil": lambda f: f.nil(f.partner) and f.says(f"take {f.bid} trick"),
    "bid_for_game": lambda f: f.score + 10 * team_bid(f) >= f.rules.target_score and f.says(f"of {team_bid(f)} "),
    "bid_to_survive": opponents_reach_target,
    "bid_tricks": lambda f: f.bid > 0 and f.says(f"promise {f.bid}."),
    "only_card": lambda f: f.legal == [f.card],
    "shed_for_nil": lambda f: f.nil(f.seat) and not f.takes and not f.follows and f.highest,
    "duck_for_nil": lambda f: f.nil(f.seat) and not f.takes and f.says(f.best),
    "low_for_nil": lambda f: f.nil(f.seat) and f.lowest and f.above and not f.last,
    "nil_at_risk": lambda f: f.nil(f.seat) and f.takes and not f.last,
    "nil_lost": lambda f: f.nil(f.seat) and f.takes and f.last and f.says("Every") == (f.takers == f.legal),
    "cover_nil": lambda f: f.nil(f.partner) and covers(f),
    "save_cover": lambda f: f.nil(f.partner) and len(f.trick) >= 2 and f.winner != f.partner and not f.highest,
    "lead_nil_void": lambda f: f.nil(f.partner) and f.leads and not f.has(f.partner, f.suit),
    "under_nil": lambda f: f.winner in f.opponents and f.nil(f.winner) and not f.takes and f.says(SEAT_NAMES[f.winner]),
    "lead_at_nil": lambda f: (
        f.leads and f.lowest and f.above > f.below and any(f.nil(s) and f.says(SEAT_NAMES[s]) for s in f.opponents)
    ),
    "set_opponents": lambda f: f.short_of(f.seat) <= 0 and f.takes and could_be_set(f),
    "duck_bags": lambda f: f.bags_hurt() and f.takers and not f.takes and f.winner in f.opponents,
    "shed_high": lambda f: f.bags_hurt() and f.highest and not f.lowest,
    "draw_trumps": lambda f: f.leads and f.suit == "S" and not f.above and f.spades_out,
    "cash_winner": lambda f: f.leads and not f.above and f.says("for certain") != f.spades_out,
    "lead_for_trump": lambda f: f.leads and f.suit != "S" and not f.has(f.partner, f.suit) and f.spades_out,
    "lead_short": lambda f: f.leads and f.lowest and f.highest and f.suit != "S" and f.has(f.seat, "S"),
    "force_out": lambda f: f.takes and f.above and not f.last and (f.highest or not f.says("best card")),
    "lead_low": lambda f: f.leads and f.above and not f.highest,
    "partner_winning": lambda f: f.winner == f.partner and not f.takes and f.says(f.best),
    "discard": lambda f: not f.has(f.seat, f.trick[0][1]) and not f.takes and f.says(SUIT_WORDS[f.trick[0][1]]),
    "cannot_win": lambda f: f.follows and not f.takers and f.says(f.best),
    "hold_back": lambda f: f.follows and f.takers and not f.takes,
    "trump": lambda f: f.suit == "S" and not f.follows and f.takes and f.says(SUIT_WORDS[f.trick[0][1]], f.best),
    "win_cheaply": lambda f: f.last and f.card == min(f.takers, key=rank),
    "take_trick": lambda f: f.last and f.takes and not f.lowest,
    "play_winner": lambda f: f.follows and f.takes and not f.above,
    "play_low": lambda f: f.follows and f.lowest and not f.highest,
}


@cache
def moves_by_code():
    """Every legal move of some hands that Casual and chance play between them."""
    rng, found = random.Random(1), defaultdict(list)
    for number in range(250):
        state = deal(random_standing(rng, random_rules(rng)), number % 4, number)
        while not state.over:
            view = movers_view(state)
            for action in state.legal_actions():
                code, text = explain(view, action)
                found[code].append((state, action, text))
            state = apply(state, choose(view, "casual") if rng.random() < 0.7 else random_action(rng, state))
    return found


def test_every_code_is_reached_checked_and_documented():
    assert set(moves_by_code()) == set(CHECKS)
    documented = (Path(__file__).parents[3] / "docs" / "bots.md").read_text(encoding="utf-8")
    assert [code for code in CHECKS if f"`{code}`" not in documented] == []


@pytest.mark.parametrize("code", CHECKS)
def test_a_reason_is_true(code):
    for state, action, text in moves_by_code()[code]:
        facts = Facts(state, action, text)
        assert CHECKS[code](facts), (text, facts.hands, state.bids, state.plays)
        if state.bidding:
            suits = [card[1] for card in facts.hand]
            aces = sum(card[0] == "A" for card in facts.hand)
            kings = sum(card[0] == "K" and suits.count(card[1]) > 1 for card in facts.hand)
            counts = re.match(r"You hold (\w+) aces?, (\w+) guarded kings? and (\w+) spades?\. ", text).groups()
            assert counts == tuple(str(count or "no") for count in (aces, kings, suits.count("S")))
        else:
            assert set(re.findall(r"\b[2-9TJQKA][CDHS]\b", text)) <= {facts.card, facts.best}
            named = {suit for suit, word in SUIT_WORDS.items() if word in text}
            assert named <= {facts.trick[0][1] if code in ("trump", "discard") else facts.suit}

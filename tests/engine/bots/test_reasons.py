"""Every reason is checked against the true deal, by means that the reasons themselves do not use."""

import random
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

from engine.bots import decide
from engine.bots.reasons import explain
from engine.cards import members
from engine.dealing import deal
from engine.reducer import apply
from engine.rules import Rules
from engine.scoring import Standing
from engine.state import Bid
from engine.view import movers_view
from tests.engine.helpers import (
    play,
    position,
    random_action,
    random_hand,
    random_rules,
    random_standing,
    random_variant_rules,
)
from tests.engine.reported_moves import reported
from tests.engine.table_facts import SEAT_WORDS, SUIT_WORDS, TableFacts, cards_named


class Facts(TableFacts):
    """One move, and the sentence given for it."""

    def __init__(self, state, action, text):
        super().__init__(state)
        self.text, self.named, self.partner_bid = text, cards_named(text), state.bids[self.partner]
        self.spades = self.of_suit(self.hand, "S")
        if state.bidding:
            self.bid = self.move(action)
            return
        self.card = card = self.move(action)
        self.suit = self.suit_of(card)
        self.follows = self.leads or self.suit == self.led
        self.takers = [each for each in self.legal if self.goes_on_top(each)]
        self.takes = card in self.takers
        self.lowest, self.highest = not self.lower(card, self.hand), not self.higher(card, self.hand)
        self.above, self.below = self.higher(card, self.out), self.lower(card, self.out)
        self.spades_out = bool(self.of_suit(self.out, "S"))

    def says(self, *parts):
        return all(str(part) in self.text for part in parts)

    def names_a_sure_trick(self):
        trumps = cards_named(re.search(r": (.*) (is the top spade|must take a trick)", self.text)[1])
        return set(trumps) <= set(self.spades) and self.must_take_a_trick(trumps, self.out)

    def tricks_of(self, seat):
        return self.state.tricks_won[seat] + self.state.tricks_won[(seat + 2) % 4]


def covers(f):
    if f.winner == f.partner:
        return f.takes and f.says("overtakes", f.best)
    return f.takes and len(f.trick) < 2 and (f.below or not f.follows)


def could_be_set(f):
    short = f.short_of(f.opponents[0])
    return 0 < short <= len(f.hand) and f.says(f"need {short} more")


def opponents_reach_target(f):
    nils = [seat for seat in f.opponents if f.state.bids[seat] == 0]
    points = f.contract_value(sum(max(f.state.bids[seat], 0) for seat in f.opponents))
    points += sum(f.rules.blind_nil_value if seat in f.state.blind else f.rules.nil_value for seat in nils)
    return f.their_score + points >= f.rules.target_score and f.says(f.rules.target_score)


def blind_nil(f):
    behind = f.their_score - f.score
    passes = f.rules.blind_nil_pass if f.partner_bid else 0
    said = (f.says(f" is {behind} behind"), f.says(f"pass {passes} card"))
    return f.bid == "blind" and f.says(f"scores {f.rules.blind_nil_value} ") and said == (behind > 0, passes > 0)


def suicide(f):
    if f.partner_bid == -1:
        return f.bid >= 4 and f.says(f"take {f.bid} alone")
    return f.legal == [0] and f.says(f"bid {f.partner_bid},") if f.partner_bid else f.bid == min(f.legal)


def keeps_winner(f):
    kept = f.named[-1]
    return not f.takers and f.above and kept in f.higher(f.card, f.hand) and not f.higher(kept, f.out)


def trumps_high(f):
    cheapest = min(f.takers, key=f.rank)
    beaters = f"one of {len(f.above)} higher" if len(f.above) > 3 else f.above[0] if f.above else "nothing can"
    return not f.follows and not f.last and len(f.higher(cheapest, f.out)) > len(f.above) and f.says(cheapest, beaters)


def saves_trumps(f):
    overtrumped = not f.says("overtrump") or (not f.last and not f.has(f.opponents[0], f.led))
    kept = len(f.of_suit(f.without(f.card), "S"))
    return not f.follows and not f.takes and f.named[0] in f.takers and overtrumped and f.says(f"keeps {kept} spade")


def sheds_high(f):
    return f.bags_hurt() and f.highest and not f.lowest and (f.takers == f.legal if f.says("every") else not f.takes)


def shortens(f):
    return f.says(f"{SUIT_WORDS[f.suit]} to {len(f.of_suit(f.hand, f.suit)) - 1} card")


CHECKS = {
    "bid_blind_nil": blind_nil,
    "look": lambda f: f.bid == "look" and f.says(f"stake {f.rules.blind_nil_value} "),
    "bid_mirror": lambda f: f.rules.bidding == "mirror" and f.legal == [len(f.spades)],
    "bid_whiz": lambda f: f.rules.bidding == "whiz" and f.bid == len(f.spades),
    "bid_suicide": lambda f: f.rules.bidding == "suicide" and suicide(f),
    "bid_nil": lambda f: f.bid == 0 and f.says(f"scores {f.rules.nil_value} "),
    "team_minimum": lambda f: f.bid == min(f.legal) and f.team_bid(f.bid) == f.rules.min_team_bid,
    "team_maximum": lambda f: f.bid == max(f.legal) and f.says(f"at most {f.rules.max_team_bid},"),
    "bid_for_200": lambda f: f.rules.ten_for_200 and f.team_bid(f.bid) >= 10 and f.says("scores 200 "),
    "bid_with_nil": lambda f: f.nil(f.partner) and f.says(f"take {f.bid} trick"),
    "bid_for_game": lambda f: f.score + f.contract_value(f.team_bid(f.bid)) >= f.rules.target_score,
    "bid_to_survive": opponents_reach_target,
    "bid_tricks": lambda f: f.bid > 0 and f.says(f"promise {f.bid}."),
    "pass_winner": lambda f: f.nil(f.seat) and f.suit == "S" and f.names_a_sure_trick(),
    "pass_for_void": lambda f: f.nil(f.seat) and f.lowest and f.highest,
    "pass_high": lambda f: f.nil(f.seat) and f.highest,
    "pass_to_shorten": lambda f: f.nil(f.seat) and shortens(f),
    "return_for_void": lambda f: f.nil(f.partner) and f.lowest and f.highest and f.suit != "S" and f.spades,
    "return_low": lambda f: f.nil(f.partner) and f.lowest,
    "return_to_shorten": lambda f: f.nil(f.partner) and shortens(f),
    "only_card": lambda f: f.legal == [f.card],
    "nil_doomed": lambda f: (f.bid == 0 if f.state.bidding else f.nil(f.seat)) and f.names_a_sure_trick(),
    "shed_for_nil": lambda f: f.nil(f.seat) and not f.takes and not f.follows and f.highest,
    "duck_for_nil": lambda f: f.nil(f.seat) and not f.takes and f.says(f.best),
    "low_for_nil": lambda f: f.nil(f.seat) and f.lowest and f.above and not f.last,
    "nil_at_risk": lambda f: f.nil(f.seat) and f.takes and not f.last and f.says("to beat it") == bool(f.above),
    "nil_lost": lambda f: f.nil(f.seat) and all(map(f.holds_to_the_end, f.legal if f.says("Every") else [f.card])),
    "cover_nil": lambda f: f.nil(f.partner) and covers(f),
    "save_cover": lambda f: f.nil(f.partner) and len(f.trick) >= 2 and f.winner != f.partner and not f.highest,
    "lead_nil_void": lambda f: f.nil(f.partner) and f.leads and not f.has(f.partner, f.suit),
    "under_nil": lambda f: f.winner in f.opponents and f.nil(f.winner) and not f.takes and f.says(SEAT_WORDS[f.winner]),
    "lead_at_nil": lambda f: (
        f.leads
        and f.lowest
        and len(f.above) > len(f.below)
        and any(f.nil(s) and f.says(SEAT_WORDS[s]) for s in f.opponents)
    ),
    "every_card_wins": lambda f: all(map(f.holds_to_the_end, f.legal)) and f.card == max(f.legal, key=f.rank),
    "play_for_boston": lambda f: f.rules.boston_wins and f.takes and not f.tricks_of(f.opponents[0]),
    "stop_boston": lambda f: f.rules.boston_wins and f.takes and not f.tricks_of(f.seat),
    "set_opponents": lambda f: f.contract_made() and f.takes and could_be_set(f),
    "duck_bags": lambda f: f.bags_hurt() and f.takers and not f.takes and f.winner in f.opponents,
    "shed_high": sheds_high,
    "draw_trumps": lambda f: f.leads and f.suit == "S" and not f.above and f.spades_out,
    "cash_winner": lambda f: (
        f.leads and not f.above and (f.holds_to_the_end(f.card) if f.says("certain") else f.spades_out)
    ),
    "lead_for_trump": lambda f: f.leads and f.suit != "S" and not f.has(f.partner, f.suit) and f.spades_out,
    "lead_short": lambda f: f.leads and f.lowest and f.highest and f.suit != "S" and f.spades,
    "force_out": lambda f: f.takes and f.above and not f.last and (f.highest or not f.says("best card")),
    "lead_low": lambda f: f.leads and f.above and not f.highest,
    "keep_winner": keeps_winner,
    "partner_winning": lambda f: f.winner == f.partner and not f.takes and f.says(f.best),
    "discard": lambda f: not f.has(f.seat, f.led) and not f.takers and f.says("no spades,") != bool(f.spades),
    "save_trumps": saves_trumps,
    "cannot_win": lambda f: f.follows and not f.takers and f.says(f.best),
    "hold_back": lambda f: f.follows and f.takers and not f.takes,
    "trump": lambda f: not f.follows and f.takes and f.says("lowest") == (f.card == min(f.takers, key=f.rank)),
    "trump_high": trumps_high,
    "win_cheaply": lambda f: f.last and f.card == min(f.takers, key=f.rank),
    "take_trick": lambda f: f.last and f.takes and not f.lowest,
    "play_winner": lambda f: f.follows and f.takes and not f.above,
    "play_low": lambda f: f.follows and f.lowest and not f.highest,
}


def bostons_in_sight():
    """North has taken seven tricks, and is to lead. Then North has led the one card that East can beat."""
    hands = {"N": "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2H", "E": "2S AH KH QH JH TH 9H 8H 7H 6H 5H 4H 3H"}
    hands |= {seat: " ".join(rank + suit for rank in "23456789TJQKA") for seat, suit in ("SD", "WC")}
    plays = "AS 2S 2D 2C KS 3H 3D 3C QS 4H 4D 4C JS 5H 5D 5C TS 6H 6D 6C 9S 7H 7D 7C 8S 8H 8D 8C"
    standing = Standing(Rules(boston_wins=True, spade_lead="any_time"))
    return [position(hands, plays=plays + lead, standing=standing) for lead in ("", " 2H")]


@cache
def moves_by_code():
    """Every legal move of some hands of random play, under classic and variant rules."""
    rng, found = random.Random(1), defaultdict(list)
    rules = [(random_variant_rules if number % 3 else random_rules)(rng) for number in range(180)]
    deals = [deal(random_standing(rng, each), number % 4, number) for number, each in enumerate(rules)]
    for state in deals + bostons_in_sight():
        while not state.over:
            view = movers_view(state)
            for action in map(state.action_for, members(view.legal)):
                code, text = explain(view, action)
                found[code].append((state, action, text))
            state = apply(state, random_action(rng, state))
    return found


def test_every_code_is_reached_checked_and_documented():
    assert set(moves_by_code()) == set(CHECKS)
    documented = (Path(__file__).parents[3] / "docs" / "reasons.md").read_text(encoding="utf-8")
    assert [code for code in CHECKS if f"`{code}`" not in documented] == []


@pytest.mark.parametrize("code", CHECKS)
def test_a_reason_is_true(code):
    for state, action, text in moves_by_code()[code][:1500]:
        facts = Facts(state, action, text)
        assert CHECKS[code](facts), (text, facts.hands, state.bids, facts.trick)
        assert not facts.says("no bids") or facts.unbid
        if not state.bidding:
            assert set(facts.named) <= {*facts.hand, facts.best, *facts.of_suit(facts.out, facts.suit)}
            assert {suit for suit, word in SUIT_WORDS.items() if word in text} <= {facts.led, facts.suit, "S"}
        elif facts.bid in ("blind", "look"):
            assert not facts.named and not facts.says("You hold")
        else:
            check_the_count_of_the_hand(facts)


def check_the_count_of_the_hand(facts):
    aces = sum(card[0] == "A" for card in facts.hand)
    kings = sum(card[0] == "K" and len(facts.of_suit(facts.hand, card[1])) > 1 for card in facts.hand)
    said = re.match(r"You hold (\w+) aces?, (\w+) guarded kings? and (\w+) spades?(.*?)\. ", facts.text).groups()
    assert said[:3] == tuple(str(count or "no") for count in (aces, kings, len(facts.spades)))
    assert cards_named(said[3]) == [card for card in facts.spades if card in facts.promoted]
    assert not facts.says("Nil would fail") or (facts.names_a_sure_trick() and 0 in facts.legal)


@pytest.mark.parametrize(
    ("case", "action", "code", "words"),
    [
        ("king-under-ace", play("3S"), "keep_winner", "keep KS, now the top spade"),
        ("nil-ace", play("AS"), "nil_doomed", "Your Nil is already lost: AS is the top spade"),
        ("nil-ace", play("4S"), "nil_doomed", "Your Nil is already lost"),
        ("nil-ace-bid", Bid(0), "nil_doomed", "AS is the top spade and always takes a trick"),
        ("nil-ace-bid", Bid(4), "bid_tricks", "Nil would fail: AS is the top spade and always takes a trick"),
        ("low-trump", play("KS"), "trump_high", "only AS can beat it, while TS could also lose to QS"),
        ("low-trump", play("TS"), "trump", "your lowest spade that beats JC"),
        ("trumps-in-hand", play("AH"), "save_trumps", "could trump with 8S, but West has no clubs either"),
    ],
)
def test_a_reason_gives_the_ground_that_matters(case, action, code, words):
    reason = explain(movers_view(reported(case)[0]), action)
    assert reason.code == code
    assert words in reason.text


@pytest.mark.parametrize("own_bid", [1, 4])
def test_when_every_card_wins_the_last_seat_spends_the_highest(own_bid):
    plays = "3C AC 4C 2C AD 3D 2D 5D 5C 6C 7C KC 2H 3H 4H"
    view = movers_view(position({"W": "9S 8S 5S 3S AH 9H 5H 9D 6D 4D 2D 7C 2C"}, (3, 1, 3, own_bid), plays))
    code, text = explain(view, play("AH"))
    assert code == "every_card_wins"
    assert text.startswith("Every card that you may play wins this trick, so spend the highest, AH.")
    assert ("bag" in text) == (own_bid == 1)


def best_play(state, team):
    """The game's result, then the lead with each bag charged its share of the penalty, if all play with open cards."""
    if result := state.result:
        totals = [lines.score - (0 if result.end_reason else 10 * lines.bags) for lines in result.lines]
        return 0 if result.winner is None else 1 if result.winner == team else -1, totals[team] - totals[1 - team]
    choose = max if state.turn % 2 == team else min
    return choose(best_play(apply(state, action), team) for action in state.legal_actions())


def test_what_a_reason_claims_of_an_ending_holds_in_the_true_deal():
    rng, seen = random.Random(1), set()
    for _ in range(300):
        for state in random_hand(rng, Rules(target_score=100))[-9:-5]:
            # Level scores on the brink of the target, so that the last tricks often decide the game.
            state = state._replace(standing=Standing(state.standing.rules, (60, 60)))
            action, (code, text), *_ = decide(movers_view(state), "regular")
            if code.startswith("ending_") or "With best play" in text:
                other = cards_named(text)[0 if code == "ending_only_hope" else -1]
                ours, theirs = (best_play(apply(state, each), state.turn % 2) for each in (action, play(other)))
                assert ours[0] >= theirs[0] if code.startswith("ending_") else ours >= theirs
                assert ours[0] == 1 or code != "ending_wins_game"
                assert theirs[0] == -1 or code != "ending_only_hope"
                seen.add(code if code.startswith("ending_") else "points")
    assert seen == {"ending_wins_game", "ending_better_result", "ending_only_hope", "points"}


def test_a_proof_of_points_leaves_the_lesson_in_the_reason():
    _, (code, text), *_ = decide(movers_view(reported("low-trump")[0]), "regular")
    assert code == "trump_high"
    assert text.endswith("With best play it is never worse than TS, and may be better.")

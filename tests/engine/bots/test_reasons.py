"""The reasons for moves: that each is true, and that it gives the aim and the ground that matter."""

import random
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

from engine.bots import decide
from engine.bots.reasons import explain
from engine.cards import PRINTED_NAMES, card_names, members
from engine.dealing import deal
from engine.reducer import apply
from engine.rules import PRESETS, Rules
from engine.scoring import Standing
from engine.state import Bid
from engine.view import movers_view
from tests.engine.bots.reason_checks import CHECKS, CLAUSES, Facts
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
from tests.engine.table_facts import SUIT_WORDS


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
    rules = [(random_variant_rules if number % 3 else random_rules)(rng) for number in range(120)]
    rules += [Rules(**PRESETS["cutthroat"], blind_nil=number % 2 == 0) for number in range(20)]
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


def sample(moves, size):
    return moves[:: len(moves) // size + 1]


@pytest.mark.parametrize("code", CHECKS)
def test_a_reason_is_true(code):
    for state, action, text in sample(moves_by_code()[code], 600):
        facts = Facts(state, action, text)
        assert CHECKS[code](facts), (text, facts.hands, state.bids, facts.trick)
        if not state.bidding:
            assert set(facts.named) <= {
                *facts.hand,
                facts.best,
                *facts.of_suit(facts.out, facts.suit),
                *facts.of_suit(facts.out, facts.led),
            }
            assert {suit for suit, word in SUIT_WORDS.items() if word in text} <= {facts.led, facts.suit, "S"}
        elif facts.bid in ("blind", "look"):
            assert not facts.named


@pytest.mark.parametrize("pattern", CLAUSES)
def test_a_shared_clause_is_true(pattern):
    search = re.compile(pattern).search
    found = [(state, action, match) for state, action, text in every_reason() if (match := search(text))]
    assert found
    for state, action, match in sample(found, 300):
        facts = Facts(state, action, match.string)
        assert CLAUSES[pattern](facts, *match.groups()), (match.string, facts.hands, state.bids, facts.trick)


def every_reason():
    return (move for moves in moves_by_code().values() for move in moves)


def test_no_reason_speaks_of_a_partner_or_a_team_in_cutthroat():
    texts = {text for state, _, text in every_reason() if not state.standing.rules.partners}
    rng = random.Random(1)
    for _ in range(100):  # only a bot's own move can have the reason of an exact ending
        states = random_hand(rng, Rules(partners=False, target_score=100))[-9:-5]
        texts |= {decide(movers_view(state), "regular").reason.text for state in states}
    assert len(texts) > 2000 and any("plays well from here" in text for text in texts)
    assert [text for text in texts if re.search(r"partner|team|the opponents", text, re.IGNORECASE)] == []


def test_no_reason_stumbles():
    for text in {text for _, _, text in every_reason()}:
        assert not re.search(r"(no \w+?)s?\b.* and \1|\b(\w+) \2\b|\b1 tricks|None|  | [.,]", text), text
        assert re.fullmatch(r"([A-Z2-9][^.]*\. ?)+", text), text


@pytest.mark.parametrize(
    ("case", "action", "code", "words"),
    [
        ("king-under-ace", play("3S"), "keep_winner", "3S keeps KS, the highest spade left"),
        ("nil-ace", play("AS"), "nil_doomed", "Your Nil is already lost: AS is the top spade"),
        ("nil-ace", play("4S"), "nil_doomed", "Your Nil is already lost"),
        ("nil-ace-bid", Bid(0), "nil_doomed", "AS is the top spade and always takes a trick"),
        ("nil-ace-bid", Bid(2), "bid_tricks", "Nil would fail: AS is the top spade and always takes a trick"),
        ("nil-ace-bid", Bid(4), "bid_tricks", "4 likely tricks: AS, KD, AC and 1 for holding 4 spades."),
        ("low-trump", play("KS"), "trump_high", "KS is harder to beat than TS, which can also lose to QS"),
        ("low-trump", play("TS"), "trump", "trump with TS, your lowest spade"),
        ("trumps-in-hand", play("AH"), "save_trumps", "save 8S for a later one. West has no clubs either"),
    ],
)
def test_a_reason_gives_the_ground_that_matters(case, action, code, words):
    reason = explain(movers_view(reported(case)[0]), action)
    assert reason.code == code
    assert words in reason.text


def test_when_every_card_wins_the_last_seat_spends_the_highest():
    plays = "3C AC 4C 2C AD 3D 2D 5D 5C 6C 7C KC 2H 3H 4H"
    view = movers_view(position({"W": "9S 8S 5S 3S AH 9H 5H 9D 6D 4D 2D 7C 2C"}, (3, 1, 3, 1), plays))
    code, text = explain(view, play("AH"))
    assert code == "every_card_wins"
    assert text.startswith("Every card that you may play wins this trick, so spend the highest, AH.")
    assert text.endswith("keeps the lower 5H, which is less likely to win a bag later.")


NO_CLUBS = "AS 2S AH 9H 8H 4H 3H QD 9D 7D 6D 3D 2D"
NO_SPADES = "AH KH 9H 8H 4H 3H QD 9D 7D 6D KC 3C 2C"


@pytest.mark.parametrize(
    ("hand", "bids", "plays", "card", "text"),
    [
        (NO_SPADES, (3, 3, 3, 3), "5S 6S 7S", "2C",
         "You cannot win this trick: you have no spades. Throwing 2C keeps your higher KC."),
        (NO_CLUBS, (3, 3, 3, 3), "5C 6C 7S", "2S",
         "Let this trick go, and save AS for a later one. "
         "Nobody can beat AS, so it will take a trick whenever you play it. Play 2S instead."),
        (NO_CLUBS.replace("AH", "KS"), (3, 1, 3, 1), "6C 5C 7S", "2S",
         "Your spades are sure to make your contract and other tricks would be bags, so lose this one. "
         "2S stays under 7S."),
        (NO_SPADES, (3, 3, 3, 0), "5H 6H TH", "9H",
         "Lose this trick to keep your Nil. 9H is your highest card that loses to TH, so you keep the safer ones."),
        (NO_SPADES, (3, 3, 3, 3), "5C 6C TC", "KC",
         "Your team needs 6 tricks, so take this one. You play last, and KC is your only card that wins it."),
    ],
)  # fmt: skip
def test_the_aim_comes_first_and_then_the_deciding_fact(hand, bids, plays, card, text):
    state = position({"W": hand}, bids, plays, standing=Standing(Rules(spade_lead="any_time")))
    assert explain(movers_view(state), play(card)).text == text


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
            if code.startswith("ending_") or "never does worse" in text:
                (other,) = set(card_names(state.hands[state.turn])) - {PRINTED_NAMES[action.card]}
                assert other in text
                ours, theirs = (best_play(apply(state, each), state.turn % 2) for each in (action, play(other)))
                assert ours[0] >= theirs[0] if code.startswith("ending_") else ours >= theirs
                assert ours[0] == 1 or code != "ending_wins_game"
                assert theirs[0] == -1 or code != "ending_only_hope"
                seen.add(code if code.startswith("ending_") else "points")
    assert seen >= {"ending_wins_game", "ending_better_result", "ending_only_hope", "points"}


def test_a_proof_of_points_leaves_the_lesson_in_the_reason():
    _, (code, text), *_ = decide(movers_view(reported("low-trump")[0]), "regular")
    assert code == "trump_high"
    assert text.endswith("KS never does worse than TS, and may do better.")

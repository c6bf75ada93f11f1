"""Trumping the partner's trick, and taking the trick that wins the game."""

import random
import re
from functools import cache
from itertools import islice

import pytest

from engine.bots import LEVELS, choose, decide
from engine.bots.endings import solve
from engine.cards import TRUMPS
from engine.legality import cards_beating
from engine.rules import PRESETS, Rules
from engine.scoring import Standing
from engine.view import movers_view
from tests.engine.helpers import cards, play, position, random_hand
from tests.engine.table_facts import TableFacts


@cache
def chances_to_trump_the_partner():
    """States in which the mover could trump, or not, while its partner's card is the best so far."""
    rng, found = random.Random(1), []
    for _ in range(250):
        for state in random_hand(rng, Rules(target_score=rng.choice([100, 500])))[4:-1]:
            legal = state.legal_mask()
            if len(state.trick.cards) > 1 and legal & TRUMPS and legal & ~TRUMPS:
                facts = TableFacts(state)
                if facts.winner == facts.partner:
                    found.append(facts)
    return found


@pytest.mark.parametrize(("level", "tricks"), [("casual", 13), ("regular", 13), ("sharp", 4)])
def test_a_trump_on_the_partners_trick_is_for_something_big_and_says_so(level, tricks):
    declined = 0
    for facts in chances_to_trump_the_partner():
        if len(facts.hand) > tricks:
            continue
        action, (code, text), *_ = decide(movers_view(facts.state), level, effort=0)
        if facts.suit_of(facts.move(action)) != "S":
            declined += 1
        elif code.startswith("ending_") or code == "take_game":
            assert re.search(r"game|contract|Nil|bag penalty in this hand", text)
        elif facts.nil(facts.partner) or facts.nil(facts.seat):
            assert "Nil" in text
        else:
            assert any(0 < facts.short_of(seat) <= len(facts.hand) for seat in (facts.seat, *facts.opponents))
            assert "do not count after a failed Nil" in text or ("is not safe" in text and not facts.last), text
    assert declined > 30


def test_sharp_does_not_trump_its_partner_on_trick_11_for_bags_alone():
    plays = (
        "6D 3D AD 2D KH 4H 5H 2H AH 8H 9H 3H 4D 7D 5S 9D QH 6H 5C TH 3C 2C 7C AC JH 6S 7H 5D KC 4C 8C 2S "
        "AS JS 8S 4S 8D KS KD QD 6C 9S TC"
    )
    view = movers_view(position({"S": "7S 3S TD"}, (3, 1, 3, 1), plays, first="W"))
    assert solve(view).unbeaten()[0] == cards("7S 3S")
    assert choose(view, "sharp") == play("TD")


def test_sharp_trumps_its_partner_to_avoid_a_bag_penalty_and_says_so():
    plays = (
        "AH 2H TH 3H 2D AD 3D TD 6D KD JD 9D 2C AC 5C TC QD 4S TS 4D 3S 5S 2S 6S 4H 5H 7S 9H 5D 3C JH KC "
        "4C 6C 7C QC 6H 8D QH 7H 8C JS JC"
    )
    state = position({"S": "9S 8S 7D"}, (4, 2, 1, 2), plays, standing=Standing(scores=(446, 200), bags=(8, 0)))
    code, text = decide(movers_view(state), "sharp").reason
    assert code == "ending_bag_penalty"
    assert re.match(r"Play [89]S to avoid a bag penalty in this hand\.", text)
    assert text.endswith("That is worth trumping your partner's trick.")


def tricks_for_the_game(rules):
    """The mover plays last, an opposing Nil is on top, and one of the last three to five tricks wins the game."""
    rng, sides = random.Random(1), rules.sides
    while True:
        for state in random_hand(rng, rules)[-18:-9:4]:
            seat, (nil, best), won = state.turn, state.trick.winning(), state.tricks_won
            takers = state.legal_mask() & cards_beating(best)
            if nil in sides.opponents(seat) and not won[nil] and takers not in (0, state.legal_mask()) and won[seat]:
                bids = tuple(0 if each == nil else max(won[each], 1) + (each == seat) for each in range(4))
                scores = tuple(
                    rules.target_score - 10 if side == sides.of(seat) else 0 for side in range(len(sides.names))
                )
                if all(won[partner] for partner in sides.partners(seat)):
                    yield state._replace(bids=bids, standing=Standing(rules, scores)), takers


@pytest.mark.parametrize("preset", ["classic", "cutthroat"])
def test_every_level_takes_the_trick_that_wins_the_game_and_leaves_the_nil(preset):
    for state, takers in islice(tricks_for_the_game(Rules(**PRESETS[preset])), 6):
        for level in LEVELS:
            decision = decide(movers_view(state), level, effort=0)
            assert takers >> decision.action.card & 1
            assert decision.reason.code == "take_game"

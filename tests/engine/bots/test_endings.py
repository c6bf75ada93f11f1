import random
import subprocess
import sys
from collections import Counter
from itertools import islice

import pytest

from benchmarks import endings_solver
from benchmarks.endings import deciding_endings
from engine.bots import choose, decide, endings
from engine.bots.etiquette import candidates
from engine.bots.shortlist import shortlist
from engine.cards import members
from engine.reducer import apply
from engine.rules import PRESETS, Rules
from engine.view import movers_view
from tests.engine.bots.test_faults import FAULTS
from tests.engine.helpers import cards, random_hand, random_partnership_rules


def cutthroat(rng):
    return Rules(**PRESETS["cutthroat"], max_hands=rng.choice([1, 100]))


def last_choices(seed, hands, tricks, rules=random_partnership_rules):
    """States of random play under any options, in which the mover has so many cards and a choice."""
    rng = random.Random(seed)
    for _ in range(hands):
        for state in random_hand(rng, rules(rng))[-4 * tricks - 1 :][:4]:
            if state.legal_mask().bit_count() > 1:
                yield state


@pytest.mark.parametrize(("level", "tricks", "count"), [("regular", 2, 30), ("sharp", 2, 15), ("sharp", 3, 4)])
def test_no_game_is_provably_spoilt(level, tricks, count):
    for view, wrong in islice(deciding_endings(random.Random(0), tricks), count):
        assert not wrong & set(members(shortlist(view, level).moves))
        assert choose(view, level).card not in wrong


@pytest.mark.parametrize(("tricks", "hands"), [(2, 120), (3, 4)])
def test_the_layouts_and_results_are_those_of_an_independent_solver(tricks, hands):
    for view in map(movers_view, last_choices(1, hands, tricks)):
        expected = endings_solver.solve(view.table, view.seat)
        found = endings.solve(view).outcomes()
        assert found.keys() == expected.keys()
        assert Counter(zip(*([each.result for each in found[card]] for card in found), strict=True)) == Counter(
            zip(*([each.best_play for each in expected[card]] for card in found), strict=True)
        )


def best_play(state, mover):
    """Each side's result and lead with best play by all, found with the engine's own moves.

    Between outcomes that are the same to it, a side picks the worse for the mover.
    """
    sides = state.sides
    if not state.over:
        outcomes = [best_play(apply(state, action), mover) for action in state.legal_actions()]
        return max(outcomes, key=lambda each: (each[sides.of(state.turn)], [-part for part in each[sides.of(mover)]]))
    (rules, scores, bags, _), places = state.result.after, state.result.places
    bag_cost = rules.bag_penalty / rules.bag_limit if rules.bag_limit and not places else 0
    points = [score - bag_cost * count for score, count in zip(scores, bags, strict=True)]
    results = [-1 if place > 1 else int(places.count(1) == 1) for place in places] if places else [0] * len(scores)
    return [(result, round(sides.lead(side, points), 4)) for side, result in enumerate(results)]


@pytest.mark.parametrize("rules", [random_partnership_rules, cutthroat])
@pytest.mark.parametrize("tricks", [2, 3])
def test_the_true_layout_is_among_those_solved_with_its_true_points(tricks, rules):
    for state in last_choices(2, 25, tricks, rules):
        found, seat = endings.solve(movers_view(state)).outcomes(), state.turn
        true = tuple(best_play(apply(state, state.action_for(card)), seat)[state.sides.of(seat)] for card in found)
        layouts = zip(*found.values(), strict=True)
        assert true in {tuple((result, round(points, 4)) for result, points in each) for each in layouts}


def test_regular_never_plays_a_card_that_another_beats():
    for view in map(movers_view, last_choices(3, 100, 2)):
        outcomes, card = endings.solve(view).outcomes(), choose(view, "regular").card
        proof = shortlist(view, "regular").proofs.get(card)
        (other,) = outcomes.keys() - {card}
        signs = {(mine > its) - (mine < its) for mine, its in zip(outcomes[card], outcomes[other], strict=True)}
        if signs - {0} == {-1}:
            assert proof.kind in ("wins_game", "only_hope")
        if signs - {0} == {1}:
            assert proof.over == other
        assert proof or candidates(view) >> card & 1


def test_etiquette_yields_to_a_proof():
    view = FAULTS["avoids a certain loss"][1]
    assert (candidates(view), shortlist(view, "regular").moves) == (cards("JD"), cards("TS"))


@pytest.mark.parametrize(
    ("name", "kind", "over"),
    [("takes a certain win", "wins_game", "QH"), ("avoids a certain loss", "better_result", "JD")],
)
def test_the_reason_gives_the_proof(name, kind, over):
    view = FAULTS[name][1]
    (proof,) = shortlist(view, "regular").proofs.values()
    assert (proof.kind, 1 << proof.over) == (kind, cards(over))
    assert decide(view, "regular").reason.code == f"ending_{kind}"


def test_regular_needs_no_numba():
    program = """
import sys
from engine import arena, bots, rules
team = [lambda view: bots.decide(view, "regular").action] * 2
arena.play([team, team], rules.Rules(max_hands=3), 1, 0, whole_game=True)
sys.exit("numba" in sys.modules or "numpy" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)

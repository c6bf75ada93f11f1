import random

import pytest

from engine.cards import members
from engine.coach.evaluation import evaluate
from engine.dealing import deal
from engine.reducer import apply
from engine.rules import PRESETS, Rules
from engine.scoring import Standing
from engine.state import Bid, Look
from engine.view import movers_view
from tests.engine.helpers import play, position, random_hand, random_variant_rules, reshuffled

LOW_CARDS = "3S 2S 7H 4H 3H 2H 6D 4D 2D JC 5C 3C 2C"
BLIND_WITH_JOKERS = Rules(blind_nil=True, blind_nil_behind=None, nil_pass=2, deck="jokers_deuces")


def varied_states():
    """From every preset and from random rules: the first turns, where the variants differ, and a few later ones."""
    rng = random.Random(1)
    rules = [*(Rules(**preset) for preset in PRESETS.values()), *[BLIND_WITH_JOKERS] * 3]
    for each in rules + [random_variant_rules(rng) for _ in range(8)]:
        states = random_hand(rng, each)[:-1]
        yield from rng.sample(states[:10], 3) + rng.sample(states[10:], 3)


def test_every_legal_move_is_valued_from_what_the_mover_can_see():
    rng, kinds = random.Random(2), set()
    for state in varied_states():
        view = movers_view(state)
        evaluation = evaluate(view, effort=0)
        assert evaluate(movers_view(reshuffled(rng, state, view.seat)), effort=0) == evaluation
        actions = [value.action for value in evaluation.actions]
        assert len(actions) == len(set(actions)) and set(actions) == set(state.legal_actions())
        ranks = [(value.win_probability, value.points) for value in evaluation.actions]
        assert ranks == sorted(ranks, reverse=True)
        kinds |= {type(action).__name__ for action in actions}
        check_holders(state, view, evaluation.holders)
    assert kinds == {"Bid", "Look", "Pass", "Play"}


def check_holders(state, view, holders):
    hidden = [seat for seat in range(4) if seat != view.seat or state.is_face_down(seat)]
    assert sorted(holders) == members(sum(state.hands[seat] for seat in hidden))
    for card, chances in holders.items():
        assert list(chances) == hidden and sum(chances.values()) == pytest.approx(1)
        assert not any(chances[seat] for seat in hidden if state.voids[seat] >> card & 1)
        assert all(chances[seat] == pytest.approx(1) for seat in hidden if view.table.passed_to(seat) >> card & 1)
    for seat in hidden:
        assert sum(chances[seat] for chances in holders.values()) == pytest.approx(state.hands[seat].bit_count())


def test_the_last_card_of_a_hand_is_worth_what_the_score_sheet_then_says():
    rng, endings = random.Random(3), set()
    for _ in range(40):
        *_, before, after = random_hand(rng, random_variant_rules(rng))
        (value,) = evaluate(movers_view(before)).actions
        side, result = before.sides.of(before.turn), after.result
        totals = [lines.total for lines in result.lines]
        own = totals.pop(side)
        assert value.points == pytest.approx(own - sum(totals) / len(totals))
        assert value.points_error == pytest.approx(0)
        assert value.nil_probability == {seat: not after.tricks_won[seat] for seat in range(4) if after.bids[seat] == 0}
        if result.end_reason:
            assert value.win_probability == pytest.approx((result.places[side] == 1) / result.places.count(1), abs=1e-4)
        endings.add(bool(result.end_reason))
    assert endings == {True, False}


def test_the_card_that_ends_a_nil_comes_last():
    *safe, fatal = evaluate(movers_view(position({"W": LOW_CARDS}, (3, 5, 3, 0), "4C 6C 7C"))).actions
    assert (fatal.action, fatal.nil_probability) == (play("JC"), {3: 0})
    assert all(value.nil_probability[3] > 0.5 and value.points > fatal.points + 80 for value in safe)


def test_a_nil_is_valued_only_after_the_bid_that_makes_it():
    values = {value.action: value for value in evaluate(movers_view(position({"N": LOW_CARDS}, ()))).actions}
    assert values[Bid(0)].nil_probability[0] > 0.5
    assert values[Bid(13)].nil_probability == {}
    assert values[Bid(13)].contract_probability[0] == 0


def test_a_nil_that_passes_its_king_still_has_the_ace():
    hand = "AS KS 7H 4H 3H 2H 6D 4D 2D 6C 5C 3C 2C"
    state = position({"N": hand}, (0, 3, 5, 3), standing=Standing(Rules(nil_pass=1)))
    chances = {value.action.card: value.nil_probability[0] for value in evaluate(movers_view(state)).actions}
    assert chances[play("KS").card] == 0 < chances[play("AS").card]


def test_face_down_cards_leave_a_look_and_a_blind_nil():
    state = deal(Standing(Rules(blind_nil=True), (0, 200)), 3, 1)
    evaluation = evaluate(movers_view(state))
    assert {value.action for value in evaluation.actions} == {Look(), Bid(0, blind=True)}
    assert len(evaluation.holders) == 52
    # The networks won 46% of 3,000 games from this score, since only the team behind may bid Blind Nil.
    assert evaluation.actions[0].win_probability == pytest.approx(0.46, abs=0.05)


def test_more_effort_gives_smaller_errors_and_a_seed_repeats():
    view = movers_view(apply(deal(Standing(), 0, 1), Bid(3)))
    quick, long = (evaluate(view, 1, effort).actions[0].points_error for effort in (5, 60))
    assert long < quick
    assert evaluate(view, 1) == evaluate(view, 1) != evaluate(view, 2)

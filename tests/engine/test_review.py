import random

import pytest

from engine.bots import choose
from engine.dealing import deal
from engine.reducer import apply
from engine.review import grade_for, grade_move, review_hand
from engine.rules import DEFAULT_RULES
from engine.scoring import Standing
from engine.state import Bid
from engine.view import movers_view
from tests.engine.helpers import play, position, random_hand, reshuffled

HOPELESS = "3S 2S 7H 4H 3H 2H 6D 4D 2D JC 5C 3C 2C"


def test_throwing_away_a_nil_is_a_blunder():
    view = movers_view(position({"W": HOPELESS}, (3, 5, 3, 0), "4C 6C 7C"))
    graded = grade_move(view, play("JC"))
    assert (graded.grade, graded.seat, graded.step) == ("blunder", 3, 7)
    assert graded.best in map(play, ("5C", "3C", "2C"))
    assert graded.cost > 80
    assert "Nil" in graded.reason.text


def test_a_wild_bid_is_a_blunder():
    graded = grade_move(movers_view(position({"N": HOPELESS}, ())), Bid(9))
    assert (graded.grade, graded.best) == ("blunder", Bid(0))


def test_equal_cards_are_equally_good():
    view = movers_view(position({"W": HOPELESS}, (3, 4, 3, 1), "AH KH QH"))
    for card in map(play, ("4H", "3H", "2H")):
        graded = grade_move(view, card)
        assert (graded.grade, graded.best, graded.cost) == ("best", card, 0)


@pytest.mark.parametrize("seed", range(2))
def test_sharps_own_play_passes(seed):
    state = deal(Standing(), seed, seed)
    while not state.over:
        # Not the review's own seed, under which every move would be the best by definition.
        state = apply(state, choose(movers_view(state), "sharp", seed + 1))
    graded = review_hand(state, range(4))
    assert [move.step for move in graded] == list(range(56))
    assert not {move.grade for move in graded} & {"mistake", "blunder"}
    assert sum(move.grade in ("best", "fine") for move in graded) >= 55


def test_a_grade_does_not_depend_on_hidden_cards():
    rng = random.Random(1)
    states = random_hand(rng, DEFAULT_RULES)
    for step in range(0, 40, 7):
        state, action = states[step], states[-1].actions()[step]
        other = reshuffled(rng, state, state.turn)
        assert other != state
        assert grade_move(movers_view(other), action) == grade_move(movers_view(state), action)


@pytest.mark.parametrize(
    ("cost", "error", "grade"),
    [
        (2.9, 0, "fine"),
        (3, 0, "inaccuracy"),
        (12, 1, "mistake"),
        (12, 1.1, "inaccuracy"),
        (27, 1, "blunder"),
        (40, 20, "fine"),
    ],
)
def test_only_the_cost_beyond_the_noise_is_graded(cost, error, grade):
    assert grade_for(cost, error) == grade

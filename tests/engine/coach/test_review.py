import random
import re

import pytest

from engine.bots import choose
from engine.coach.comparison import VIEWERS_EFFORT, VIEWERS_SEED
from engine.coach.evaluation import evaluate, merit
from engine.coach.grades import grade_for, is_in_doubt
from engine.coach.review import chances_in, grade_move, review_hand
from engine.dealing import deal
from engine.notation import parse_card
from engine.reducer import apply
from engine.rules import DEFAULT_RULES, PRESETS, Rules
from engine.scoring import Standing
from engine.state import Bid, Pass
from engine.view import movers_view
from tests.engine.helpers import play, position, random_action, random_hand, reshuffled
from tests.engine.reported_moves import reported

HOPELESS = "3S 2S 7H 4H 3H 2H 6D 4D 2D JC 5C 3C 2C"


def test_throwing_away_a_nil_is_a_blunder():
    view = movers_view(position({"W": HOPELESS}, (3, 5, 3, 0), "4C 6C 7C"))
    graded = grade_move(view, play("JC"))
    assert (graded.grade, graded.seat, graded.step) == ("blunder", 3, 7)
    assert graded.best in map(play, ("5C", "3C", "2C"))
    assert graded.cost > 80
    assert "Nil" in graded.reason.text
    assert graded.points_lost > 80 and 0.05 < graded.win_probability_lost < 0.5
    assert graded.why.code == "duck"
    assert "JC takes the trick" in graded.why.text and "against 0% with JC" in graded.why.text


def test_a_wild_bid_is_a_blunder():
    graded = grade_move(movers_view(position({"N": HOPELESS}, ())), Bid(9))
    assert (graded.grade, graded.best) == ("blunder", Bid(0))


def test_equal_cards_are_equally_good():
    view = movers_view(position({"W": HOPELESS}, (3, 4, 3, 1), "AH KH QH"))
    for card in map(play, ("4H", "3H", "2H")):
        graded = grade_move(view, card)
        assert (graded.grade, graded.best, graded.cost) == ("best", card, 0)


def graded_case(name):
    state, action = reported(name)
    return grade_move(movers_view(state), action)


def test_trumping_the_partners_ace_is_never_best():
    graded = graded_case("partner-ace")
    assert graded.grade != "best"
    assert graded.best.card < parse_card("2S")
    assert "leaves your partner's AC on top, while 8S spends a spade" in graded.why.text


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("king-under-ace", "keeps KS, the top spade"),
        ("nil-ace-bid", "AS is the top spade and always takes a trick"),
        ("low-trump", "KS is harder to beat than TS, which can also lose to QS"),
    ],
)
def test_why_gives_the_fact_that_decides(name, words):
    graded = graded_case(name)
    assert graded.grade in ("inaccuracy", "mistake", "blunder")
    assert words in graded.why.text


def test_a_nil_that_the_ace_has_lost_is_not_played_for():
    graded = graded_case("nil-ace")
    assert graded.reason.text.startswith("Your Nil is already lost")
    assert graded.why is None or "make your Nil" not in graded.why.text


def test_the_order_of_the_cards_passed_does_not_matter():
    state = position(
        {"N": "AS KH 4H 3H 2H 6D 4D 3D 2D 5C 4C 3C 2C"}, (0, 3, 5, 3), standing=Standing(Rules(nil_pass=2))
    )
    first = choose(movers_view(state), "sharp")
    second = choose(movers_view(apply(state, first)), "sharp")
    assert [grade_move(movers_view(state), action).grade for action in (first, second)] == ["best", "best"]
    assert grade_move(movers_view(state), Pass(parse_card("2C"))).grade != "best"


def test_the_chance_of_winning_follows_the_hand_to_its_known_end():
    state = deal(Standing(DEFAULT_RULES, (480, 100), hand_number=9), 0, 1)
    while not state.over:
        state = apply(state, choose(movers_view(state), "regular"))
    chances = chances_in(state)
    assert [(each.hand_number, each.trick) for each in chances] == [(9, trick) for trick in range(1, 14)]
    assert state.result.winner == 0
    assert min(each.probabilities[0] for each in chances) > 0.8
    assert chances[-2].probabilities == chances[-1].probabilities == (1, 0)


@pytest.mark.parametrize("seed", range(2))
def test_sharps_own_play_passes(seed):
    state = deal(Standing(), seed, seed)
    while not state.over:
        # Not the review's own seed, under which every move would be the best by definition.
        state = apply(state, choose(movers_view(state), "sharp", seed + 1))
    graded = review_hand(state, range(4))
    assert [move.step for move in graded] == list(range(56))
    assert max(move.cost - 2 * move.cost_error for move in graded) < 10  # none is surely a mistake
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
        (12, 4, "mistake"),
        (12, 4.6, "fine"),
        (9.9, 0, "inaccuracy"),
        (25, 10, "blunder"),
        (40, 20, "fine"),
    ],
)
def test_a_cost_beyond_the_noise_is_flagged_and_graded_by_its_size(cost, error, grade):
    assert grade_for(cost, error) == grade


def test_only_a_grade_that_could_change_is_sampled_further():
    assert [is_in_doubt(cost, 2) for cost in (-2, 1, 12, 17, 24, 40)] == [False, True, True, False, True, False]
    assert not is_in_doubt(10, 0.5)


@pytest.mark.parametrize("preset", ["blind_nil", "jokers", "cutthroat"])
def test_a_move_that_the_table_of_values_ranks_higher_is_never_flagged(preset):
    rng, flagged = random.Random(1), 0
    hands = (random_hand(rng, Rules(**PRESETS[preset])) for _ in range(10))
    moves = (move for states in hands for move in list(zip(states, states[-1].actions(), strict=False))[::5])
    for state, action in moves:
        graded = grade_move(view := movers_view(state), action)
        if graded.grade not in ("best", "fine"):
            ranked = {value.action: merit(value) for value in evaluate(view, VIEWERS_SEED, VIEWERS_EFFORT).actions}
            assert ranked[graded.best] >= ranked[action]
            if (flagged := flagged + 1) == 3:
                break
    assert flagged == 3


def test_a_cutthroat_review_has_each_seats_chances_and_no_word_of_a_partner():
    before = Standing(Rules(**PRESETS["cutthroat"] | {"max_hands": 1}))
    state, rng = deal(before, 0, 2), random.Random(2)
    while not state.over:
        state = apply(state, random_action(rng, state))
    chances = chances_in(state)
    assert all(len(each.probabilities) == 4 and sum(each.probabilities) == pytest.approx(1) for each in chances)
    assert chances[-1].probabilities[state.result.winner] == 1
    texts = [reason.text for move in review_hand(state, (0, 1)) for reason in (move.reason, move.why) if reason]
    assert len(texts) > 28
    assert [text for text in texts if re.search("partner|team|opponents", text)] == []

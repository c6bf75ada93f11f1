"""Casual and Regular."""

import hashlib
import random
from functools import partial

import pytest

from engine import arena
from engine.bots import choose, decide, version
from engine.bots.shortlist import shortlist
from engine.cards import PRINTED_NAMES, members
from engine.rules import PRESETS, Rules
from engine.scoring import Standing
from engine.state import Bid
from engine.view import movers_view
from tests.engine.helpers import position, random_hand, random_partnership_rules, reshuffled

both_levels = pytest.mark.parametrize("level", ["casual", "regular"])
every_seat = pytest.mark.parametrize("turned", range(4))

MIDDLING = "KS 9S 2S AH 9H 8H 4H 3H QD 9D KC TC 3C"
NO_CLUBS = "KS 9S 2S AH 9H 8H 4H 3H QD 9D 7D 6D 2D"
HOPELESS = "3S 2S 7H 4H 3H 2H 6D 4D 2D 8C 5C 3C 2C"
# North wins the first two tricks and leads to the third.
TWO_TRICKS = "AC 2C 3C 4C AD 2D 9D 3D "


def move(level, seat, hand, bids, plays="", **how):
    action = choose(movers_view(position({seat: hand}, bids, plays, **how)), level)
    return action.bid if isinstance(action, Bid) else PRINTED_NAMES[action.card]


@both_levels
def test_moves_are_shortlisted_and_blind_to_hidden_cards_under_any_house_rules(level):
    rng = random.Random(1)
    for _ in range(40):
        for state in random_hand(rng)[:-1]:
            view = movers_view(state)
            decision = decide(view, level)
            ranked = [decision.action, *(other.action for other in decision.alternatives)]
            numbers = {action.bid if state.bidding else action.card for action in ranked}
            options = shortlist(view, level).moves
            assert numbers <= set(members(options))
            assert len(numbers) == min(options.bit_count(), 4)
            assert decide(movers_view(reshuffled(rng, state, view.seat)), level) == decision


@both_levels
@every_seat
@pytest.mark.parametrize(
    ("seat", "hand", "bids", "plays", "sensible"),
    [
        pytest.param("W", MIDDLING, (3, 3, 3, 3), "2C 4C 9C", "TC", id="wins cheaply"),
        pytest.param("W", MIDDLING, (3, 3, 3, 3), "2C JC 9C", "3C", id="leaves the trick to its partner"),
        pytest.param("W", MIDDLING, (3, 3, 3, 3), "AC JC 9C", "3C", id="keeps its king from the ace"),
        pytest.param("W", NO_CLUBS, (3, 3, 3, 3), "AC JC 9C", "2S", id="trumps low"),
        pytest.param("W", MIDDLING, (3, 3, 3, 0), "2C 4C JC", "TC", id="sheds its highest loser for a Nil"),
        pytest.param("S", MIDDLING, (0, 3, 3, 3), "9C 4C", "TC KC", id="overtakes its partner's Nil"),
        pytest.param("E", MIDDLING, (3, 3, 3, 0), "4C", "KC", id="plays high ahead of its partner's Nil"),
        pytest.param("W", MIDDLING, (0, 3, 3, 3), "9C 4C 5C", "3C", id="stays under an opposing Nil"),
        pytest.param("S", MIDDLING, (1, 1, 1, 1), TWO_TRICKS + "2H TH", "9H", id="ducks once the contract is safe"),
    ],
)
def test_plain_good_play(level, turned, seat, hand, bids, plays, sensible):
    assert move(level, seat, hand, bids, plays, turned=turned) in sensible.split()


@both_levels
def test_it_leads_low_at_a_nil(level):
    assert move(level, "N", "KS 9S 2S AH 9H 8H 2H QD 9D 2D KC TC 2C", (2, 0, 2, 4)) in ("2H", "2D", "2C")


@both_levels
def test_a_broken_nil_leaves_the_tricks_that_count_to_its_partner(level):
    plays = "2D 3D 4D QD 3H KH 2H 5H 2C JC 4C"
    assert move(level, "W", MIDDLING, (3, 5, 3, 0), plays) in ("TC", "3C")


@both_levels
def test_bids_follow_the_hand(level):
    assert move(level, "N", HOPELESS, ()) == 0
    assert move(level, "N", HOPELESS, (), standing=Standing(Rules(nil_allowed=False))) == 1
    assert 2 <= move(level, "N", MIDDLING, ()) <= 4
    assert move(level, "N", "AS KS QS JS TS 9S 8S AH KH AD KD AC 2C", ()) >= 9


def test_regular_weighs_what_a_nil_is_worth():
    hand = "9S 3S KH 4H 3H 2H AD 4D 3D 2D 8C 3C 2C"
    bids = [move("regular", "S", hand, (4, 3), standing=Standing(Rules(nil_value=value))) for value in (100, 5)]
    assert bids[0] == 0 < bids[1]


def test_regular_takes_bags_that_cost_nothing_and_plays_to_set():
    plays = TWO_TRICKS + "2H TH"
    assert move("regular", "S", MIDDLING, (1, 1, 1, 1), plays, standing=Standing(Rules(bag_limit=None))) == "AH"
    assert move("regular", "S", MIDDLING, (1, 4, 1, 4), plays) == "AH"


def test_regular_bids_for_the_game():
    def bid(hand, scores):
        return move("regular", "W", hand, (3, 3, 3), standing=Standing(scores=scores))

    # A win in hand is not risked on a Nil, and a game that is otherwise lost is.
    risky = "9S 3S 9H 4H 3H 2H JD 6D 3D QC 8C 5C 2C"
    assert bid(risky, (0, 0)) == 0 < bid(risky, (300, 480))
    riskier = "QS 3S KH 8H 3H 2H AD 9D 5D QC 9C 5C 2C"
    assert bid(riskier, (0, 0)) > 0 == bid(riskier, (460, 410))


@pytest.mark.parametrize("preset", PRESETS)
def test_regular_beats_casual(preset):
    rules = Rules(**PRESETS[preset])
    teams = [(player, player) for player in (partial(choose, level=level) for level in ("regular", "casual"))]
    # Suicide has more luck in it than the others, and cutthroat a smaller lead.
    count = {"suicide": 300, "cutthroat": 350}.get(preset, 200)
    deals = [arena.play_duplicate(teams, rules, 1, number, whole_game=False) for number in range(count)]
    lead, error = arena.lead_per_hand(deals, rules)
    assert lead > 3 * error


def signature_of(level, partners):
    rng = random.Random(1)
    if partners:
        hands = [random_hand(rng) for _ in range(30)]
        hands += [random_hand(rng, random_partnership_rules(rng)) for _ in range(30)]
    else:
        hands = [random_hand(rng, Rules(**PRESETS["cutthroat"], blind_nil=number % 4 == 0)) for number in range(20)]
    moves = [choose(movers_view(state), level) for hand in hands for state in hand[:-1]]
    return f"{version(level)}:{hashlib.sha256(repr(moves).encode()).hexdigest()[:12]}"


@pytest.mark.parametrize(
    ("level", "partners", "signature"),
    [
        ("casual", True, "3:39b5a9534ba4"),
        ("regular", True, "3:db0be51a5d06"),
        ("casual", False, "3:27389231339c"),
        ("regular", False, "3:d699e6f63e97"),
    ],
)
def test_a_change_of_play_needs_a_new_version(level, partners, signature):
    assert signature_of(level, partners) == signature

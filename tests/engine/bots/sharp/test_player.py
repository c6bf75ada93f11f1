import hashlib
import random
from functools import partial

import pytest

from engine import arena
from engine.bots import choose, decide, version
from engine.bots.etiquette import candidates
from engine.bots.sharp.inference import WEIGHTS_FILE
from engine.bots.sharp.rows import move_of
from engine.cards import members
from engine.dealing import deal
from engine.rules import DEFAULT_RULES, Rules
from engine.scoring import Standing
from engine.view import movers_view
from tests.engine.helpers import position, random_hand, random_state, reshuffled


@pytest.mark.parametrize("effort", [0, 1])
def test_moves_are_polite_and_blind_to_hidden_cards_under_any_house_rules(effort):
    rng = random.Random(effort)
    for _ in range(8):
        for state in random_hand(rng)[:-1]:
            view = movers_view(state)
            decision = decide(view, "sharp", 7, effort)
            ranked = [decision.action, *(other.action for other in decision.alternatives)]
            assert set(map(move_of, ranked)) <= set(members(candidates(view)))
            values = [0, *(other.value for other in decision.alternatives)]
            assert values == sorted(values, reverse=True)
            assert decide(movers_view(reshuffled(rng, state, view.seat)), "sharp", 7, effort) == decision


def test_the_seed_matters_to_the_search_alone():
    rng = random.Random(1)
    views = [movers_view(random_state(rng, DEFAULT_RULES)) for _ in range(30)]

    def decisions(seed, effort):
        return [decide(view, "sharp", seed, effort) for view in views]

    assert decisions(1, 0) == decisions(2, 0)
    assert decisions(1, 1) == decisions(1, 1) != decisions(-(2**63), 1)


def test_the_search_begins_with_the_fifth_trick():
    hands = [random_hand(random.Random(seed), DEFAULT_RULES) for seed in range(4)]
    views = [movers_view(state) for states in hands for state in states[:-1]]
    searched = [view.table.step for view in views if decide(view, "sharp", 1, 1) != decide(view, "sharp", 1, 0)]
    assert min(searched) == 4 + 4 * 4


def bid(hand, earlier, **standing):
    return choose(movers_view(position({"W": hand}, earlier, standing=Standing(**standing))), "sharp").bid


def test_it_weighs_what_a_nil_is_worth():
    # Played out, Nil is about 60 points ahead when it is worth 100, and 25 behind when it is worth 5.
    hand = "9S 3S AH 4H 3H 2H AD KD 4D 3D 2D 3C 2C"
    assert bid(hand, (3, 4, 3)) == 0 < bid(hand, (3, 4, 3), rules=Rules(nil_value=5))


def test_the_cheaper_a_nil_the_less_it_is_bid():
    def nils(value):
        standing = Standing(Rules(nil_value=value))
        return sum(choose(movers_view(deal(standing, 0, seed)), "sharp").bid == 0 for seed in range(500))

    assert 3 * nils(1) < 2 * nils(25) < 2 * nils(50)


def test_it_risks_a_nil_only_when_the_game_is_otherwise_lost():
    hand = "JS 3S KH 8H 3H 2H AD 9D 5D QC 9C 5C 2C"
    assert bid(hand, (3, 3, 3)) > 0 == bid(hand, (3, 3, 3), scores=(470, 410))


def test_the_network_alone_beats_regular():
    teams = [(player, player) for player in (partial(choose, level=level, effort=0) for level in ("sharp", "regular"))]
    deals = [arena.play_duplicate(teams, DEFAULT_RULES, 1, number, whole_game=False) for number in range(150)]
    lead, error = arena.lead_per_hand(deals, DEFAULT_RULES)
    assert lead > 3 * error


def test_the_version_is_the_hash_of_small_weights():
    weights = WEIGHTS_FILE.read_bytes()
    assert len(weights) <= 3_000_000
    assert version("sharp") == hashlib.sha256(weights).hexdigest()[:12]


@pytest.mark.parametrize(("effort", "hands", "signature"), [(0, 10, "42cef9d4b452"), (None, 2, "4a60e0b45495")])
def test_a_change_of_play_is_noticed(effort, hands, signature):
    """Show with `spades arena` that the change helps, then update the signature."""
    rng = random.Random(1)
    moves = [choose(movers_view(state), "sharp", 1, effort) for _ in range(hands) for state in random_hand(rng)[:-1]]
    assert hashlib.sha256(repr(moves).encode()).hexdigest()[:12] == signature

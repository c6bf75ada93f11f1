import random
import shutil
from functools import partial

import pytest

from engine import arena
from engine.bots import choose, decide, version
from engine.bots.sharp import player
from engine.bots.sharp.inference import CUTTHROAT_WEIGHTS_FILE, WEIGHTS_FILE
from engine.cards import mask_of, members, suit_mask, suit_of
from engine.dealing import deal
from engine.notation import parse_card
from engine.rules import DEFAULT_RULES, PRESETS, Rules
from engine.scoring import Standing
from engine.state import Bid, Look, Pass, move_number
from engine.view import movers_view
from tests.engine.helpers import position, random_hand, random_state, random_variant_rules, reshuffled


@pytest.mark.parametrize("effort", [0, 1])
def test_moves_are_legal_and_blind_to_hidden_cards_under_any_house_rules(effort):
    rng = random.Random(effort)
    for _ in range(8):
        for state in random_hand(rng, random_variant_rules(rng))[:-1]:
            view = movers_view(state)
            decision = decide(view, "sharp", 7, effort)
            ranked = [decision.action, *(other.action for other in decision.alternatives)]
            assert set(map(move_number, ranked)) <= set(members(view.legal))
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


def test_it_ranks_only_the_moves_that_it_is_offered():
    rng = random.Random(1)
    for _ in range(100):
        view = movers_view(random_state(rng, random_variant_rules(rng)))
        offered = rng.sample(members(view.legal), min(view.legal.bit_count(), 3))
        assert {move for move, _ in player.rank(view, mask_of(offered), 1, 1)} <= set(offered)


def bid(hand, earlier, **standing):
    return choose(movers_view(position({"W": hand}, earlier, standing=Standing(**standing))), "sharp").bid


def test_it_weighs_what_a_nil_is_worth():
    # Played out, Nil is about 60 points ahead when it is worth 100, and 25 behind when it is worth 5.
    hand = "9S 3S AH 4H 3H 2H AD KD 4D 3D 2D 3C 2C"
    assert bid(hand, (3, 4, 3)) == 0 < bid(hand, (3, 4, 3), rules=Rules(nil_value=5))


def test_the_cheaper_a_nil_the_less_it_is_bid():
    def nils(value):
        standing = Standing(Rules(nil_value=value))
        return sum(choose(movers_view(deal(standing, 0, seed)), "sharp", effort=0).bid == 0 for seed in range(500))

    assert 3 * nils(1) < 2 * nils(25) < 2 * nils(50)


def test_it_risks_a_nil_only_when_the_game_is_otherwise_lost():
    hand = "JS 3S KH 8H 3H 2H AD 9D 5D QC 9C 5C 2C"
    assert bid(hand, (3, 3, 3)) > 0 == bid(hand, (3, 3, 3), scores=(470, 410))


def test_a_nil_passes_the_higher_of_two_equal_cards_so_that_its_partner_can_cover_the_other():
    hand, standing = "KS QS 7H 4H 3H 2H 6D 4D 2D 6C 5C 3C 2C", Standing(Rules(nil_pass=1))
    view = movers_view(position({"N": hand}, (0, 3, 5, 3), standing=standing))
    assert choose(view, "sharp") == choose(view, "sharp", effort=0) == Pass(parse_card("KS"))


@pytest.mark.parametrize(("cards_passed", "action"), [(2, Bid(0, blind=True)), (0, Look())])
def test_it_bids_blind_only_where_a_pass_makes_that_pay(cards_passed, action):
    # Played out, a Blind Nil is made five times in six after a pass of two cards, and once in six with none.
    standing = Standing(Rules(blind_nil=True, blind_nil_pass=cards_passed), (100, 220))
    assert choose(movers_view(deal(standing, 3, 1)), "sharp") == action


def test_it_does_not_look_where_it_would_bid_nil_whatever_it_saw():
    rules = Rules(deck="jokers_deuces", blind_nil=True, blind_nil_behind=None, blind_nil_pass=4, nil_pass=4)
    view = movers_view(position({}, (5, 2, 5), first="W", standing=Standing(rules)))
    assert {choose(view, "sharp", seed) for seed in range(3)} == {Bid(0, blind=True)}


def test_a_nil_passes_from_the_top_of_a_suit_and_gets_cards_back_from_the_bottom():
    rng = random.Random(1)
    states = [state for _ in range(40) for state in random_hand(rng, Rules(nil_pass=2)) if state.passing]
    assert len(states) > 20
    for view in map(movers_view, states):
        card = choose(view, "sharp", effort=1).card
        suit = members(suit_mask(suit_of(card), view.hand))
        assert card == suit[-1 if view.table.bids[view.seat] == 0 else 0]


@pytest.mark.parametrize("preset", ["classic", "cutthroat"])
def test_the_network_alone_beats_regular(preset):
    rules = Rules(**PRESETS[preset])
    teams = [(each, each) for each in (partial(choose, level=level, effort=0) for level in ("sharp", "regular"))]
    deals = [arena.play_duplicate(teams, rules, 1, number, whole_game=False) for number in range(150)]
    lead, error = arena.lead_per_hand(deals, rules)
    assert lead > 3 * error


def test_the_weights_are_small():
    assert WEIGHTS_FILE.stat().st_size + CUTTHROAT_WEIGHTS_FILE.stat().st_size <= 3_000_000


def test_the_version_follows_the_weights_the_search_and_the_shared_filters(tmp_path, monkeypatch):
    shipped = version("sharp")
    bots = shutil.copytree(WEIGHTS_FILE.parents[1], tmp_path / "bots", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(player, "WEIGHTS_FILE", bots / "sharp/weights.npz")
    versions = [player.version.__wrapped__()]
    for name in (
        "sharp/weights.npz",
        "sharp/cutthroat-weights.npz",
        "sharp/search.py",
        "etiquette.py",
        "regular/play.py",
    ):
        (bots / name).write_bytes((bots / name).read_bytes() + b"\n")
        versions.append(player.version.__wrapped__())
    assert versions[0] == shipped
    assert len(set(versions)) == 5
    assert versions[-1] == versions[-2]

"""Casual and Regular under the options beyond the classic game."""

import random

import pytest

from engine.bots import choose
from engine.view import movers_view
from tests.engine.helpers import random_hand, random_variant_rules, reshuffled

both_levels = pytest.mark.parametrize("level", ["casual", "regular"])


@both_levels
def test_moves_are_legal_and_blind_to_hidden_cards_under_any_options(level):
    rng = random.Random(1)
    for _ in range(60):
        for state in random_hand(rng, random_variant_rules(rng))[:-1]:
            action = choose(movers_view(state), level)
            assert action in state.legal_actions()
            assert choose(movers_view(reshuffled(rng, state, state.turn)), level) == action

import random
from collections import Counter
from itertools import permutations
from math import prod

import numpy as np
import pytest

from engine.bots.sharp.inference import shipped_networks
from engine.bots.sharp.likelihood import log_likelihoods
from engine.bots.sharp.rows import HAND, history_rows
from engine.bots.sharp.sampling import draw_deals
from engine.cards import members
from engine.reducer import apply
from engine.state import new_hand
from engine.view import movers_view
from tests.engine.helpers import position, random_hand, random_state


def draw(view, count, odds, seed=1):
    randoms = np.random.default_rng(seed).random((count, 39))
    return draw_deals(history_rows(view.table)[-1], odds, randoms)


def test_every_deal_could_have_led_to_what_the_seat_has_seen():
    rng = random.Random(1)
    for seed in range(150):
        view = movers_view(random_state(rng))
        table, odds = view.table, np.random.default_rng(seed).uniform(0.01, 1, (52, 3))
        for hands in draw(view, 5, odds, seed)[:, HAND : HAND + 4].tolist():
            dealt = tuple(held | played for held, played in zip(hands, table.played, strict=True))
            assert hands[view.seat] == view.hand
            assert [hand.bit_count() for hand in dealt] == [13] * 4
            assert sum(dealt) == 2**52 - 1
            state = new_hand(table.standing, table.dealer, dealt)
            for action in table.actions():
                state = apply(state, action)  # raises at a revoke
            assert movers_view(state) == view


@pytest.mark.parametrize("seed", range(4))
def test_deals_come_in_proportion_to_their_odds(seed):
    view = movers_view(random_hand(random.Random(seed))[48])
    others = [(view.seat + offset) % 4 for offset in (1, 2, 3)]
    odds, unseen = np.random.default_rng(seed).uniform(0.2, 1, (52, 3)), members(view.table.unseen)
    exact = {}
    for holders in set(permutations([0, 0, 1, 1, 2, 2])):
        placed = list(zip(unseen, holders, strict=True))
        hands = tuple(sum(1 << card for card, holder in placed if holder == offset) for offset in range(3))
        if not any(hand & view.table.voids[seat] for hand, seat in zip(hands, others, strict=True)):
            exact[hands] = prod(odds[card, holder] for card, holder in placed)

    drawn = Counter(map(tuple, draw(view, 20_000, odds)[:, HAND:][:, others].tolist()))
    assert drawn.keys() <= exact.keys()
    for hands, weight in exact.items():
        assert drawn[hands] / 20_000 == pytest.approx(weight / sum(exact.values()), abs=0.012)


def test_a_nil_bid_counts_against_high_spades_and_rules_no_deal_out():
    view = movers_view(position({"E": "9S 3S KH 4H 3H 2H AD 4D 3D 2D 8C 3C 2C"}, (0,)))
    deals = draw(view, 2000, np.ones((52, 3)))
    likelihoods, _ = log_likelihoods(shipped_networks(), history_rows(view.table), deals, np.array([0]))
    holds_an_honour = deals[:, HAND] >> 49 != 0
    assert np.isfinite(likelihoods).all()
    assert np.exp(likelihoods[~holds_an_honour]).mean() > 3 * np.exp(likelihoods[holds_an_honour]).mean()

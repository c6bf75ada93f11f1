import random
from collections import Counter
from itertools import permutations
from math import prod

import numpy as np
import pytest

from engine.bots.sharp.inference import shipped_networks
from engine.bots.sharp.likelihood import likelihoods, telling_steps
from engine.bots.sharp.moves import history_rows, moves_of
from engine.bots.sharp.sampling import draw_deals
from engine.cards import TRUMPS, members
from engine.reducer import apply
from engine.rules import Rules
from engine.scoring import Standing
from engine.state import new_hand
from engine.view import movers_view
from tests.engine.helpers import cards, position, random_hand, random_variant_rules


def draw(view, count, odds, seed=1):
    return draw_deals(history_rows(view.table)[-1], odds, count, np.random.default_rng(seed))


def norths_likelihoods(view, deals, steps):
    history, moves = history_rows(view.table), moves_of(view.table)
    assert set(steps) <= set(telling_steps(history, moves, 0))
    return likelihoods(shipped_networks(), history, moves, deals[:, 0].copy(), np.array(steps))[0].mean(axis=1)


def fits(table, seat, hand):
    counted = table.trumps_left(seat) in (-1, (hand & TRUMPS).bit_count())
    return counted and not hand & table.voids[seat] and not table.passed_to(seat) & ~hand


def replayed(table, hands):
    """The state that has these hands now. Each pass that was not seen sends one card there and back."""
    held = [hand | played for hand, played in zip(hands, table.played, strict=True)]
    passes = list(table.passes)
    for at, seat in enumerate(table.passers[: len(passes)]):
        if table.passes[at] is None:
            nil_seat = seat if table.bids[seat] == 0 else seat ^ 2
            passes[at] = members(held[nil_seat])[table.passers[:at].count(seat)]
    state = new_hand(
        table.standing, table.dealer, tuple(map(table._replace(hands=hands, passes=passes).dealt, range(4)))
    )
    for action in table._replace(passes=passes).actions():
        state = apply(state, action)  # raises at a revoke, a card not held or a miscounted bid
    return state


def test_every_deal_could_have_led_to_what_the_seat_has_seen():
    rng = random.Random(1)
    for seed in range(80):
        states = random_hand(rng, random_variant_rules(rng))[:-1]
        for view in map(movers_view, (rng.choice(states[:12]), rng.choice(states))):
            table, odds = view.table, np.random.default_rng(seed).uniform(0.01, 1, (57, 3))
            for hands in draw(view, 3, odds, seed).tolist():
                assert [hand.bit_count() for hand in hands] == list(map(table.cards_left, range(4)))
                assert sum(hands) + sum(table.played) == table.standing.rules.codes.deck
                assert movers_view(replayed(table, hands)) == view


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(deck="jokers", bidding="mirror"), Rules(bidding="suicide", nil_pass=4)]
)
@pytest.mark.parametrize("seed", range(3))
def test_deals_come_in_proportion_to_their_odds(seed, rules):
    view = movers_view(random_hand(random.Random(seed), rules)[-9])
    others = [(view.seat + offset) % 4 for offset in (1, 2, 3)]
    odds, unseen = np.random.default_rng(seed).uniform(0.2, 1, (57, 3)), members(view.table.unseen)
    exact = {}
    for holders in set(permutations([0, 0, 1, 1, 2, 2])):
        placed = list(zip(unseen, holders, strict=True))
        hands = tuple(sum(1 << card for card, holder in placed if holder == offset) for offset in range(3))
        if all(fits(view.table, seat, hand) for hand, seat in zip(hands, others, strict=True)):
            exact[hands] = prod(odds[card, holder] for card, holder in placed)

    drawn = Counter(map(tuple, draw(view, 20_000, odds)[:, others].tolist()))
    assert drawn.keys() <= exact.keys()
    for hands, weight in exact.items():
        assert drawn[hands] / 20_000 == pytest.approx(weight / sum(exact.values()), abs=0.012)


def test_a_nil_bid_counts_against_high_spades_and_rules_no_deal_out():
    view = movers_view(position({"E": "9S 3S KH 4H 3H 2H AD 4D 3D 2D 8C 3C 2C"}, (0,)))
    deals = draw(view, 2000, np.ones((57, 3)))
    chances, holds_an_honour = norths_likelihoods(view, deals, [0]), deals[:, 0] >> 49 != 0
    assert (chances > 0).all()
    assert chances[~holds_an_honour].mean() > 3 * chances[holds_an_honour].mean()


def test_a_blind_nil_that_passes_middling_cards_has_no_high_spade_left():
    standing = Standing(Rules(blind_nil=True, blind_nil_behind=None))
    hand = "9S 3S KH 9H 4H 3H 2H AD 8D 4D 3D 2D 8C 3C 2C"
    view = movers_view(position({"S": hand}, (0, 3, 4, 3), standing=standing, blind="N", passes="9H 8D"))
    deals = draw(view, 2000, np.ones((57, 3)))
    chances, holds_an_honour = norths_likelihoods(view, deals, [6, 7]), deals[:, 0] & cards("AS KS") != 0
    assert chances[~holds_an_honour].mean() > 3 * chances[holds_an_honour].mean()

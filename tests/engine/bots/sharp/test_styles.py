"""Sharp reads from each seat's moves how it plays, and has it play on that way."""

import numpy as np
import pytest

from engine.bots import choose
from engine.bots.sharp import outcomes
from engine.bots.sharp.deals import Belief, Weighing
from engine.bots.sharp.inference import shipped_networks
from engine.bots.sharp.moves import history_rows
from engine.bots.sharp.rollouts import after_each, loose_slips, play_on
from engine.bots.sharp.rows import CASUAL, HAND, LOOSE, PLAYS_IN_HAND, REGULAR, SHARP, STYLE
from engine.cards import members
from engine.dealing import deal
from engine.reducer import apply
from engine.rules import Rules
from engine.scoring import Standing
from engine.view import movers_view

STYLE_OF = {"sharp": SHARP, "regular": REGULAR, "casual": CASUAL}


def state_after(plays, level, seed, partners=True):
    state = deal(Standing(Rules(partners=partners)), 0, seed)
    while len(state.plays) < plays:
        state = apply(state, choose(movers_view(state), level, effort=0))
    return state


def drawn(state, count, **weighing):
    return Belief(shipped_networks(state.standing.rules), movers_view(state), 1, Weighing(**weighing)).draw(count)


@pytest.mark.parametrize("partners", [True, False])
@pytest.mark.parametrize("level", STYLE_OF)
def test_nine_tricks_show_how_the_others_play(level, partners):
    shares = np.zeros(CASUAL + 1)
    for seed in range(12):
        state = state_after(36, level, seed, partners)
        rows, weights, _ = drawn(state, 100)
        for seat in {0, 1, 2, 3} - {state.turn}:
            np.add.at(shares, rows[:, STYLE + seat], weights)
    assert shares[STYLE_OF[level]] > shares.sum() / 2


def test_styles_split_the_deals_and_change_neither_their_weights_nor_the_mover():
    def by_deal(deals):
        _, which = np.unique(deals.rows[:, HAND : HAND + 4], axis=0, return_inverse=True)
        return np.bincount(which, deals.weights).tolist()

    state = state_after(44, "regular", 1)
    styled, plain = drawn(state, 200), drawn(state, 200, reads_styles=False)
    assert len(styled.rows) > len(plain.rows)
    assert by_deal(styled) == by_deal(plain)
    assert (styled.rows[:, STYLE + state.turn] == SHARP).all()


def test_the_coach_has_every_seat_play_on_as_sharp(monkeypatch):
    def watched(networks, rows, *more, **options):
        styles.update(rows[:, STYLE : STYLE + 4].ravel().tolist())
        return play_on(networks, rows, *more, **options)

    styles, view = set(), movers_view(state_after(36, "casual", 1))
    monkeypatch.setattr(outcomes, "play_on", watched)
    outcomes.Playouts(view, 1).sample(members(view.legal), 50)
    assert styles == {SHARP}


@pytest.mark.parametrize(("style", "slips"), [(LOOSE, True), (SHARP, False), (CASUAL, False)])
def test_only_a_loose_seat_slips_and_a_deal_has_the_same_luck_after_each_move(style, slips):
    state = state_after(20, "sharp", 1)
    deals, card = np.tile(history_rows(state)[-1], (20, 1)), members(movers_view(state).legal)[0]
    deals[:, STYLE : STYLE + 4] = style
    rows = after_each([card, card], deals)
    play_on(shipped_networks(), rows, PLAYS_IN_HAND, loose_slips(np.random.default_rng(1), len(deals)))
    np.testing.assert_equal(rows[:20], rows[20:])
    assert (len(np.unique(rows, axis=0)) > 1) == slips

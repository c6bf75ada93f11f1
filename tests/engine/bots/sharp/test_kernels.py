"""Sharp's compiled rules against the engine's own."""

import random
import subprocess
import sys

import numpy as np
import pytest

from engine.bots.etiquette import candidates
from engine.bots.sharp import rows
from engine.bots.sharp.encoding import seat_inputs
from engine.bots.sharp.inference import shipped_networks
from engine.bots.sharp.outlook import settle
from engine.cards import members
from engine.rules import CHOICES, NULLABLE, RANGES, Rules
from engine.view import movers_view
from tests.engine.helpers import random_hand, random_state, reshuffled

ONE_RULE_CHANGED = [
    {"nil_allowed": False},
    *({name: value} for name, values in CHOICES.items() for value in values),
    *({name: value} for name, ends in RANGES.items() for value in ends),
    *({name: None} for name in sorted(NULLABLE)),
]


def assert_kernels_agree(states):
    history = rows.history_rows(states[-1])
    for row, state in zip(history, states, strict=True):
        columns = (rows.HAND, rows.BID, rows.WON, rows.VOIDS)
        assert [tuple(row[at : at + 4]) for at in columns] == [state.hands, state.bids, state.tricks_won, state.voids]
        assert bool(row[rows.BROKEN]) == state.spades_broken
        if not state.over:
            assert rows.mover(row) == state.turn
            assert rows.legal_moves(row) == state.legal_mask()
            assert rows.polite_moves(row) == candidates(movers_view(state))

    settled, result = settle(history[-1:], shipped_networks().log_odds), states[-1].result
    assert tuple(settled.rows[0, rows.SCORE : rows.SCORE + 2]) == result.after.scores
    assert tuple(settled.rows[0, rows.BAGS : rows.BAGS + 2]) == result.after.bags
    assert settled.game_over[0] == bool(result.end_reason)
    if result.end_reason:
        assert settled.chance[0] == {0: 1, 1: 0, None: 0.5}[result.winner]


@pytest.mark.parametrize("change", [change for change in ONE_RULE_CHANGED if not Rules(**change).is_variant], ids=str)
def test_playouts_agree_under_each_house_rule(change):
    rng = random.Random(str(change))
    for _ in range(8):
        assert_kernels_agree(random_hand(rng, Rules(**change)))


def test_playouts_agree_under_mixed_house_rules():
    rng = random.Random(1)
    for _ in range(100):
        assert_kernels_agree(random_hand(rng))


def test_a_second_process_loads_every_kernel_from_the_cache_and_agrees():
    script = f"""
import random, runpy
from numba.core import event
from engine import bots, review
from engine.view import movers_view

tests = runpy.run_path({__file__!r})
with event.install_recorder("numba:compile") as compiled:
    bots.warm()
    states = tests["random_hand"](random.Random(1))
    for state, action in zip(states[:20], states[-1].actions()):
        review.grade_move(movers_view(state), action)
    tests["test_playouts_agree_under_mixed_house_rules"]()
print(len(compiled.buffer))
"""
    runs = [subprocess.run([sys.executable, "-c", script], capture_output=True) for _ in range(2)]
    assert [run.returncode for run in runs] == [0, 0], runs
    assert runs[1].stdout.split() == [b"0"]


def test_every_polite_card_is_an_option_or_equal_to_one():
    rng = random.Random(1)
    for _ in range(30):
        for row in rows.history_rows(random_hand(rng)[-1])[rows.BIDS_IN_HAND : -1]:
            runs = [rows.equal_cards(row, card) for card in members(rows.distinct_moves(row))]
            assert sum(runs) == rows.polite_moves(row)


def test_the_players_inputs_hold_no_hidden_card():
    """Rollouts and training keep all four hands in a row, so the encoder alone keeps each seat honest."""
    rng = random.Random(1)
    for _ in range(300):
        state = random_state(rng)
        both = (rows.history_rows(each)[-1:] for each in (state, reshuffled(rng, state, state.turn)))
        for one, other in zip(*map(seat_inputs, both), strict=True):
            np.testing.assert_array_equal(one, other)

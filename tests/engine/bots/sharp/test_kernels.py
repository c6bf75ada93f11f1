"""Sharp's compiled rules against the engine's own."""

import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from engine import bots
from engine.bots.etiquette import candidates
from engine.bots.sharp import options, rows
from engine.bots.sharp.inference import shipped_networks
from engine.bots.sharp.moves import WAIT, history_rows, make_moves, moves_of, standing_row
from engine.bots.sharp.outlook import BAG_PENALTY, MADE, TOTAL, settle
from engine.rules import CHOICES, NULLABLE, PRESETS, RANGES, Rules
from engine.scoring import Standing
from engine.view import movers_view
from tests.engine.helpers import random_hand, random_variant_rules, reshuffled

RULE_CHANGES = [
    {"nil_allowed": False},
    *({name: value} for name, values in CHOICES.items() for value in values),
    *({name: value} for name, ends in RANGES.items() for value in ends),
    *({name: None} for name in sorted(NULLABLE)),
    *({name: True} for name in ("ten_for_200", "boston_wins")),
    *({"blind_nil": True, "blind_nil_behind": None, "blind_nil_pass": count} for count in (0, 4)),
    {"first_hand_bids_itself": True, "max_hands": 1},
    *({"partners": False} | more for more in ({"max_hands": 1}, {"blind_nil": True}, {"deck": "jokers_ace"})),
    *PRESETS.values(),
]
PHASES = {rows.FACE_DOWN: "bidding", rows.BIDDING: "bidding", rows.PASSING: "passing", rows.PLAYING: "playing"}


def assert_kernels_agree(states):
    """Each state is reached twice: by replaying its history, and by one move from the row before."""
    row = history_rows(states[0])
    for state, move in zip(states, [*moves_of(states[-1]), WAIT], strict=True):
        assert (history_rows(state)[-1] == row).all()
        assert_row_is(row[0], state)
        make_moves(row, np.array([move]))

    settled, result = settle(row, shipped_networks().log_odds), states[-1].result
    sides = len(result.lines)
    assert tuple(settled.rows[0, rows.SCORE : rows.SCORE + sides]) == result.after.scores
    assert tuple(settled.rows[0, rows.BAGS : rows.BAGS + sides]) == result.after.bags
    assert (settled.chance.sum(), settled.points.sum()) == pytest.approx((1, 0), abs=1e-4)
    for sheet, lines in zip(settled.sheets[0, :sides], result.lines, strict=True):
        assert (sheet[TOTAL], sheet[BAG_PENALTY]) == (lines.total, lines.bag_penalty)
        assert lines.contract == 0 or sheet[MADE] == (lines.contract > 0)
    assert settled.game_over[0] == bool(result.end_reason)
    if result.end_reason:
        assert settled.chance[0, :sides] == pytest.approx(
            [(place == 1) / result.places.count(1) for place in result.places]
        )


def assert_row_is(row, state):
    columns = (rows.HAND, rows.BID, rows.WON, rows.VOIDS)
    assert [tuple(row[at : at + 4]) for at in columns] == [state.hands, state.bids, state.tricks_won, state.voids]
    assert bool(row[rows.BROKEN]) == state.spades_broken
    for seat in range(4):
        assert row[rows.RECEIVED + seat] & ~state.played[seat] == state.passed_to(seat)
    if not state.over:
        assert (row[rows.TURN], PHASES[row[rows.PHASE]]) == (state.turn, state.phase)
        assert options.legal_moves(row) == state.legal_mask()
        polite = candidates(movers_view(state))
        # The compiled kernel offers every polite move, or a card equal to it.
        offered = [int(move) for move in shipped_networks().preferences(row[None]).moves[0] if move != WAIT]
        runs = [1 << move if state.bidding else options.equal_cards(row, move) for move in offered]
        assert sum(runs) == polite


@pytest.mark.parametrize("change", RULE_CHANGES, ids=str)
def test_playouts_agree_under_each_house_rule(change):
    rng = random.Random(str(change))
    for _ in range(2):
        assert_kernels_agree(random_hand(rng, Rules(**change)))


def test_playouts_agree_under_mixed_house_rules():
    rng = random.Random(1)
    for _ in range(60):
        assert_kernels_agree(random_hand(rng, random_variant_rules(rng)))


@pytest.mark.parametrize(("tricks", "chance"), [((6, 0, 7, 0), 1), ((0, 13, 0, 0), 0)])
def test_a_boston_wins_whatever_the_score(tricks, chance):
    row = standing_row(Standing(Rules(boston_wins=True), (490 * (1 - chance), 490 * chance)), 0)
    row[rows.BID : rows.BID + 4], row[rows.WON : rows.WON + 4] = 4, tricks
    settled = settle(row[None], shipped_networks().log_odds)
    assert (settled.game_over[0], settled.chance[0, 0]) == (True, chance)


def test_a_second_process_loads_every_kernel_from_the_cache():
    script = """
import random
from numba.core import event
from engine import bots
from engine.bots.sharp.outcomes import Playouts
from engine.view import movers_view
from tests.engine.helpers import random_hand, random_variant_rules

with event.install_recorder("numba:compile") as compiled:
    bots.warm()
    rng = random.Random(1)
    for _ in range(4):
        for view in map(movers_view, random_hand(rng, random_variant_rules(rng))[:-1]):
            bots.choose(view, "sharp", effort=1)
            Playouts(view, 1, varied=True).sample([view.legal.bit_length() - 1], 2)
print(len(compiled.buffer))
"""
    bots.warm()
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=Path(bots.__file__).parents[2])
    assert (run.returncode, run.stdout.split()) == (0, [b"0"]), run


def test_the_players_scores_owe_nothing_to_a_hidden_card():
    """Playouts and training keep all four hands in a row, so the encoder alone keeps each seat honest."""
    rng = random.Random(1)
    for _ in range(40):
        states = random_hand(rng, random_variant_rules(rng))
        for state in (*states[:12], *rng.sample(states[:-1], 6)):
            both = (history_rows(each)[-1:] for each in (state, reshuffled(rng, state, state.turn)))
            for one, other in zip(*map(shipped_networks().preferences, both), strict=True):
                np.testing.assert_array_equal(one, other)

"""A key that missed something that its encoder reads would have a network answer for another position."""

import random

import numpy as np
import pytest

from engine.bots.sharp.encoding import (
    OPEN_SUIT_WIDTH,
    describe_open_suit,
    describe_open_table,
    describe_suit,
)
from engine.bots.sharp.features import TABLE_WIDTH
from engine.bots.sharp.inference import WEIGHTS_FILE, Networks
from engine.bots.sharp.jit import kernel
from engine.bots.sharp.keys import suit_key, table_key
from engine.bots.sharp.moves import history_rows
from engine.bots.sharp.rows import CASUAL, ROW_SIZE, STYLE
from tests.engine.helpers import random_hand, random_variant_rules


@kernel
def _describe_all(rows, keys, inputs):
    for index in range(len(rows)):
        row = rows[index]
        keys[index, 8] = table_key(row, True)
        describe_open_table(row, inputs[index, 8])
        for term in range(8):
            keys[index, term] = suit_key(row, term & 3, term >= 4)
        for suit in range(4):
            describe_suit(row, suit, inputs[index, suit])
            describe_open_suit(row, suit, inputs[index, 4 + suit])


def described(rows):
    keys = np.zeros((len(rows), 9), np.int64)
    inputs = np.zeros((len(rows), 9, max(TABLE_WIDTH, OPEN_SUIT_WIDTH)), np.float32)
    _describe_all(rows, keys, inputs)
    return keys, inputs


@pytest.fixture(scope="module")
def rows():
    rng = random.Random(2)
    states = [state for _ in range(40) for state in random_hand(rng, random_variant_rules(rng))[:-1]]
    rows = np.stack([history_rows(state)[-1] for state in states])
    rows[:, STYLE : STYLE + 4] = np.random.default_rng(2).integers(CASUAL + 1, size=(len(rows), 4))
    return rows


def test_a_change_to_any_column_that_changes_the_inputs_changes_the_key(rows):
    keys, inputs = described(rows)
    rng, changes = np.random.default_rng(3), 0
    for column in range(ROW_SIZE):
        changed = rows.copy()
        changed[:, column] = rng.permutation(rows[:, column])
        new_keys, new_inputs = described(changed)
        differ = (new_inputs != inputs).any(axis=2)
        assert (new_keys != keys)[differ].all(), column
        changes += differ.sum()
    assert changes > 10 * len(rows)


def test_what_the_networks_met_before_changes_no_answer(rows):
    answers = []
    for order in (np.arange(len(rows)), np.random.default_rng(4).permutation(len(rows))):
        networks, back = Networks.load(WEIGHTS_FILE), order.argsort()
        answers.append((networks.preferences(rows[order]).scores[back], networks.values(rows[order])[back]))
    np.testing.assert_equal(*answers)

"""The kernels that run the networks in play, against the plain arithmetic that trains them."""

import random

import numpy as np
import pytest

from engine.bots.sharp.features import TABLE_WIDTH
from engine.bots.sharp.holders import sort_by_card
from engine.bots.sharp.inference import WEIGHTS_FILE, shipped_networks
from engine.bots.sharp.moves import history_rows
from engine.bots.sharp.network import VOICES
from engine.bots.sharp.rows import CASUAL, PASSING, PHASE, PLAYING, SIDE_COUNT, STYLE, TURN
from tests.engine.helpers import random_hand, random_variant_rules
from training import network
from training.inputs import CARD_PLACES, open_inputs, seat_inputs


class PlainLayers:
    def __init__(self):
        with np.load(WEIGHTS_FILE) as saved:
            self.weights = {name: value.astype(np.float64) for name, value in saved.items()}

    def dense(self, name, inputs):
        return inputs @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def relu(self, values):
        return values.clip(0)

    def join(self, parts):
        return np.hstack(parts)

    def take(self, values, indices):
        return values[indices]


@pytest.fixture(scope="module")
def rows():
    """Positions with a choice, each twice, as sampled deals often are."""
    rng = random.Random(1)
    states = [state for _ in range(20) for state in random_hand(rng, random_variant_rules(rng))[:-1]]
    rows = np.stack([history_rows(state)[-1] for state in states])
    return np.repeat(rows[shipped_networks().preferences(rows).moves[:, 1] >= 0], 2, axis=0)


def assert_close(compiled, plain):
    """The kernels keep eight bits of each weight."""
    assert np.abs(compiled - plain).max() < 0.05 * plain.std()


@pytest.mark.parametrize("voice", range(VOICES))
def test_the_player(rows, voice):
    rows, net = rows[rows[:, PHASE] == PLAYING], PlainLayers()
    inputs = seat_inputs(rows)
    scores = shipped_networks().preferences_by_voice(rows).scores[:, voice, :CARD_PLACES].ravel()
    assert np.isfinite(scores).sum() == len(inputs.cards)
    plain = network.card_logits(net, inputs, *network.trunk(net, "player", inputs))
    assert_close(scores[inputs.card_place], plain[:, voice])


@pytest.mark.parametrize("voice", range(VOICES))
def test_the_bidder(rows, voice):
    rows = rows[rows[:, PHASE] < PASSING]
    bids, scores, _ = shipped_networks().preferences_by_voice(rows)
    plain = np.take_along_axis(network.bid_values(PlainLayers(), seat_inputs(rows))[:, voice], bids, axis=1)
    assert_close(scores[:, voice][bids >= 0], plain[bids >= 0])


def test_each_mover_is_scored_in_the_voice_of_its_own_style(rows):
    styled = rows.copy()
    styled[:, STYLE : STYLE + 4] = np.random.default_rng(1).integers(CASUAL + 1, size=(len(rows), 4))
    voices = np.take([0, 0, 0, 1, 2], styled[np.arange(len(rows)), STYLE + rows[:, TURN]])
    expected = shipped_networks().preferences_by_voice(rows).scores[np.arange(len(rows)), voices]
    np.testing.assert_equal(shipped_networks().preferences(styled).scores, expected)


def test_the_critic(rows):
    by_role, by_side = network.critic_outputs(PlainLayers(), open_inputs(rows)), np.zeros((len(rows), 4))
    for at, row in enumerate(rows):
        roles = {2: [0, 1], 4: [0, 2, 3, 4]}[row[SIDE_COUNT]]
        by_side[at, : len(roles)] = np.roll(by_role[at, roles], row[TURN])
    assert set(rows[:, SIDE_COUNT]) == {2, 4}
    assert_close(shipped_networks().values(rows), by_side)


def to_eight_bits(weights):
    fraction, exponent = np.frexp(weights)
    return np.ldexp(np.round(256 * fraction) / 256, exponent)


def test_the_holders(rows):
    net = PlainLayers()
    in_kernels = [name for name in net.weights if name.endswith(".weight") and "holder" not in name]
    # The kernels round the sum of the two blocks that the first side suit's code goes through.
    _, first, every = np.hsplit(net.weights["player.trunk1.weight"][:, TABLE_WIDTH:], 3)
    net.weights |= {name: to_eight_bits(net.weights[name]) for name in in_kernels}
    _, rounded_first, rounded_every = np.hsplit(net.weights["player.trunk1.weight"][:, TABLE_WIDTH:], 3)
    rounded_first[:] = to_eight_bits(first + every) - rounded_every
    for row in rows[::40]:
        plain, by_card = (
            network.holder_logits(net, *network.trunk(net, "player", seat_inputs(row[None]))),
            np.zeros((57, 3)),
        )
        sort_by_card(row, plain[:, 0].astype(np.float32), by_card)
        np.testing.assert_allclose(shipped_networks().holder_logits(row), by_card, atol=0.001)

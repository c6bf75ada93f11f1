"""The networks' layers as the kernels run them.

The first trunk layer is cut into a term for the table and one for each suit's slot, whose outputs add up to its own.
For the player, a suit's term also computes what that suit adds to the first card layer.
"""

from collections.abc import Mapping

import numpy as np

from engine.bots.sharp.encoding import CARD_WIDTH
from engine.bots.sharp.features import TABLE_WIDTH
from engine.bots.sharp.jit import Array
from engine.bots.sharp.network import LAYERS

PARTS = ("player", "bidder", "critic")
# The last two slots share a layer. These three lie side by side, so a kernel can choose among them by number.
SLOT_LAYERS = ("spades", "first_suit", "other_suit")


def kernel_layers(saved: Mapping[str, Array]) -> dict[str, tuple[Array, Array]]:
    """Each layer's weights, by output and input, and its biases."""
    layers = {
        name: (saved[f"{name}.weight"].astype(np.float32), saved[f"{name}.bias"].astype(np.float32))
        for name in LAYERS
        if name.startswith(PARTS) and "holder" not in name
    }
    card_weights, card_biases = layers.pop("player.card1")
    layers["player.card"] = card_weights[:, :CARD_WIDTH], card_biases
    for part in PARTS:
        weights, biases = layers.pop(f"{part}.trunk1")
        layers[f"{part}.table"] = weights[:, :TABLE_WIDTH], biases
        spades, first, every_side_suit = np.hsplit(weights[:, TABLE_WIDTH:], 3)
        for name, term in zip(SLOT_LAYERS, (spades, first + every_side_suit, every_side_suit), strict=True):
            whole = np.vstack([term, card_weights[:, CARD_WIDTH:]]) if part == "player" else term
            layers[f"{part}.{name}"] = whole, np.zeros(len(whole), np.float32)
    return layers


_ZEROS = {
    f"{name}.{kind}": np.zeros(shape, np.float32)
    for name, (inputs, outputs) in LAYERS.items()
    for kind, shape in (("weight", (outputs, inputs)), ("bias", (outputs,)))
}
# Inputs and outputs of each.
KERNEL_LAYERS = {name: (weights.shape[1], len(weights)) for name, (weights, _) in kernel_layers(_ZEROS).items()}

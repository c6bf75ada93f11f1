"""The shapes of Sharp's networks, written once for NumPy in play and PyTorch in training.

The player scores cards and guesses who holds each unseen one, and the bidder values bids; both
see one seat. The critic values a row with all four hands open. The outlook gives the chance of
winning the game from a score.
"""

from collections.abc import Sequence
from typing import Any, Protocol

from engine.bots.sharp.encoding import CARD_WIDTH, OPEN_SUIT_WIDTH, SUIT_WIDTH, OpenInputs, SeatInputs
from engine.bots.sharp.features import TABLE_WIDTH
from engine.bots.sharp.rows import MAX_OPTIONS

OUTLOOK_WIDTH = 24
HOLDER_WIDTH = 13 * 3
_CARD_GAIN = 3

# Inputs and outputs of each layer.
LAYERS = {
    "player.suit": (SUIT_WIDTH, 80),
    "player.trunk1": (TABLE_WIDTH + 3 * 80, 224),
    "player.trunk2": (224, 128),
    "player.card_context": (128, 96),
    "player.card1": (CARD_WIDTH + 80, 96),
    "player.card2": (96, 48),
    "player.card_out": (48, 1),
    "player.holder_context": (128, 64),
    "player.holder1": (80, 64),
    "player.holder_out": (64, HOLDER_WIDTH),
    "bidder.suit": (SUIT_WIDTH, 64),
    "bidder.trunk1": (TABLE_WIDTH + 3 * 64, 160),
    "bidder.trunk2": (160, 96),
    "bidder.bid_out": (96, MAX_OPTIONS),
    "critic.suit": (OPEN_SUIT_WIDTH, 96),
    "critic.trunk1": (TABLE_WIDTH + 3 * 96, 256),
    "critic.trunk2": (256, 128),
    "critic.trunk3": (128, 96),
    "critic.value_out": (96, 9),
    "outlook.hidden1": (OUTLOOK_WIDTH, 48),
    "outlook.hidden2": (48, 32),
    "outlook.odds_out": (32, 1),
}


class Layers(Protocol):
    """One array library's operations, holding one set of weights."""

    def dense(self, name: str, inputs: Any) -> Any: ...

    def relu(self, values: Any) -> Any:
        """May overwrite `values`."""

    def join(self, parts: Sequence[Any]) -> Any: ...

    def take(self, values: Any, indices: Any) -> Any: ...


def _hidden(net: Layers, name: str, inputs: Any) -> Any:
    return net.relu(net.dense(name, inputs))


def trunk(net: Layers, part: str, inputs: SeatInputs | OpenInputs) -> tuple[Any, Any]:
    """A code for each suit slot of each row, flattened, and a code for each row."""
    suits = _hidden(net, f"{part}.suit", inputs.suits.reshape(-1, inputs.suits.shape[-1]))
    spades, first, second, third = suits.reshape(4, -1, suits.shape[-1])
    summary = net.join([inputs.table, spades, first, first + second + third])
    return suits, _hidden(net, f"{part}.trunk2", _hidden(net, f"{part}.trunk1", summary))


def card_logits(net: Layers, inputs: SeatInputs, suits: Any, context: Any) -> Any:
    """One logit for each card option."""
    own = net.dense("player.card1", net.join([inputs.cards, net.take(suits, inputs.card_suit)]))
    own += net.take(net.dense("player.card_context", context), inputs.card_row)
    return _CARD_GAIN * net.dense("player.card_out", _hidden(net, "player.card2", net.relu(own)))[:, 0]


def holder_logits(net: Layers, suits: Any, context: Any) -> Any:
    """By suit slot, row, unseen card from the top, and seat clockwise from the mover's left."""
    hidden = net.dense("player.holder1", suits).reshape(4, len(context), -1)
    hidden = net.relu(hidden + net.dense("player.holder_context", context))
    return net.dense("player.holder_out", hidden.reshape(len(suits), -1)).reshape(4, len(context), 13, 3)


def bid_values(net: Layers, inputs: SeatInputs) -> Any:
    """Each bid's worth relative to the others, in hundreds of points."""
    return net.dense("bidder.bid_out", trunk(net, "bidder", inputs)[1])


def critic_outputs(net: Layers, inputs: OpenInputs) -> Any:
    """Column 0 is the hand's worth to the mover's team, in hundreds of points. The rest only guide training."""
    return net.dense("critic.value_out", _hidden(net, "critic.trunk3", trunk(net, "critic", inputs)[1]))


def winning_log_odds(net: Layers, sides: Any) -> Any:
    """For NS, given the standing from each team's side. Column 0 is a formula's guess, which this corrects."""
    hidden = _hidden(net, "outlook.hidden2", _hidden(net, "outlook.hidden1", sides.reshape(-1, OUTLOOK_WIDTH)))
    for_ns, for_ew = net.dense("outlook.odds_out", hidden).reshape(2, -1)
    return for_ns - for_ew + 4 * sides[0, :, 0]

"""How the networks' layers join up, in any array library. A test checks the kernels that play against this."""

from collections.abc import Sequence
from typing import Any, Protocol

from engine.bots.sharp.network import BID_MIMIC_GAIN, CARD_GAIN, VOICES
from training.inputs import OpenInputs, SeatInputs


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
    """By card option and voice."""
    own = net.dense("player.card1", net.join([inputs.cards, net.take(suits, inputs.card_suit)]))
    own += net.take(net.dense("player.card_context", context), inputs.card_row)
    code = net.relu(own)
    worth = net.dense("player.card_out", _hidden(net, "player.card2", code))
    return CARD_GAIN * net.join([worth, net.dense("player.mimic_out", _hidden(net, "player.mimic", code))])


def holder_logits(net: Layers, suits: Any, context: Any) -> Any:
    """By suit slot, row, unseen card from the top, and seat clockwise from the mover's left."""
    hidden = net.dense("player.holder1", suits).reshape(4, len(context), -1)
    hidden = net.relu(hidden + net.dense("player.holder_context", context))
    return net.dense("player.holder_out", hidden.reshape(len(suits), -1)).reshape(4, len(context), 13, 3)


def bid_values(net: Layers, inputs: SeatInputs) -> Any:
    """By row, voice and move number. In Sharp's own voice: the bid's worth beside the others, in hundreds of points."""
    _, context = trunk(net, "bidder", inputs)
    voices = net.join([net.dense("bidder.bid_out", context), BID_MIMIC_GAIN * net.dense("bidder.mimic_out", context)])
    return voices.reshape(len(context), VOICES, -1)


def critic_outputs(net: Layers, inputs: OpenInputs) -> Any:
    """The hand's worth to the side in each role, in hundreds of points. The last eight columns only guide training."""
    return net.dense("critic.value_out", _hidden(net, "critic.trunk3", trunk(net, "critic", inputs)[1]))

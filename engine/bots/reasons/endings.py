"""Reasons for a card that was chosen by working out every way that the hand can end."""

from engine.bots.decision import Proof, Reason
from engine.cards import PRINTED_NAMES

_CLAIMS = {
    "wins_game": "{card} wins the game with best play, however the other cards lie. {other} may not.",
    "only_hope": "{other} loses the game however the other cards lie, while {card} keeps a chance alive.",
    "better_result": "With best play, {card} may improve the game's result, and is never worse than {other}.",
    "more_points": "With best play, {card} may gain on points or bags, and is never worse than {other}.",
}


def proof_reason(card: int, proof: Proof) -> Reason:
    text = _CLAIMS[proof.kind].format(card=PRINTED_NAMES[card], other=PRINTED_NAMES[proof.over])
    return Reason(f"ending_{proof.kind}", text)

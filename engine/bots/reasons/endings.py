"""Reasons for a card that was chosen by working out every way that the hand can end."""

from engine.bots.decision import Proof, Reason
from engine.cards import PRINTED_NAMES

_FOR_THE_GAME = {
    "wins_game": "{card} wins the game with best play, however the other cards lie. {other} is less sure to.",
    "only_hope": "{other} loses the game whatever anyone does, while {card} keeps a chance alive.",
    "better_result": "With best play, {card} may improve the game's result, and is never worse than {other}.",
}


def with_proof(plain: Reason, card: int, proof: Proof) -> Reason:
    """Where only points are at stake, what the card does teaches more than the proof, and comes first."""
    name, other = PRINTED_NAMES[card], PRINTED_NAMES[proof.over]
    if proof.kind == "more_points":
        return Reason(plain.code, f"{plain.text} With best play it is never worse than {other}, and may be better.")
    return Reason(f"ending_{proof.kind}", _FOR_THE_GAME[proof.kind].format(card=name, other=other))

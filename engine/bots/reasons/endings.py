"""Reasons for a card that was chosen by working out every way in which the hand can end."""

from engine.bots.decision import Proof, Reason
from engine.bots.necessity import game_winners
from engine.bots.reasons.facts import is_trumping
from engine.bots.situation import Situation
from engine.cards import PRINTED_NAMES

_BEST_PLAY = "If everyone plays well from here"
_FOR_THE_GAME = {
    "wins_game": "Play to win the game. {best_play}, {card} wins it however the cards lie. {other} is less sure to.",
    "only_hope": "Keep the game alive. {other} loses it whatever anyone does, while {card} leaves a chance.",
    "better_result": (
        "Play for the game, which may end with this hand. {best_play}, {card} gives you better chances than {other}."
    ),
}
_FOR_POINTS = {
    "makes_contract": ("ending_contract", "to make your contract"),
    "sets_contract": ("ending_contract", "to set an opponent's contract"),
    "saves_nil": ("ending_nil", "to save a Nil"),
    "breaks_nil": ("ending_nil", "to break an opponent's Nil"),
    "avoids_penalty": ("ending_bag_penalty", "to avoid a bag penalty in this hand"),
    "forces_penalty": ("ending_bag_penalty", "to give an opponent a bag penalty in this hand"),
}


def game_reason(now: Situation, card: int) -> Reason | None:
    if not game_winners(now, 1 << card):
        return None
    fact = f"{PRINTED_NAMES[card]} takes this trick and makes your contract, and no later trick can change the result"
    return Reason("take_game", f"Win the game now. {fact}.")


def with_proof(now: Situation, plain: Reason, card: int, proof: Proof) -> Reason:
    """Where only a few points are at stake, what the card does teaches more than the proof, and comes first."""
    name, other = PRINTED_NAMES[card], PRINTED_NAMES[proof.over]
    if proof.kind == "more_points":
        proven = f"{_BEST_PLAY}, {name} never does worse than {other}, and may do better."
        return Reason(plain.code, f"{plain.text} {proven}")
    if proof.kind in _FOR_THE_GAME:
        code, text = (
            f"ending_{proof.kind}",
            _FOR_THE_GAME[proof.kind].format(card=name, other=other, best_play=_BEST_PLAY),
        )
    else:
        code, aim = _FOR_POINTS[proof.kind]
        text = f"Play {name} {aim}. {_BEST_PLAY}, it may do that where {other} cannot, and never does worse."
    if now.winner == now.partner and is_trumping(now, card):
        text += " That is worth trumping your partner's trick."
    return Reason(code, text)

"""What a bot answers."""

from typing import Literal, NamedTuple

from engine.state import Action


class Reason(NamedTuple):
    code: str
    text: str


ProofKind = Literal[
    "wins_game", "only_hope", "better_result", "more_points",
    # For a card that breaks etiquette, what the points are for:
    "makes_contract", "sets_contract", "saves_nil", "breaks_nil", "avoids_penalty", "forces_penalty",
]  # fmt: skip


class Proof(NamedTuple):
    """How a card outdoes the card `over` in every layout of the unseen cards, with best play to the end of the hand."""

    kind: ProofKind
    over: int


class Alternative(NamedTuple):
    action: Action
    value: float | None = None  # Sharp's estimate, in points, relative to the move that it chose


class Decision(NamedTuple):
    action: Action
    reason: Reason
    alternatives: tuple[Alternative, ...]
    level: str
    version: str

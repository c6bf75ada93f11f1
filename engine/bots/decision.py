"""What a bot answers."""

from typing import NamedTuple

from engine.state import Action


class Reason(NamedTuple):
    code: str
    text: str


class Alternative(NamedTuple):
    action: Action
    value: float | None = None  # Sharp's estimate, in points, relative to the move that it chose


class Decision(NamedTuple):
    action: Action
    reason: Reason
    alternatives: tuple[Alternative, ...]
    level: str
    version: str

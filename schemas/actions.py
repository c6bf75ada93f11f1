"""Reads and writes actions."""

from typing import Any

from marshmallow import post_load

from engine.cards import PRINTED_NAMES
from engine.state import Action, Bid, Look, Pass, Play
from schemas.base import Answer, Describer, Json, Strict
from schemas.fields import Flag, OneOf, Tag
from schemas.words import BidNumber, Card


class _BidActionInput(Strict):
    type = Tag("bid")
    bid = BidNumber(required=True)
    blind = Flag(doc="True, with a bid of 0, for Blind Nil.")

    @post_load
    def _to_action(self, data: Json, **_options: Any) -> Bid:
        return Bid(data["bid"], data.get("blind", False))


class _BidActionAnswer(Answer):
    type = Tag("bid")
    bid = BidNumber()
    blind = Flag(optional=True, doc="Present for Blind Nil.")


class _PlayActionInput(Strict):
    type = Tag("play")
    card = Card(required=True)

    @post_load
    def _to_action(self, data: Json, **_options: Any) -> Play:
        return Play(data["card"])


class _PlayActionAnswer(Answer):
    type = Tag("play")
    card = Card()


class _LookActionInput(Strict):
    type = Tag("look")

    @post_load
    def _to_action(self, _data: Json, **_options: Any) -> Look:
        return Look()


class _LookActionAnswer(Answer):
    """Turns up cards that were dealt face down, and so declines Blind Nil. The same seat then bids."""

    type = Tag("look")


class _PassActionInput(Strict):
    type = Tag("pass")
    card = Card(required=True)

    @post_load
    def _to_action(self, data: Json, **_options: Any) -> Pass:
        return Pass(data["card"])


class _PassActionAnswer(Answer):
    """Gives one card to the mover's partner."""

    type = Tag("pass")
    card = Card()


class Move(OneOf):
    """Read as one of the engine's actions."""

    _ANSWER = OneOf("Action", [_BidActionAnswer, _PlayActionAnswer, _LookActionAnswer, _PassActionAnswer])

    def __init__(self, **options: Any) -> None:
        members = [_BidActionInput, _PlayActionInput, _LookActionInput, _PassActionInput]
        super().__init__("ActionInput", members, **options)

    def describe(self, spec: Describer) -> Json:
        return self._ANSWER.describe(spec) if spec.answer else super().describe(spec)


def action_json(action: Action) -> Json:
    if isinstance(action, Play):
        return {"type": "play", "card": PRINTED_NAMES[action.card]}
    if isinstance(action, Bid):
        return {"type": "bid", "bid": 0, "blind": True} if action.blind else {"type": "bid", "bid": action.bid}
    if isinstance(action, Pass):
        return {"type": "pass", "card": PRINTED_NAMES[action.card]}
    return {"type": "look"}

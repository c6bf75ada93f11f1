"""Bids and cards as actions, in and out."""

from typing import Any

from marshmallow import post_load

from engine import state
from engine.cards import CARD_NAMES
from schemas.base import Answer, Describer, Json, Strict
from schemas.fields import OneOf, Tag
from schemas.words import BidNumber, Card


class _BidActionInput(Strict):
    type = Tag("bid")
    bid = BidNumber(required=True)

    @post_load
    def _to_action(self, data: Json, **_options: Any) -> state.Bid:
        return state.Bid(data["bid"])


class _BidActionAnswer(Answer):
    type = Tag("bid")
    bid = BidNumber()


class _PlayActionInput(Strict):
    type = Tag("play")
    card = Card(required=True)

    @post_load
    def _to_action(self, data: Json, **_options: Any) -> state.Play:
        return state.Play(data["card"])


class _PlayActionAnswer(Answer):
    type = Tag("play")
    card = Card()


class Move(OneOf):
    """An action, read as the engine's Bid or Play."""

    _ANSWER = OneOf("Action", [_BidActionAnswer, _PlayActionAnswer])

    def __init__(self, **options: Any) -> None:
        super().__init__("ActionInput", [_BidActionInput, _PlayActionInput], **options)

    def describe(self, spec: Describer) -> Json:
        return self._ANSWER.describe(spec) if spec.answer else super().describe(spec)


def action_json(action: state.Action) -> Json:
    if isinstance(action, state.Bid):
        return {"type": "bid", "bid": action.bid}
    return {"type": "play", "card": CARD_NAMES[action.card]}

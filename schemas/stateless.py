"""The bodies and answers of the routes that store nothing."""

from typing import Any

from marshmallow import ValidationError, post_load

from engine.bots import DEFAULT_EFFORT, MAX_EFFORT
from engine.state import MAX_STEPS
from schemas import events
from schemas.actions import Move
from schemas.base import Json, Strict
from schemas.fields import Items, Object, OneOf, Whole
from schemas.scores import StandingRequest
from schemas.states import PositionInput, StateAnswer
from schemas.words import BySeat, Level, Seat, Seed

MAX_ACTIONS = 56  # in a classic hand: four bids and 52 cards


class BotSeed(Seed):
    def __init__(self) -> None:
        super().__init__(load_default=0, doc="The same position, level, effort and seed give the same answer.")


class Effort(Whole):
    def __init__(self) -> None:
        doc = "How much Sharp searches; 0 is its network alone. Other levels ignore it."
        super().__init__(0, MAX_EFFORT, load_default=DEFAULT_EFFORT, allow_none=True, doc=doc)


class DealRequest(StandingRequest):
    seed = Seed(doc="With `hand_number`, fixes the cards. Without it, the operating system's randomness shuffles.")
    dealer = Seat(doc="North if left out.")


class LegalMovesRequest(Strict):
    position = Object(PositionInput, required=True)


class ApplyRequest(LegalMovesRequest):
    """Give either `action` or `actions`. With `bots`, both may be left out."""

    action = Move()
    actions = Items(Move(), MAX_STEPS, doc="Made in order, each by the seat on turn.")
    bots = BySeat(Level(), doc="After the actions, these seats move until another is on turn or the hand ends.")
    seed = BotSeed()
    effort = Effort()

    @post_load
    def _check_one_form(self, data: Json, **_options: Any) -> Json:
        forms = ("action" in data) + ("actions" in data)
        if forms > 1 or not (forms or "bots" in data):
            raise ValidationError({"action": ["Give exactly one of action and actions."]})
        if (count := len(data.get("actions", ()))) > MAX_ACTIONS and not data["position"].standing.rules.is_variant:
            raise ValidationError({"actions": [f"Must have at most {MAX_ACTIONS} items, not {count}."]})
        return data


class AppliedAnswer(StateAnswer):
    """The new state, and what happened on the way to it."""

    events = Items(
        OneOf(
            "HandEvent",
            [
                events.BidEvent,
                events.PlayedEvent,
                events.TrickWonEvent,
                events.HandScoredEvent,
                events.GameOverEvent,
                events.LookedEvent,
                events.PassedEvent,
            ],
        )
    )
    fallbacks = BySeat(Level(), optional=True, doc="Present if a seat's level failed: the simpler one that moved.")


class BotMoveRequest(LegalMovesRequest):
    level = Level(load_default="regular")
    seed = BotSeed()
    effort = Effort()

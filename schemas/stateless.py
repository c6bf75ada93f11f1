"""The bodies and answers of the routes that store nothing."""

from typing import Any

from marshmallow import ValidationError, post_load

from engine.bots import DEFAULT_EFFORT, MAX_EFFORT
from schemas import events
from schemas.actions import Move
from schemas.base import Answer, Json, Strict
from schemas.fields import Flag, Items, Object, OneOf, Whole
from schemas.scores import MAX_HANDS, HandResultAnswer, StandingInput, TeamNumbers, read_standing
from schemas.states import PositionInput, StateAnswer
from schemas.words import BidNumber, BySeat, EndReason, Level, Seat, Seed, Team

MAX_ACTIONS = 56  # four bids and 52 cards


class _FromStanding(StandingInput):
    @post_load
    def _add_standing(self, data: Json, **_options: Any) -> Json:
        return data | {"standing": read_standing(data)}


class DealRequest(_FromStanding):
    seed = Seed(doc="With `hand_number`, fixes the cards. Without it, the operating system's randomness shuffles.")
    dealer = Seat(doc="North if left out.")


class LegalMovesRequest(Strict):
    position = Object(PositionInput, required=True)


class ApplyRequest(LegalMovesRequest):
    """Give either `action` or `actions`."""

    action = Move()
    actions = Items(Move(), MAX_ACTIONS, doc="Made in order, each by the seat on turn.")

    @post_load
    def _check_one_form(self, data: Json, **_options: Any) -> Json:
        if ("action" in data) == ("actions" in data):
            raise ValidationError({"action": ["Give exactly one of action and actions."]})
        return data


class AppliedAnswer(StateAnswer):
    """The new state, and what happened on the way to it."""

    events = Items(
        OneOf(
            "HandEvent",
            [events.BidEvent, events.PlayedEvent, events.TrickWonEvent, events.HandScoredEvent, events.GameOverEvent],
        )
    )


class BotMoveRequest(LegalMovesRequest):
    level = Level(load_default="regular")
    seed = Seed(load_default=0, doc="The same position, level, effort and seed give the same answer.")
    effort = Whole(
        0,
        MAX_EFFORT,
        load_default=DEFAULT_EFFORT,
        allow_none=True,
        doc="How much Sharp searches; 0 is its network alone. Other levels ignore it.",
    )


class _PlayedHandInput(Strict):
    bids = BySeat(BidNumber(), complete=True, required=True)
    tricks = BySeat(Whole(0, 13), complete=True, required=True, doc="They add up to 13.")

    @post_load
    def _to_lists(self, data: Json, **_options: Any) -> tuple[list[int], list[int]]:
        if (total := sum(data["tricks"].values())) != 13:
            raise ValidationError({"tricks": [f"Must add up to 13, not {total}."]})
        return [data["bids"][seat] for seat in range(4)], [data["tricks"][seat] for seat in range(4)]


class ScoreRequest(_FromStanding):
    """`scores`, `bags` and `hand_number` are those of the first hand listed."""

    hands = Items(Object(_PlayedHandInput), MAX_HANDS, required=True)


class ScoreSheetAnswer(Answer):
    hands = Items(Object(HandResultAnswer))
    scores = TeamNumbers(doc="After the last hand.")
    bags = TeamNumbers(doc="After the last hand.")
    game_over = Flag()
    winner = Team(allow_none=True, doc="Null until the game is over, and for a draw.")
    end_reason = EndReason(allow_none=True)

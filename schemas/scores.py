"""A game's scores and bags before a hand, and what the hand scored."""

from collections.abc import Iterable
from typing import Any

from marshmallow import ValidationError, post_load

from engine.cards import SEATS
from engine.legality import NO_BID
from engine.rules import DEFAULT_RULES, RANGES
from engine.scoring import HandResult, Standing
from schemas.base import Answer, Json, Strict
from schemas.fields import Object, Whole
from schemas.rules import HouseRules, rules_json
from schemas.sides import (
    SIDE_NAMES,
    BySide,
    SideNumbers,
    by_side,
    numbers_by_side,
)

MAX_HANDS = RANGES["max_hands"][1]

# These limits grow with the hand number faster than a hand can add to a score, so a `next_deal` is always accepted.
MAX_FIRST_SCORE, _SCORE_A_HAND = 100_000, 7_000
MAX_FIRST_BAGS, _BAGS_A_HAND = 1_000, 13


class StandingInput(Strict):
    """The base of every request that has scores, bags and rules. `read_standing` finishes reading it."""

    scores = BySide(Whole(), doc="The scores before the hand; 0 where left out.")
    bags = BySide(Whole(0), doc="The bags before the hand, below `bag_limit`; 0 where left out.")
    hand_number = Whole(1, MAX_HANDS, load_default=1)
    rules = HouseRules()


def read_standing(data: Json) -> Standing:
    """Call it from a `post_load` hook, so that an error is attached to its field."""
    rules, hand_number = data.get("rules", DEFAULT_RULES), data["hand_number"]
    scores, bags = data.get("scores", {}), data.get("bags", {})
    widest = MAX_FIRST_SCORE + _SCORE_A_HAND * (hand_number - 1)
    for side, score in scores.items():
        if abs(score) > widest:
            raise _out_of_range("scores", side, f"from {-widest} to {widest} at hand {hand_number}")
    most = rules.bag_limit - 1 if rules.bag_limit else MAX_FIRST_BAGS + _BAGS_A_HAND * (hand_number - 1)
    for side, count in bags.items():
        if count > most:
            cause = f"while bag_limit is {rules.bag_limit}" if rules.bag_limit else f"at hand {hand_number}"
            raise _out_of_range("bags", side, f"from 0 to {most} {cause}")
    sides = rules.sides
    return Standing(rules, numbers_by_side(scores, sides, "scores"), numbers_by_side(bags, sides, "bags"), hand_number)


class StandingRequest(StandingInput):
    @post_load
    def _add_standing(self, data: Json, **_options: Any) -> Json:
        return data | {"standing": read_standing(data)}


def _out_of_range(field: str, side: str, span: str) -> ValidationError:
    return ValidationError({field: {side: [f"Must be {span}."]}})


class StandingAnswer(Answer):
    scores = SideNumbers(doc="The scores before the hand.")
    bags = SideNumbers(doc="The bags before the hand.")
    hand_number = Whole(1, MAX_HANDS)
    rules = HouseRules()


class ScoreLinesAnswer(Answer):
    """One side's points for a hand, then its running score and bags."""

    contract = Whole()
    nil = Whole()
    overtricks = Whole()
    bag_penalty = Whole(high=0)
    adjust = Whole(optional=True, doc="Present where `/v1/score` was given one. It is part of `total`.")
    total = Whole()
    score = Whole()
    bags = Whole(0)


HandResultAnswer = Answer.from_dict(
    {side: Object(ScoreLinesAnswer, optional=True) for side in SIDE_NAMES}, name="HandResultAnswer"
)
HandResultAnswer.__doc__ = "Has `NS` and `EW` with partners, and `N`, `E`, `S` and `W` without."


def by_seat(values: Iterable[Any]) -> Json:
    return dict(zip(SEATS, values, strict=True))


def seats_json(seats: Iterable[int]) -> list[str]:
    return [SEATS[seat] for seat in sorted(seats)]


def bids_json(bids: Iterable[int]) -> Json:
    return {SEATS[seat]: bid for seat, bid in enumerate(bids) if bid != NO_BID}


def standing_json(standing: Standing) -> Json:
    return {
        "scores": by_side(standing.scores),
        "bags": by_side(standing.bags),
        "hand_number": standing.hand_number,
        "rules": rules_json(standing.rules),
    }


def result_json(result: HandResult) -> Json:
    return by_side([lines._asdict() for lines in result.lines])

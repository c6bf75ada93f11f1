"""Where a game stands, and what a hand scored."""

from collections.abc import Iterable
from typing import Any

from marshmallow import ValidationError, post_load

from engine.cards import SEATS, TEAMS
from engine.legality import NO_BID
from engine.rules import DEFAULT_RULES, RANGES
from engine.scoring import HandResult, Standing
from schemas.base import Answer, Json, Strict
from schemas.fields import Object, Whole
from schemas.rules import HouseRules, rules_json
from schemas.words import ByTeam

MAX_HANDS = RANGES["max_hands"][1]

# Each range widens by more than any one hand can add, so what follows from valid input is valid input.
MAX_FIRST_SCORE, _SCORE_A_HAND = 100_000, 7_000
MAX_FIRST_BAGS, _BAGS_A_HAND = 1_000, 13


class StandingInput(Strict):
    """The base of every request that says where the game stands. `read_standing` finishes reading it."""

    scores = ByTeam(Whole(), doc="The scores before the hand; 0 where left out.")
    bags = ByTeam(Whole(0), doc="The bags before the hand, below `bag_limit`; 0 where left out.")
    hand_number = Whole(1, MAX_HANDS, load_default=1)
    rules = HouseRules()


def read_standing(data: Json) -> Standing:
    """Call it from a `post_load` hook, so that a fault is filed under its field."""
    rules, hand_number = data.get("rules", DEFAULT_RULES), data["hand_number"]
    scores, bags = data.get("scores", {}), data.get("bags", {})
    widest = MAX_FIRST_SCORE + _SCORE_A_HAND * (hand_number - 1)
    for team, score in scores.items():
        if abs(score) > widest:
            raise _out_of_range("scores", team, f"from {-widest} to {widest} at hand {hand_number}")
    most = rules.bag_limit - 1 if rules.bag_limit else MAX_FIRST_BAGS + _BAGS_A_HAND * (hand_number - 1)
    for team, count in bags.items():
        if count > most:
            cause = f"while bag_limit is {rules.bag_limit}" if rules.bag_limit else f"at hand {hand_number}"
            raise _out_of_range("bags", team, f"from 0 to {most} {cause}")
    return Standing(rules, (scores.get(0, 0), scores.get(1, 0)), (bags.get(0, 0), bags.get(1, 0)), hand_number)


class StandingRequest(StandingInput):
    @post_load
    def _add_standing(self, data: Json, **_options: Any) -> Json:
        return data | {"standing": read_standing(data)}


def _out_of_range(field: str, team: int, span: str) -> ValidationError:
    return ValidationError({field: {TEAMS[team]: [f"Must be {span}."]}})


class TeamNumbers(ByTeam[int]):
    """Both teams' scores or bags, in an answer."""

    def __init__(self, **options: Any) -> None:
        super().__init__(Whole(), complete=True, **options)


class StandingAnswer(Answer):
    scores = TeamNumbers(doc="The scores before the hand.")
    bags = TeamNumbers(doc="The bags before the hand.")
    hand_number = Whole(1, MAX_HANDS)
    rules = HouseRules()


class ScoreLinesAnswer(Answer):
    """One team's points for a hand, then its running score and bags."""

    contract = Whole()
    nil = Whole()
    overtricks = Whole()
    bag_penalty = Whole(high=0)
    adjust = Whole(optional=True, doc="Present where `/v1/score` was given one. It is part of `total`.")
    total = Whole()
    score = Whole()
    bags = Whole(0)


class HandResultAnswer(Answer):
    NS = Object(ScoreLinesAnswer)
    EW = Object(ScoreLinesAnswer)


def by_seat(values: Iterable[Any]) -> Json:
    return dict(zip(SEATS, values, strict=True))


def by_team(values: Iterable[Any]) -> Json:
    return dict(zip(TEAMS, values, strict=True))


def seats_json(seats: Iterable[int]) -> list[str]:
    return [SEATS[seat] for seat in sorted(seats)]


def bids_json(bids: Iterable[int]) -> Json:
    return {SEATS[seat]: bid for seat, bid in enumerate(bids) if bid != NO_BID}


def team_json(team: int | None) -> str | None:
    return None if team is None else TEAMS[team]


def standing_json(standing: Standing) -> Json:
    return {
        "scores": by_team(standing.scores),
        "bags": by_team(standing.bags),
        "hand_number": standing.hand_number,
        "rules": rules_json(standing.rules),
    }


def result_json(result: HandResult) -> Json:
    return by_team(lines._asdict() for lines in result.lines)

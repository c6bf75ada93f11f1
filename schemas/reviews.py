"""Game reviews, out."""

from collections.abc import Iterable

from engine.cards import SEATS
from engine.review import GRADES, GradedMove
from schemas.actions import Move, action_json
from schemas.base import Answer, Json
from schemas.decisions import BotAnswer, ReasonAnswer
from schemas.fields import ByName, Choice, Items, Number, Object, Whole
from schemas.simulations import ProgressAnswer
from schemas.words import BySeat, Seat

_FAULTS = GRADES[GRADES.index("inaccuracy") :]
_COSTLIEST = 3


class _GradedMoveAnswer(Answer):
    hand_number = Whole(1)
    step = Whole(0, 55, doc="The hand's actions before this one: the replay at this step shows the choice.")
    seat = Seat()
    action = Move(doc="The move that was made.")
    best = Move(doc="Sharp's move, or the same move if that was as good.")
    cost = Number(0, doc="The points that the move is estimated to lose against `best`.")
    cost_error = Number(0, doc="The standard error of `cost`.")
    grade = Choice(GRADES, name="Grade")
    reason = Object(ReasonAnswer, doc="The reason for `best`.")


class _PlayerReviewAnswer(Answer):
    grades = ByName(GRADES, Whole(0), complete=True, doc="How many moves earned each grade.")
    total_cost = Number(0, doc="The cost of the inaccuracies, mistakes and blunders together.")
    costliest = Items(Object(_GradedMoveAnswer), doc=f"Up to {_COSTLIEST} of those, costliest first.")


class _ReviewResultAnswer(Answer):
    bot = Object(BotAnswer)
    moves = Items(Object(_GradedMoveAnswer), doc="Every move that a person chose, in order.")
    players = BySeat(Object(_PlayerReviewAnswer), doc="The seats that people held.")


class ReviewAnswer(ProgressAnswer):
    result = Object(_ReviewResultAnswer, allow_none=True, doc="Null unless the status is `finished`.")


def graded_move_json(move: GradedMove) -> Json:
    return move._asdict() | {
        "seat": SEATS[move.seat],
        "action": action_json(move.action),
        "best": action_json(move.best),
        "cost": float(move.cost),
        "cost_error": float(move.cost_error),
        "reason": move.reason._asdict(),
    }


def review_result_json(bot: Json, moves: list[Json], people: Iterable[int]) -> Json:
    players = {SEATS[seat]: _player_json([move for move in moves if move["seat"] == SEATS[seat]]) for seat in people}
    return {"bot": bot, "moves": moves, "players": players}


def _player_json(moves: list[Json]) -> Json:
    # The cost of a fine move is within the noise, and a sum of noise would blame a player for nothing.
    faults = sorted((move for move in moves if move["grade"] in _FAULTS), key=lambda move: -move["cost"])
    return {
        "grades": {grade: sum(move["grade"] == grade for move in moves) for grade in GRADES},
        "total_cost": round(sum(move["cost"] for move in faults), 1),
        "costliest": faults[:_COSTLIEST],
    }

"""Writes a game's review as JSON."""

from collections.abc import Iterable

from engine.cards import SEATS
from engine.coach.chances import ChanceAfterTrick
from engine.coach.evaluation import CHANCE_DECIMALS
from engine.coach.grades import GRADES
from engine.coach.review import GradedMove
from engine.state import MAX_STEPS
from schemas.actions import Move, action_json
from schemas.base import Answer, Json
from schemas.decisions import BotAnswer, ReasonAnswer
from schemas.fields import ByName, Choice, Items, Number, Object, Whole
from schemas.sides import BySide, by_side
from schemas.simulations import ProgressAnswer
from schemas.words import BySeat, Seat

_FAULTS = GRADES[GRADES.index("inaccuracy") :]
_COSTLIEST = 3
_MAY_BE_MISSING = {"points_lost": None, "win_probability_lost": None, "why": None}
_OR_NULL = "Null in a stored review that lacks it."


class _GradedMoveAnswer(Answer):
    hand_number = Whole(1)
    step = Whole(0, MAX_STEPS - 1, doc="The hand's actions before this one: the replay at this step shows the choice.")
    seat = Seat()
    action = Move(doc="The move that was made.")
    best = Move(doc="Sharp's move, or the same move if that is graded `best`.")
    cost = Number(0, doc="The loss against `best` in Sharp's points, which weigh the game. It sets the grade.")
    cost_error = Number(0, doc="The standard error of `cost`.")
    grade = Choice(GRADES, name="Grade")
    reason = Object(ReasonAnswer, doc="The reason for `best`.")
    points_lost = Number(
        allow_none=True,
        doc=f"The average loss in score-sheet points. Negative if `best` gains in another way. {_OR_NULL}",
    )
    win_probability_lost = Number(0, 1, allow_none=True, doc=f"The loss in the chance of winning the game. {_OR_NULL}")
    why = Object(
        ReasonAnswer,
        allow_none=True,
        doc=f"What `best` achieves that `action` does not, unless they are the same. {_OR_NULL}",
    )


class _ChanceAnswer(Answer):
    hand_number = Whole(1)
    trick = Whole(1, 13)
    step = Whole(4, MAX_STEPS, doc="The replay at this step shows the trick just finished.")
    probabilities = BySide(Number(0, 1), doc="That each side wins the game, judged with all four hands in view.")
    probability = Number(0, 1, optional=True, doc="With partners: the same for NS alone.")


class _PlayerReviewAnswer(Answer):
    grades = ByName(GRADES, Whole(0), complete=True, doc="How many moves earned each grade.")
    total_cost = Number(0, doc="The cost of the inaccuracies, mistakes and blunders together.")
    costliest = Items(Object(_GradedMoveAnswer), doc=f"Up to {_COSTLIEST} of those, costliest first.")


class _ReviewResultAnswer(Answer):
    bot = Object(BotAnswer)
    moves = Items(Object(_GradedMoveAnswer), doc="Every move that a person chose, in order.")
    players = BySeat(Object(_PlayerReviewAnswer), doc="The seats that people held.")
    win_probability = Items(
        Object(_ChanceAnswer), doc="After each trick, in order. A stored review may lack it for some hands."
    )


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
        "why": move.why._asdict() if move.why else None,
    }


def chance_json(chance: ChanceAfterTrick) -> Json:
    by_name = by_side([round(each, CHANCE_DECIMALS) for each in chance.probabilities])
    return chance._asdict() | {"probabilities": by_name} | ({"probability": by_name["NS"]} if "NS" in by_name else {})


def _with_every_side(chance: Json) -> Json:
    """Some stored reviews have only the chance of NS."""
    if "probabilities" in chance:
        return chance
    ns = chance["probability"]
    return chance | {"probabilities": by_side([ns, round(1 - ns, CHANCE_DECIMALS)])}


def review_result_json(bot: Json, moves: list[Json], people: Iterable[int], chances: Iterable[Json] = ()) -> Json:
    moves = [move if "why" in move else move | _MAY_BE_MISSING for move in moves]
    players = {SEATS[seat]: _player_json([move for move in moves if move["seat"] == SEATS[seat]]) for seat in people}
    return {"bot": bot, "moves": moves, "players": players, "win_probability": list(map(_with_every_side, chances))}


def _player_json(moves: list[Json]) -> Json:
    # The cost of a fine move is within the noise, and a sum of noise would blame a player for nothing.
    faults = sorted((move for move in moves if move["grade"] in _FAULTS), key=lambda move: -move["cost"])
    return {
        "grades": {grade: sum(move["grade"] == grade for move in moves) for grade in GRADES},
        "total_cost": round(sum(move["cost"] for move in faults), 1),
        "costliest": faults[:_COSTLIEST],
    }

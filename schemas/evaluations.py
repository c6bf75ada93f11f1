"""The value of every legal move in a position."""

from engine.bots import DEFAULT_EFFORT, MAX_EFFORT
from engine.cards import PRINTED_NAMES, SEATS
from engine.coach.evaluation import ActionValue, Evaluation
from schemas.actions import Move, action_json
from schemas.base import Answer, Json
from schemas.decisions import BotAnswer
from schemas.fields import Items, Mapped, Number, Object, Whole
from schemas.sides import (
    BySide,
    by_side,
)
from schemas.stateless import LegalMovesRequest
from schemas.words import BySeat, Seat, Seed


class EvaluateRequest(LegalMovesRequest):
    seed = Seed(load_default=0, doc="The same position, effort and seed give the same answer.")
    effort = Whole(
        0,
        MAX_EFFORT,
        load_default=DEFAULT_EFFORT,
        allow_none=True,
        doc="More plays out more deals, for smaller errors.",
    )


class _ActionValueAnswer(Answer):
    action = Move()
    win_probability = Number(0, 1, doc="That the mover's side wins the game after this action. A draw counts half.")
    points = Number(doc="The expected `total` of the mover's side for this hand, less the other sides' mean.")
    points_error = Number(0, doc="The standard error of `points`.")
    contract_probability = BySide(Number(0, 1), doc="That it is made; 1 for a side with no contract.")
    nil_probability = BySeat(Number(0, 1), doc="That it is made, for each seat that has bid Nil after this action.")


class EvaluationAnswer(Answer):
    """Averages over the cards that the mover cannot see."""

    seat = Seat()
    bot = Object(BotAnswer)
    win_probability = Number(0, 1, doc="That the mover's side wins the game, after the best action.")
    actions = Items(Object(_ActionValueAnswer), doc="Every legal action, by `win_probability` and then by `points`.")
    holders = Mapped(
        BySeat(Number(0, 1)),
        doc="For each unseen card, the chance that each other seat holds it. A face-down mover is among the seats.",
    )


def evaluation_json(evaluation: Evaluation) -> Json:
    return {
        "seat": SEATS[evaluation.seat],
        "bot": {"level": "sharp", "version": evaluation.version},
        "win_probability": evaluation.actions[0].win_probability,
        "actions": [_value_json(value) for value in evaluation.actions],
        "holders": {PRINTED_NAMES[card]: _by_seat(chances) for card, chances in evaluation.holders.items()},
    }


def _value_json(value: ActionValue) -> Json:
    return {
        "action": action_json(value.action),
        "win_probability": value.win_probability,
        "points": round(value.points, 1),
        "points_error": round(value.points_error, 1),
        "contract_probability": by_side([round(chance, 3) for chance in value.contract_probability]),
        "nil_probability": _by_seat(value.nil_probability),
    }


def _by_seat(chances: dict[int, float]) -> Json:
    return {SEATS[seat]: round(chance, 3) for seat, chance in chances.items()}

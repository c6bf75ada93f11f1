"""A bot's move, with its reason."""

from engine.bots.decision import Decision
from engine.cards import SEATS
from schemas.actions import Move, action_json
from schemas.base import Answer, Json
from schemas.fields import Items, Number, Object, Text
from schemas.words import Level, Seat


class ReasonAnswer(Answer):
    code = Text(doc="Stable, such as `cover_nil`. New codes may be added.")
    text = Text(doc="A sentence that a learner can use.")


class BotAnswer(Answer):
    level = Level()
    version = Text(doc="Changes whenever the level's play does.")


class _AlternativeAnswer(Answer):
    action = Move()
    value = Number(allow_none=True, doc="Sharp's estimate in points, relative to the chosen move; otherwise null.")


class BotMoveAnswer(Answer):
    seat = Seat()
    action = Move()
    actions = Items(
        Move(), optional=True, doc="In a hint: the whole move, from `action` on. A pass has one for each card."
    )
    reason = Object(ReasonAnswer)
    alternatives = Items(Object(_AlternativeAnswer), doc="The next best moves, best first.")
    bot = Object(BotAnswer)


def decision_json(seat: int, decision: Decision) -> Json:
    return {
        "seat": SEATS[seat],
        "action": action_json(decision.action),
        "reason": decision.reason._asdict(),
        "alternatives": [
            {"action": action_json(action), "value": None if value is None else round(float(value), 2)}
            for action, value in decision.alternatives
        ],
        "bot": {"level": decision.level, "version": decision.version},
    }


def hint_json(seat: int, decisions: list[Decision]) -> Json:
    """The reason's text covers every action of the move. The rest of the answer is about the first."""
    text = " ".join(dict.fromkeys(decision.reason.text for decision in decisions))
    first = decisions[0]._replace(reason=decisions[0].reason._replace(text=text))
    return decision_json(seat, first) | {"actions": [action_json(decision.action) for decision in decisions]}


DECISION_EXAMPLE = {
    "seat": "S",
    "action": {"type": "play", "card": "9H"},
    "reason": {
        "code": "cover_nil",
        "text": "Protect your partner's Nil. They play after you, and 9H gives them room to play a lower heart.",
    },
    "alternatives": [{"action": {"type": "play", "card": "QH"}, "value": -1.25}],
    "bot": {"level": "sharp", "version": "3f9a1c0b7d2e"},
}

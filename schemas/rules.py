"""House rules in and out."""

from dataclasses import fields
from functools import lru_cache
from typing import Any

from engine.rules import CHOICES, DEFAULT_RULES, NULLABLE, RANGES, Rules
from schemas.base import Answer, Describer, Json, Strict, Value, refusal
from schemas.fields import Choice, Flag, Whole

_OPTIONS = tuple(option.name for option in fields(Rules))
_MEANINGS = {
    "target_score": "The game ends once a team has this score.",
    "losing_score": "The game ends once a team has fallen to this score.",
    "max_hands": "The game ends after this many hands.",
    "nil_allowed": "Without Nil, the lowest bid is 1.",
    "nil_value": "The points won or lost by a Nil.",
    "failed_nil_tricks": "What the tricks of a Nil bidder count toward.",
    "bag_limit": "How many bags bring the penalty; null for no penalty.",
    "bag_penalty": "The points lost on reaching the bag limit.",
    "bag_overflow": "Whether bags past the limit start the next count.",
    "spade_lead": "When a spade may be led from a hand with other suits.",
    "min_team_bid": "The least that two partners may bid together.",
    "max_team_bid": "The most that two partners may bid together.",
}


def _option(name: str) -> Value[Any]:
    options: Json = {"doc": _MEANINGS[name], "load_default": getattr(DEFAULT_RULES, name)}
    if name in CHOICES:
        return Choice(CHOICES[name], **options)
    if name in RANGES:
        return Whole(*RANGES[name], allow_none=name in NULLABLE, **options)
    return Flag(**options)


_RulesInput = Strict.from_dict({name: _option(name) for name in _OPTIONS}, name="RulesInput")
_RulesAnswer = Answer.from_dict({name: _option(name) for name in _OPTIONS}, name="RulesAnswer")
_READER = _RulesInput()


class HouseRules(Value[Rules]):
    def read(self, value: Any) -> Rules:
        if not isinstance(value, dict):
            raise refusal("an object of house rules", value)
        try:
            return _read_rules(**value)
        except TypeError:  # a list or an object, which the cache cannot hash and the schema will refuse
            return _read_rules.__wrapped__(**value)

    def describe(self, spec: Describer) -> Json:
        return spec.of(_RulesAnswer if spec.answer else _RulesInput)


# A client sends the same twelve options with every move. `typed` keeps true apart from 1.
@lru_cache(maxsize=256, typed=True)
def _read_rules(**options: object) -> Rules:
    return Rules(**_READER.load(options))


def rules_json(rules: Rules) -> Json:
    return {name: getattr(rules, name) for name in _OPTIONS}

"""Reads and writes house rules, and gives the catalogue from which a frontend builds its rules form."""

from functools import lru_cache
from typing import Any

from marshmallow import ValidationError

from engine.errors import ConflictingRules
from engine.rules import CHOICES, DEFAULT_RULES, NULLABLE, OPTIONS, PRESETS, RANGES, Rules
from schemas.base import Answer, Describer, Json, Strict, Value, refusal
from schemas.fields import Choice, Flag, Items, Mapped, Object, Scalar, Text, Whole
from schemas.rule_words import NULL_LABELS, OPTION_WORDS, PRESET_WORDS, VALUE_LABELS


def _option(name: str, optional: bool = False) -> Value[Any]:
    options: Json = {"doc": OPTION_WORDS[name].help, "load_default": getattr(DEFAULT_RULES, name), "optional": optional}
    if name in NULLABLE:
        options["doc"] += f" Null: {NULL_LABELS[name].lower()}."
    if name in CHOICES:
        return Choice(CHOICES[name], **options)
    if name in RANGES:
        return Whole(*RANGES[name], allow_none=name in NULLABLE, **options)
    return Flag(**options)


_PRESET = Choice(PRESETS, name="PresetName", doc="The rules to start from. Any other options are laid over them.")
_RulesInput = Strict.from_dict({"preset": _PRESET} | {name: _option(name) for name in OPTIONS}, name="RulesInput")
_RulesAnswer = Answer.from_dict({name: _option(name) for name in OPTIONS}, name="RulesAnswer")
_PresetAnswer = Answer.from_dict({name: _option(name, optional=True) for name in OPTIONS}, name="PresetAnswer")
_READER = _RulesInput()


class HouseRules(Value[Rules]):
    def read(self, value: Any) -> Rules:
        if isinstance(value, str):
            value = {"preset": _PRESET.read(value)}
        if not isinstance(value, dict):
            raise refusal("an object of house rules, or the name of a preset", value)
        try:
            return _read_rules(**value)
        except TypeError:  # a list or an object, which the cache cannot hash and the schema will refuse
            return _read_rules.__wrapped__(**value)

    def describe(self, spec: Describer) -> Json:
        return spec.of(_RulesAnswer) if spec.answer else {"anyOf": [spec.of(_RulesInput), _PRESET.describe(spec)]}


# A client sends the same options with every move. `typed` keeps true apart from 1.
@lru_cache(maxsize=256, typed=True)
def _read_rules(**options: object) -> Rules:
    loaded = _READER.load(options)
    preset = PRESETS[loaded.pop("preset", "classic")]
    try:
        return Rules(**preset | {name: value for name, value in loaded.items() if name in options})
    except ConflictingRules as error:
        raise ValidationError({error.option: [str(error)]}) from None


def rules_json(rules: Rules) -> Json:
    return rules.by_name()


class _WordsAnswer(Answer):
    label = Text(doc="A short name, in players' words.")
    help = Text(doc="One line that explains it.")


class _RuleOptionAnswer(_WordsAnswer):
    type = Choice(("integer", "boolean", "string"))
    default = Scalar()
    nullable = Flag()
    minimum = Whole(optional=True, doc="For an integer.")
    maximum = Whole(optional=True, doc="For an integer.")
    enum = Items(Text(), optional=True, doc="For a string: its values.")
    value_labels = Mapped(Text(), optional=True, doc="For a string: each value in players' words.")
    null_label = Text(optional=True, doc="What null means, where it is allowed.")


class RulesCatalogAnswer(Answer):
    options = Mapped(Object(_RuleOptionAnswer), doc="By name, in the order to show them.")
    presets = Mapped(Object(_PresetAnswer), doc="By name: a ready `rules`, with what differs from the defaults.")
    preset_labels = Mapped(Object(_WordsAnswer))


def catalog_json() -> Json:
    return {
        "options": {name: _option_json(name) for name in OPTIONS},
        "presets": PRESETS,
        "preset_labels": {name: PRESET_WORDS[name]._asdict() for name in PRESETS},
    }


def _option_json(name: str) -> Json:
    kind: Json = {"type": "boolean"}
    if name in CHOICES:
        labels = dict(zip(CHOICES[name], VALUE_LABELS[name], strict=True))
        kind = {"type": "string", "enum": list(CHOICES[name]), "value_labels": labels}
    elif name in RANGES:
        kind = {"type": "integer", "minimum": RANGES[name][0], "maximum": RANGES[name][1]}
    null = {"nullable": True, "null_label": NULL_LABELS[name]} if name in NULLABLE else {"nullable": False}
    return kind | null | {"default": getattr(DEFAULT_RULES, name), **OPTION_WORDS[name]._asdict()}

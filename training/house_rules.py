"""The rules that training games are played under."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from engine.errors import ConflictingRules
from engine.rules import CHOICES, CLASSIC_OPTIONS, DEFAULT_RULES, PRESETS, RANGES, VARIANT_OPTIONS, Rules

_PRESET_SHARES = {"blind_nil": 0.26, "jokers": 0.24, "whiz": 0.12, "mirror": 0.08, "suicide": 0.12, "classic": 0.18}
_VARIANTS = tuple(name for name in VARIANT_OPTIONS if name != "partners")
_POPULAR_VALUES: dict[str, tuple[int | None, ...]] = {
    "target_score": (200, 250, 300, 300, 1000),
    "losing_score": (-200, -200, -300, -500, -100),
    "max_hands": (1, 2, 4, 8, 12),
    "nil_allowed": (False, True, True),
    "nil_value": (50, 50, 50, 60, 200, 25, 10),
    "bag_limit": (None, None, None, 5, 7),
    "bag_penalty": (50, 50, 200),
    "min_team_bid": (4,),
    "max_team_bid": (13,),
    "blind_nil_value": (100, 100, 150, 300),
    "blind_nil_behind": (None, None, 200),
    "blind_nil_pass": (0, 0, 1, 1, 3),
    "nil_pass": (1, 1, 2, 2, 3),
    "bag_value": (0, -1),
}


def classic_house_rules(rng: np.random.Generator) -> Rules:
    return _changed(DEFAULT_RULES, CLASSIC_OPTIONS, 0.2, rng)


def variant_rules(rng: np.random.Generator) -> Rules:
    """A preset as it is, or with some options changed."""
    preset = rng.choice(list(_PRESET_SHARES), p=list(_PRESET_SHARES.values()))
    rules = Rules(**PRESETS[preset])
    if rules.is_variant and rng.random() < 0.6:
        return rules
    return _changed(_changed(rules, _VARIANTS, 0.25, rng), CLASSIC_OPTIONS, 0.1, rng)


def cutthroat_rules(rng: np.random.Generator) -> Rules:
    """The preset as it is, or with some options changed, or the classic game's options without partners."""
    rules, draw = Rules(**PRESETS["cutthroat"]), rng.random()
    if draw < 0.65:
        return rules
    if draw < 0.75:
        rules = Rules(partners=False)
    return _changed(_changed(rules, _VARIANTS, 0.15, rng), CLASSIC_OPTIONS, 0.1, rng)


def _changed(rules: Rules, names: tuple[str, ...], chance: float, rng: np.random.Generator) -> Rules:
    """Mostly to the values that people choose, and sometimes to any that is allowed."""
    for name in names:
        if rng.random() < chance:
            values: tuple[Any, ...] = CHOICES.get(name) or _POPULAR_VALUES.get(name, (True,))
            if name in RANGES and rng.random() < 0.2:
                values = (int(rng.integers(*RANGES[name], endpoint=True)),)
            with suppress(ConflictingRules):
                rules = replace(rules, **{name: values[rng.integers(len(values))]})
    return rules

"""The house rules, their defaults and their ranges."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple

from engine.errors import MalformedInput

# Each constant is its option's index in CHOICES.
NIL_TRICKS_BAGS, NIL_TRICKS_CONTRACT, NIL_TRICKS_IGNORED = range(3)
OVERFLOW_CARRY, OVERFLOW_RESET = range(2)
LEAD_AFTER_TRUMP, LEAD_AFTER_ANY_SPADE, LEAD_ANY_TIME = range(3)

CHOICES = {
    "failed_nil_tricks": ("bags", "contract", "ignored"),
    "bag_overflow": ("carry", "reset"),
    "spade_lead": ("after_trump", "after_any_spade", "any_time"),
}
RANGES = {
    "target_score": (50, 5000),
    "losing_score": (-5000, -1),
    "max_hands": (1, 200),
    "nil_value": (1, 500),
    "bag_limit": (2, 20),
    "bag_penalty": (1, 500),
    "min_team_bid": (0, 7),
    "max_team_bid": (7, 13),
}
NULLABLE = frozenset({"losing_score", "bag_limit", "max_team_bid"})

NO_LOSING_SCORE = -(1 << 30)
NO_BAG_LIMIT = 0
NO_TEAM_BID_LIMIT = 26


class RuleCodes(NamedTuple):
    """The rules as plain integers, for the functions that the Numba kernels also compile."""

    target_score: int
    losing_score: int
    max_hands: int
    lowest_bid: int
    nil_value: int
    failed_nil_tricks: int
    bag_limit: int
    bag_penalty: int
    bag_overflow: int
    spade_lead: int
    min_team_bid: int
    max_team_bid: int


@dataclass(frozen=True)
class Rules:
    target_score: int = 500
    losing_score: int | None = None
    max_hands: int = 100
    nil_allowed: bool = True
    nil_value: int = 100
    failed_nil_tricks: str = "bags"
    bag_limit: int | None = 10
    bag_penalty: int = 100
    bag_overflow: str = "carry"
    spade_lead: str = "after_trump"
    min_team_bid: int = 0
    max_team_bid: int | None = None

    def __post_init__(self) -> None:
        for option in fields(self):
            _check_option(option.name, getattr(self, option.name))

    @cached_property
    def codes(self) -> RuleCodes:
        return RuleCodes(
            target_score=self.target_score,
            losing_score=self.losing_score or NO_LOSING_SCORE,
            max_hands=self.max_hands,
            lowest_bid=0 if self.nil_allowed else 1,
            nil_value=self.nil_value,
            failed_nil_tricks=CHOICES["failed_nil_tricks"].index(self.failed_nil_tricks),
            bag_limit=self.bag_limit or NO_BAG_LIMIT,
            bag_penalty=self.bag_penalty,
            bag_overflow=CHOICES["bag_overflow"].index(self.bag_overflow),
            spade_lead=CHOICES["spade_lead"].index(self.spade_lead),
            min_team_bid=self.min_team_bid,
            max_team_bid=self.max_team_bid or NO_TEAM_BID_LIMIT,
        )


def _check_option(name: str, value: object) -> None:
    if name in CHOICES:
        if value not in CHOICES[name]:
            raise MalformedInput(f"{name} must be one of {', '.join(CHOICES[name])}.")
    elif name in RANGES:
        low, high = RANGES[name]
        if not (type(value) is int and low <= value <= high) and not (value is None and name in NULLABLE):
            or_null = ", or null" if name in NULLABLE else ""
            raise MalformedInput(f"{name} must be a whole number from {low} to {high}{or_null}.")
    elif type(value) is not bool:
        raise MalformedInput(f"{name} must be true or false.")


DEFAULT_RULES = Rules()

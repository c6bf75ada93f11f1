"""The house rules, their defaults and ranges, and the presets."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from engine.cards import DECK
from engine.decks import DECKS, Deck
from engine.errors import ConflictingRules, MalformedInput
from engine.sides import CUTTHROAT, PARTNERSHIPS, Sides

# Each constant is its option's index in CHOICES.
NIL_TRICKS_BAGS, NIL_TRICKS_CONTRACT, NIL_TRICKS_IGNORED = range(3)
OVERFLOW_CARRY, OVERFLOW_RESET = range(2)
LEAD_AFTER_TRUMP, LEAD_AFTER_ANY_SPADE, LEAD_ANY_TIME = range(3)
BIDDING_STANDARD, BIDDING_WHIZ, BIDDING_MIRROR, BIDDING_SUICIDE = range(4)
SET_MINUS_BID, SET_ZERO = range(2)

CHOICES = {
    "failed_nil_tricks": ("bags", "contract", "ignored"),
    "bag_overflow": ("carry", "reset"),
    "spade_lead": ("after_trump", "after_any_spade", "any_time"),
    "deck": tuple(DECKS),
    "bidding": ("standard", "whiz", "mirror", "suicide"),
    "set_score": ("minus_bid", "zero"),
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
    "blind_nil_value": (1, 1000),
    "blind_nil_behind": (1, 1000),
    "blind_nil_pass": (0, 4),
    "nil_pass": (0, 4),
    "bag_value": (-1, 1),
}
NULLABLE = frozenset({"losing_score", "bag_limit", "max_team_bid", "blind_nil_behind"})

NO_TARGET_SCORE, NO_LOSING_SCORE = 1 << 30, -(1 << 30)
NO_BAG_LIMIT = 0
NO_TEAM_BID_LIMIT = 26
NEVER_BLIND, BLIND_AT_ANY_SCORE = 1 << 30, -(1 << 30)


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
    deck: int = DECK  # a mask of its cards
    bidding: int = BIDDING_STANDARD
    blind_nil_value: int = 200
    blind_nil_behind: int = NEVER_BLIND
    blind_nil_pass: int = 0
    nil_pass: int = 0
    set_score: int = SET_MINUS_BID
    ten_for_200: int = 0
    bag_value: int = 1
    first_hand_bids_itself: int = 0
    boston_wins: int = 0
    side_count: int = 2  # a seat's side is `seat % side_count`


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
    deck: str = "standard"
    bidding: str = "standard"
    blind_nil: bool = False
    blind_nil_value: int = 200
    blind_nil_behind: int | None = 100
    blind_nil_pass: int = 2
    nil_pass: int = 0
    set_score: str = "minus_bid"
    ten_for_200: bool = False
    bag_value: int = 1
    first_hand_bids_itself: bool = False
    boston_wins: bool = False
    partners: bool = True

    fixed_length: ClassVar[bool] = False

    def __post_init__(self) -> None:
        for option in fields(self):
            _check_option(option.name, getattr(self, option.name))
        _check_together(self)

    @cached_property
    def is_variant(self) -> bool:
        """Whether the game uses an option that a client written for the classic game alone could not play."""
        return any(getattr(self, name) != getattr(DEFAULT_RULES, name) for name in VARIANT_OPTIONS)

    def by_name(self) -> dict[str, Any]:
        return self._by_name.copy()

    @cached_property
    def _by_name(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in OPTIONS}

    @cached_property
    def cards(self) -> Deck:
        return DECKS[self.deck]

    @cached_property
    def sides(self) -> Sides:
        return PARTNERSHIPS if self.partners else CUTTHROAT

    @cached_property
    def codes(self) -> RuleCodes:
        return RuleCodes(
            target_score=NO_TARGET_SCORE if self.fixed_length else self.target_score,
            losing_score=NO_LOSING_SCORE if self.fixed_length else self.losing_score or NO_LOSING_SCORE,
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
            deck=self.cards.cards,
            bidding=CHOICES["bidding"].index(self.bidding),
            blind_nil_value=self.blind_nil_value,
            blind_nil_behind=(self.blind_nil_behind or BLIND_AT_ANY_SCORE) if self.blind_nil else NEVER_BLIND,
            blind_nil_pass=self.blind_nil_pass if self.blind_nil and self.partners else 0,
            nil_pass=self.nil_pass,
            set_score=CHOICES["set_score"].index(self.set_score),
            ten_for_200=int(self.ten_for_200),
            bag_value=self.bag_value,
            first_hand_bids_itself=int(self.first_hand_bids_itself),
            boston_wins=int(self.boston_wins and not self.fixed_length),
            side_count=len(self.sides.names),
        )


class FixedLengthRules(Rules):
    """A contest's rules: only `max_hands` ends the game. That is no option of a table, so it is not a field."""

    fixed_length = True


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


def _check_together(rules: Rules) -> None:
    restricted, bidding, alone = rules.bidding != "standard", f"bidding {rules.bidding}", not rules.partners
    for clash, option, one, other in (
        (rules.blind_nil and not rules.nil_allowed, "blind_nil", "blind_nil", "nil_allowed false"),
        (restricted and rules.blind_nil, "bidding", bidding, "blind_nil"),
        (restricted and not rules.nil_allowed, "bidding", bidding, "nil_allowed false"),
        (restricted and rules.min_team_bid, "bidding", bidding, "min_team_bid"),
        (restricted and rules.max_team_bid, "bidding", bidding, "max_team_bid"),
        (rules.bidding in ("whiz", "mirror") and rules.nil_pass, "bidding", bidding, "nil_pass"),
        (alone and rules.bidding == "suicide", "bidding", bidding, "partners false"),
        (alone and rules.nil_pass, "nil_pass", "nil_pass", "partners false"),
        (alone and rules.min_team_bid, "min_team_bid", "min_team_bid", "partners false"),
        (alone and rules.max_team_bid, "max_team_bid", "max_team_bid", "partners false"),
    ):
        if clash:
            raise ConflictingRules(f"{one} cannot be used with {other}.", option)


OPTIONS = tuple(option.name for option in fields(Rules))
CLASSIC_OPTIONS, VARIANT_OPTIONS = OPTIONS[: OPTIONS.index("deck")], OPTIONS[OPTIONS.index("deck") :]
DEFAULT_RULES = Rules()

# Each preset holds only the options that differ from the defaults.
PRESETS: dict[str, dict[str, Any]] = {
    "classic": {},
    "blind_nil": {"blind_nil": True},
    "jokers": {
        "deck": "jokers_deuces",
        "nil_allowed": False,
        "min_team_bid": 4,
        "ten_for_200": True,
        "first_hand_bids_itself": True,
    },
    "whiz": {"bidding": "whiz"},
    "mirror": {"bidding": "mirror"},
    "suicide": {"bidding": "suicide"},
    "cutthroat": {"partners": False, "target_score": 300, "nil_value": 50, "bag_limit": 5, "bag_penalty": 50},
}

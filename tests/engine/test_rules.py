import pytest

from engine.errors import MalformedInput
from engine.rules import Rules

LIMITS = {
    "target_score": (50, 5000),
    "losing_score": (-5000, -1),
    "max_hands": (1, 200),
    "nil_value": (1, 500),
    "bag_limit": (2, 20),
    "bag_penalty": (1, 500),
    "min_team_bid": (0, 7),
    "max_team_bid": (7, 13),
}


@pytest.mark.parametrize(("name", "limits"), LIMITS.items())
def test_a_number_is_taken_within_its_range_only(name, limits):
    low, high = limits
    assert [getattr(Rules(**{name: value}), name) for value in limits] == [low, high]
    for value in (low - 1, high + 1, True, low + 0.5, str(low), float("nan")):
        with pytest.raises(MalformedInput, match=f"{name} must be a whole number from {low} to {high}"):
            Rules(**{name: value})


@pytest.mark.parametrize(
    "option",
    [{"target_score": None}, {"nil_allowed": 1}, {"spade_lead": "never"}, {"bag_overflow": None}, {"nil_value": []}],
)
def test_a_wrong_option_is_named(option):
    with pytest.raises(MalformedInput, match=next(iter(option))):
        Rules(**option)

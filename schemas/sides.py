"""Values that are keyed by side: NS and EW with partners, and N, E, S and W without.

A field cannot know the rules while it is being read. So these fields give names, which `side_number` and `in_sides`
check against the rules afterwards.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from marshmallow import ValidationError
from marshmallow.fields import Field

from engine.cards import SEATS
from engine.errors import MalformedInput
from engine.notation import parse_seat
from engine.sides import CUTTHROAT, PARTNERSHIPS, Sides, sides_of
from schemas.base import Describer, Json, Value
from schemas.fields import ByName, Choice, Whole
from schemas.words import BySeat

_T = TypeVar("_T")

SIDE_NAMES = (*PARTNERSHIPS.names, *CUTTHROAT.names)


def _short_name(text: Any) -> Any:
    """A seat may be spelt in full, as in "north"."""
    with suppress(MalformedInput):
        return SEATS[parse_seat(text)] if isinstance(text, str) else text
    return text


class Side(Choice):
    def __init__(self, **options: Any) -> None:
        super().__init__(SIDE_NAMES, name="Team", **options)  # generated clients know the component by this name

    def read(self, value: Any) -> str:
        return super().read(_short_name(value))


class _BySideName(ByName[_T]):
    def index_of(self, key: str) -> int:
        return super().index_of(_short_name(key))


class BySide(Value[dict[str, _T]]):
    def __init__(self, member: Field[_T], **options: Any) -> None:
        super().__init__(**options)
        self._by_name = _BySideName(SIDE_NAMES, member)

    def read(self, value: Any) -> dict[str, _T]:
        return {SIDE_NAMES[index]: member for index, member in self._by_name.read(value).items()}

    def describe(self, spec: Describer) -> Json:
        return self._by_name.describe(spec)


class SideNumbers(BySide[int]):
    """Every side's score or bags, in an answer."""

    def __init__(self, **options: Any) -> None:
        super().__init__(Whole(), **options)

    def describe(self, spec: Describer) -> Json:
        keys = "Has `NS` and `EW` with partners, and `N`, `E`, `S` and `W` without."
        return spec.named("SideNumbers", super().describe(spec) | {"description": keys})


class Places(BySeat[int]):
    def __init__(self) -> None:
        doc = "In a finished cutthroat game. Equal scores share the better place, and a seat that resigned is last."
        super().__init__(Whole(1, len(SEATS)), complete=True, optional=True, doc=doc)


def side_number(name: str, sides: Sides, path: str) -> int:
    """Refuses a team in a game without teams, and a seat in a game with them. `path` is the field to blame."""
    if name not in sides.names:
        raise _not_a_side(name, sides, path)
    return sides.names.index(name)


def _not_a_side(name: str, sides: Sides, path: str) -> ValidationError:
    partners = "true" if sides is PARTNERSHIPS else "false"
    listed = f"{', '.join(sides.names[:-1])} and {sides.names[-1]}"
    return ValidationError(
        {path: [f"{name} is not a side while rules.partners is {partners}. The sides are {listed}."]}
    )


def in_sides(given: Mapping[str, _T], sides: Sides, path: str) -> dict[int, _T]:
    """What a `BySide` field read, keyed by each side's number."""
    return {side_number(name, sides, f"{path}.{name}"): value for name, value in given.items()}


def numbers_by_side(given: Mapping[str, int], sides: Sides, path: str) -> tuple[int, ...]:
    """A number for every side, which is 0 where none was given."""
    for name in given:
        if name not in sides.names:
            raise _not_a_side(name, sides, f"{path}.{name}")
    return tuple([given.get(name, 0) for name in sides.names])


def by_side(values: Sequence[Any]) -> Json:
    return dict(zip(sides_of(values).names, values, strict=True))


def side_json(side: int | None, sides: Sides) -> str | None:
    return None if side is None else sides.names[side]


def places_json(places: Sequence[int] | None) -> Json:
    """The `places` field, to merge into an answer. It is empty until the end, and with partners."""
    return {"places": by_side(places)} if places and sides_of(places) is CUTTHROAT else {}

"""Values are stored by their fields' names and annotations."""

from typing import NamedTuple

import orjson
import pytest

from engine.hosted.game import Access, Game
from engine.hosted.records import Occupant, Setup
from engine.rules import Rules
from store.fields import check, dumps, read


class Table(NamedTuple):
    name: str
    rules: Rules = Rules()
    guests: tuple[Occupant | None, ...] = ()
    pairs: tuple[tuple[int, int], ...] = ()
    kept: tuple[int, ...] | None = None
    counts: tuple[int, ...] = (0, 0)
    pace: float = 0.0


def test_any_named_tuple_comes_back_and_its_defaults_take_no_room():
    table = Table("a", Rules(max_hands=3), (None, Occupant("human", "Zoë")), ((1, 2),), (), (0, 7), 1.0)
    stored = orjson.loads(dumps(table))
    assert (stored["rules"], stored["guests"]) == ({"max_hands": 3}, [None, {"kind": "human", "name": "Zoë"}])
    check(Table, stored, "table")
    assert repr(read(Table, stored)) == repr(table)
    assert dumps(Table("a")) == b'{"name":"a"}'


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"name": None}, "table.name: Must be text"),
        ({"pairs": "ab"}, "table.pairs: Must be a list"),
        ({"pairs": [[1, True]]}, "table.pairs.0.1: Must be a whole number"),
        ({"counts": [1]}, "table.counts: Must have 2 items"),
        ({"guests": [{}]}, "table.guests.0.kind: Missing"),
        ({"colour": 1}, "table.colour: Unknown"),
    ],
)
def test_a_wrong_shape_is_refused_by_its_place(fields, fault):
    with pytest.raises(ValueError, match=fault):
        check(Table, {"name": "a"} | fields, "table")


@pytest.mark.parametrize("kind", [Setup, Game, Access])
def test_every_field_of_a_game_has_a_type_that_can_be_stored(kind):
    required = dict.fromkeys(name for name in kind._fields if name not in kind._field_defaults)
    defaults = orjson.loads(dumps(kind._field_defaults))
    assert read(kind, required | defaults) == kind(**required)

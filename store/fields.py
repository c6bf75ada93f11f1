"""Stores a NamedTuple as a JSON object of its fields, by name, and reads it back by its type annotations.

A field may hold text, a number, a bool, None, Rules, another NamedTuple, or a tuple of any of these. A field at its
default is left out. So a new field needs only a default, and a default that has been released can never change.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

import orjson

from engine.cards import mask_of, members
from engine.hosted.records import Setup, Start
from engine.hosted.shorthand import decode_cards, encode_cards
from engine.rules import DEFAULT_RULES, FixedLengthRules, Rules

_T = TypeVar("_T")
_Convert = Callable[[Any], Any]

UNREADABLE = (ValueError, TypeError, LookupError, AttributeError)  # what reading damaged data can raise

_REQUIRED = object()
_DEFAULT_OPTIONS = DEFAULT_RULES.by_name()
_KINDS = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}


# Cached, since every load and save during a hand has the same four.
@lru_cache(maxsize=4096)
def encode_hand(cards: int) -> str:
    return encode_cards(members(cards))


@lru_cache(maxsize=4096)
def decode_hand(text: str) -> int:
    return mask_of(decode_cards(text))


class _AsText(NamedTuple):
    write: _Convert
    read: _Convert


# JSON readers disagree about large numbers, so these fields hold text.
_AS_TEXT: dict[type, dict[str, _AsText]] = {
    Setup: {"seed": _AsText(str, int)},
    Start: {"deal": _AsText(lambda deal: [*map(encode_hand, deal)], lambda deal: tuple(map(decode_hand, deal)))},
}


def dumps(value: object) -> bytes:
    """JSON, in which each NamedTuple is an object, however deep it lies."""
    return orjson.dumps(value, default=fields_of, option=orjson.OPT_PASSTHROUGH_DATACLASS)


def fields_of(value: Any) -> dict[str, Any]:
    """The fields of a NamedTuple, or the options of Rules, that are not at their defaults."""
    kind: Any = type(value)
    if isinstance(value, Rules):
        options = {name: option for name, option in value.by_name().items() if option != _DEFAULT_OPTIONS[name]}
        return options | {"fixed_length": True} if value.fixed_length else options
    every = zip(kind._fields, value, _defaults(kind), strict=True)
    fields = {name: field for name, field, default in every if field != default}
    if kind in _AS_TEXT:
        fields |= {name: text.write(fields[name]) for name, text in _AS_TEXT[kind].items() if name in fields}
    return fields


@cache
def _defaults(kind: Any) -> tuple[object, ...]:
    return tuple(kind._field_defaults.get(name, _REQUIRED) for name in kind._fields)


def read_fields(kind: Any, stored: dict[str, Any]) -> dict[str, Any]:
    """The arguments that build a `kind`. Their types are taken on trust, since a move cannot afford to check them."""
    readers = _field_readers(kind)
    return {
        name: readers[name](field) if name in readers and field is not None else field for name, field in stored.items()
    }


def read(kind: type[_T], stored: dict[str, Any]) -> _T:
    return kind(**read_fields(kind, stored))


@cache
def _field_readers(kind: type) -> dict[str, _Convert]:
    readers = {name: reader for name, hint in get_type_hints(kind).items() if (reader := _reader(hint))}
    return readers | {name: text.read for name, text in _AS_TEXT.get(kind, {}).items()}


def _reader(hint: Any) -> _Convert | None:
    """None for a type that JSON holds as it is."""
    hint = _without_none(hint)
    if hint is Rules:
        return lambda options: _rules(*options.items())
    if hasattr(hint, "_fields"):
        return lambda stored: hint(**read_fields(hint, stored))
    if get_origin(hint) is not tuple:
        return None
    read_item = _reader(get_args(hint)[0])
    if read_item is None:
        return tuple
    return lambda items: tuple([None if item is None else read_item(item) for item in items])


def _without_none(hint: Any) -> Any:
    if get_origin(hint) in (Union, UnionType):
        (hint,) = set(get_args(hint)) - {NoneType}
    return hint


@lru_cache(maxsize=256)
def _rules(*options: tuple[str, Any]) -> Rules:
    """Cached, since checking the options costs more than the rest of loading a game."""
    chosen = dict(options)
    return (FixedLengthRules if chosen.pop("fixed_length", False) else Rules)(**chosen)


def check(hint: Any, stored: object, path: str) -> None:
    """For JSON from outside: raises ValueError, naming the place, unless it has the shape that `hint` describes."""
    if stored is None and NoneType in get_args(hint):
        return
    hint = _without_none(hint)
    if hasattr(hint, "_fields"):
        _check_fields(hint, stored, path)
    elif get_origin(hint) is tuple:
        if not isinstance(stored, list):
            raise ValueError(f"{path}: Must be a list.")
        for index, item in enumerate(stored):
            check(get_args(hint)[0], item, f"{path}.{index}")
    elif get_origin(hint) is Literal:
        if stored not in get_args(hint):
            raise ValueError(f"{path}: Must be one of {', '.join(get_args(hint))}.")
    elif type(stored) is not (hint if hint in _KINDS else dict):
        raise ValueError(f"{path}: Must be {_KINDS.get(hint, 'an object')}.")


def _check_fields(kind: Any, stored: object, path: str) -> None:
    if not isinstance(stored, dict):
        raise ValueError(f"{path}: Must be an object.")
    hints = get_type_hints(kind)
    if unknown := stored.keys() - hints.keys():
        raise ValueError(f"{path}.{min(unknown)}: Unknown field.")
    for name, default in zip(kind._fields, _defaults(kind), strict=True):
        if name in stored:
            check(hints[name], stored[name], f"{path}.{name}")
            # A default with items has one for each seat, and so must any other value.
            if type(default) is tuple and default and len(stored[name]) != len(default):
                raise ValueError(f"{path}.{name}: Must have {len(default)} items.")
        elif default is _REQUIRED:
            raise ValueError(f"{path}.{name}: Missing.")

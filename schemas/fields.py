"""Strict fields for plain JSON values and for the lists, objects and unions that hold them."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from marshmallow import Schema, ValidationError
from marshmallow.fields import Field

from engine.errors import MalformedInput
from engine.notation import tidy
from schemas.base import Describer, Json, Value, refusal

_T = TypeVar("_T")

_LARGEST_EXACT_FLOAT = 2**53
# Control characters, line and paragraph separators, and halves of surrogate pairs.
_UNPRINTABLE = frozenset({"Cc", "Zl", "Zp", "Cs"})


class Whole(Value[int]):
    """An integer. 3.0 is one, as in JSON Schema; true, 2.5 and "3" are not."""

    def __init__(self, low: int | None = None, high: int | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.low, self.high = low, high

    def read(self, value: Any) -> int:
        if type(value) is float and value.is_integer() and abs(value) <= _LARGEST_EXACT_FLOAT:
            value = int(value)
        if type(value) is int and (self.low is None or value >= self.low) and (self.high is None or value <= self.high):
            return value
        raise refusal(f"a whole number{_span(self.low, self.high)}{', or null' if self.allow_none else ''}", value)

    def describe(self, spec: Describer) -> Json:
        return _bounded("integer", self.low, self.high)


class Number(Value[float]):
    def __init__(self, low: float | None = None, high: float | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.low, self.high = low, high

    def read(self, value: Any) -> float:
        low = -_LARGEST_EXACT_FLOAT if self.low is None else self.low
        high = _LARGEST_EXACT_FLOAT if self.high is None else self.high
        if type(value) in (int, float) and low <= value <= high:
            return float(value)
        raise refusal(f"a number{_span(self.low, self.high)}", value)

    def describe(self, spec: Describer) -> Json:
        return _bounded("number", self.low, self.high)


class Flag(Value[bool]):
    def read(self, value: Any) -> bool:
        if type(value) is bool:
            return value
        raise refusal("true or false", value)

    def describe(self, spec: Describer) -> Json:
        return {"type": "boolean"}


class Scalar(Value[Any]):
    """A value whose type depends on where it stands, in an answer."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_none=True, **options)

    def describe(self, spec: Describer) -> Json:
        return {"anyOf": [{"type": kind} for kind in ("boolean", "integer", "string")]}


class Text(Value[str]):
    """One line of text, without its surrounding spaces. In a request it must be given `longest`."""

    def __init__(self, longest: int | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.longest = longest

    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise refusal("text", value)
        text = value.replace("\ufeff", "").strip()
        if not text:
            raise ValidationError("Must not be blank.")
        if self.longest is not None and len(text) > self.longest:
            raise ValidationError(f"Must be at most {self.longest} characters, not {len(text)}.")
        if any(unicodedata.category(character) in _UNPRINTABLE for character in text):
            raise ValidationError("Must be one line, with no control characters.")
        return text

    def describe(self, spec: Describer) -> Json:
        return {"type": "string"} | ({} if self.longest is None else {"minLength": 1, "maxLength": self.longest})


class Timestamp(Text):
    """An RFC 3339 time, in an answer."""

    def describe(self, spec: Describer) -> Json:
        return {"type": "string", "format": "date-time"}


class Choice(Value[str]):
    """One of some words, read in any letter case. With a `name` it is a component of the OpenAPI file."""

    def __init__(self, words: Iterable[str], *, name: str = "", **options: Any) -> None:
        super().__init__(**options)
        self._words = {word.upper(): word for word in words}
        self._component = name

    def read(self, value: Any) -> str:
        if isinstance(value, str) and (word := self._words.get(tidy(value))):
            return word
        raise refusal(f"one of {', '.join(self._words.values())}", value)

    def describe(self, spec: Describer) -> Json:
        words = {"type": "string", "enum": list(self._words.values())}
        return spec.named(self._component, words) if self._component else words


class Tag(Choice):
    """The `type` of one member of a `OneOf`."""

    def __init__(self, word: str) -> None:
        super().__init__([word], required=True)
        self.word = word


class Object(Value[Any]):
    """An object that another schema reads."""

    def __init__(self, schema: type[Schema], **options: Any) -> None:
        super().__init__(**options)
        self._schema = schema()

    def read(self, value: Any) -> Any:
        return self._schema.load(value)

    def describe(self, spec: Describer) -> Json:
        return spec.of(type(self._schema))


class OneOf(Value[Any]):
    """A union of objects, told apart by the `Tag` that each has as its `type`."""

    def __init__(self, name: str, members: Iterable[type[Schema]], **options: Any) -> None:
        super().__init__(**options)
        self._component = name
        self._members = {_tag_of(schema): schema for schema in (member() for member in members)}
        self._type = Choice(self._members)

    def read(self, value: Any) -> Any:
        if not isinstance(value, dict):
            raise refusal(f"an object whose type is {' or '.join(self._members)}", value)
        if "type" not in value:
            raise ValidationError({"type": [f"Required: one of {', '.join(self._members)}."]})
        return self._members[read_member("type", self._type, value["type"])].load(value)

    def describe(self, spec: Describer) -> Json:
        members = {word: spec.of(type(schema)) for word, schema in self._members.items()}
        mapping = {word: member["$ref"] for word, member in members.items()}
        union = {"oneOf": list(members.values()), "discriminator": {"propertyName": "type", "mapping": mapping}}
        return spec.named(self._component, union)


class Items(Value[list[_T]]):
    """A list. In a request it must be given `longest`, which is checked before any item is read."""

    def __init__(self, item: Field[_T], longest: int | None = None, **options: Any) -> None:
        super().__init__(**options)
        self._item, self.longest = item, longest

    def read(self, value: Any) -> list[_T]:
        if not isinstance(value, list):
            raise refusal("a list", value)
        if self.longest is not None and len(value) > self.longest:
            raise ValidationError(f"Must have at most {self.longest} items, not {len(value)}.")
        return [read_member(index, self._item, item) for index, item in enumerate(value)]

    def describe(self, spec: Describer) -> Json:
        limit = {} if self.longest is None else {"maxItems": self.longest}
        return {"type": "array", "items": spec.of(self._item), **limit}


class ByName(Value[dict[int, _T]]):
    """An object whose keys come from `names`, read as a dict by each name's index. `complete` requires them all."""

    def __init__(self, names: Iterable[str], member: Field[_T], *, complete: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self._indexes: Mapping[str, int] = {name: index for index, name in enumerate(names)}
        self._members, self._complete = [member] * len(self._indexes), complete

    def index_of(self, key: str) -> int:
        """For a key that is not spelt exactly as in `names`."""
        for name, index in self._indexes.items():
            if name.upper() == tidy(key):
                return index
        raise ValidationError({key: [f"Unknown field. The fields are {', '.join(self._indexes)}."]})

    def read(self, value: Any) -> dict[int, _T]:
        if not isinstance(value, dict):
            raise refusal(f"an object with keys from {', '.join(self._indexes)}", value)
        found: dict[int, _T] = {}
        for key, member in value.items():
            index = self._indexes[key] if key in self._indexes else self.index_of(key)
            if index in found:
                raise ValidationError({key: [f"{list(self._indexes)[index]} is given twice."]})
            found[index] = read_member(key, self._members[index], member)
        if self._complete and len(found) < len(self._indexes):
            raise ValidationError({name: ["Required."] for name, index in self._indexes.items() if index not in found})
        return found

    def describe(self, spec: Describer) -> Json:
        properties = {name: spec.of(self._members[index]) for name, index in self._indexes.items()}
        required = {"required": list(self._indexes)} if self._complete else {}
        return {"type": "object", "properties": properties, **required, "additionalProperties": False}


class Mapped(Value[Json]):
    """An object with any keys, in an answer."""

    def __init__(self, member: Field[Any], **options: Any) -> None:
        super().__init__(**options)
        self._member = member

    def describe(self, spec: Describer) -> Json:
        return {"type": "object", "additionalProperties": spec.of(self._member)}


def read_member(key: str | int, field: Field[_T], value: object) -> _T:
    """Reads one member of a list or an object, and attaches any error to its key."""
    try:
        if value is not None and isinstance(field, Value) and field.is_plain:
            member: _T = field.read(value)
            return member
        return field.deserialize(value)
    except MalformedInput as error:
        raise ValidationError({key: [str(error)]}) from None
    except ValidationError as error:
        raise ValidationError({key: error.messages}) from None


def _tag_of(schema: Schema) -> str:
    tag = schema.fields["type"]
    assert isinstance(tag, Tag)
    return tag.word


def _span(low: float | None, high: float | None) -> str:
    if low is None:
        return "" if high is None else f" up to {high}"
    return f" from {low}" + ("" if high is None else f" to {high}")


def _bounded(kind: str, low: float | None, high: float | None) -> Json:
    bounds = {"minimum": low, "maximum": high}
    return {"type": kind} | {name: bound for name, bound in bounds.items() if bound is not None}

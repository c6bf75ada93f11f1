"""What every schema and field is built on."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any, ClassVar, Protocol, TypeVar

from marshmallow import Schema, ValidationError, missing
from marshmallow.exceptions import SCHEMA
from marshmallow.fields import Field

from engine.errors import MalformedInput
from engine.notation import quoted

Json = dict[str, Any]
_T = TypeVar("_T")

_NAME_CHARACTERS = 40


class Strict(Schema):
    """A request, or a part of one. Unknown fields are refused by name."""

    error_messages: ClassVar = {"type": "Must be a JSON object.", "unknown": "Unknown field."}  # type: ignore[misc]

    def handle_error(self, error: ValidationError, data: Any, **_options: Any) -> None:
        if isinstance(error.messages, dict) and isinstance(data, Mapping):
            known = [field.data_key or name for name, field in self.load_fields.items()]
            for name in data.keys() - known:
                error.messages.pop(name, None)
                shown = repr(name) if name in ("", SCHEMA) else name  # unquoted, these mean the whole object
                error.messages[shown] = [f"Unknown field. {_advice(name, known)}"]


class Answer(Schema):
    """Describes an answer for the OpenAPI file. Plain functions write the JSON, since `dump` is far slower.

    Every field is always present unless it is marked `optional`.
    """


class Describer(Protocol):
    """What a field is given when the OpenAPI file is written."""

    answer: bool  # answers have one spelling, and requests take many

    def of(self, part: Field[Any] | type[Schema]) -> Json: ...

    def named(self, name: str, json_schema: Json) -> Json:
        """A reference to `json_schema`, as a component of that name."""


class Value(Field[_T]):
    """A field that reads one JSON value and describes itself as JSON Schema."""

    default_error_messages: ClassVar = {"required": "Required.", "null": "Must not be null."}  # type: ignore[misc]

    def __init__(self, *, doc: str = "", optional: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self.doc, self.optional = doc, optional
        self.is_plain = not (self.validators or self.pre_load or self.post_load)  # then only `read` need run

    def read(self, value: Any) -> _T:
        """May raise the engine's MalformedInput as well as ValidationError."""
        raise NotImplementedError

    def describe(self, spec: Describer) -> Json:
        raise NotImplementedError

    def deserialize(self, value: Any, attr: str | None = None, data: Any = None, **options: Any) -> Any:
        # Most values need none of marshmallow's general steps, which are up to 3% of a small request.
        if value is missing and not self.required and not callable(self.load_default):
            return self.load_default
        if value is missing or value is None or not self.is_plain:
            return super().deserialize(value, attr, data, **options)
        return self._deserialize(value, attr, data)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **_options: Any) -> _T:
        try:
            return self.read(value)
        except MalformedInput as error:
            raise ValidationError(str(error)) from None


def refusal(expected: str, value: object) -> ValidationError:
    return ValidationError(f"Must be {expected}, not {_shown(value)}.")


def faults(messages: Any, path: str = "") -> Iterator[tuple[str, str]]:
    """Each of marshmallow's nested messages with the dotted path of its field, which is empty for the whole body."""
    if isinstance(messages, dict):
        for key, inner in messages.items():
            name = "" if key == SCHEMA else str(key)[:_NAME_CHARACTERS]
            yield from faults(inner, ".".join(filter(None, (path, name))))
    elif isinstance(messages, list):
        for inner in messages:
            yield from faults(inner, path)
    else:
        yield path, str(messages)


def _advice(name: str, known: list[str]) -> str:
    if close := get_close_matches(name[:_NAME_CHARACTERS].lower(), known, n=1):
        return f"Did you mean {close[0]}?"
    return f"The fields are {', '.join(known)}." if known else "None is taken here."


def _shown(value: object) -> str:
    match value:
        case str():
            return f"the text {quoted(value)}"
        case bool():
            return str(value).lower()
        case int() | float():
            return "a number of that size" if abs(value) > 1e21 else str(value).replace("nan", "NaN")
        case list():
            return "a list"
        case None:
            return "null"
    return "an object"

"""Turns schemas and fields into the JSON Schema components of the OpenAPI file."""

import inspect
import json
from dataclasses import dataclass
from typing import Any

from apispec import APISpec
from marshmallow import Schema, missing
from marshmallow.fields import Field

from schemas.base import Answer, Json, Value


class Components:
    def __init__(self, spec: APISpec) -> None:
        self.spec = spec

    def of(self, part: Field[Any] | type[Schema], answer: bool = True) -> Json:
        """`answer` says how a field is used. A schema knows that of itself."""
        if isinstance(part, type):
            return self._object(part)
        if not isinstance(part, Value):
            raise TypeError(f"{part.name} must be one of the fields in schemas/, which describe themselves.")
        described = part.describe(_Describer(self, answer))
        if part.allow_none:
            described = _or_null(described)
        # The `default` keyword would make client generators treat the field as required.
        has_default = not answer and part.load_default is not missing and not callable(part.load_default)
        default = f"Default: `{json.dumps(part.load_default)}`." if has_default else ""
        description = f"{part.doc} {default}".strip()
        return described | ({"description": description} if description else {})

    def named(self, name: str, json_schema: Json) -> Json:
        known = self.spec.components.schemas.get(name)
        if known is None:
            self.spec.components.schema(name, json_schema)
        elif known != json_schema:
            raise ValueError(f"Two different schemas are named {name}.")
        return {"$ref": f"#/components/schemas/{name}"}

    def _object(self, schema: type[Schema]) -> Json:
        answer, fields = issubclass(schema, Answer), schema().fields
        required = [
            name
            for name, field in fields.items()
            if (not getattr(field, "optional", False) if answer else field.required)
        ]
        described = {
            "type": "object",
            **({"description": inspect.cleandoc(schema.__doc__)} if schema.__doc__ else {}),
            "properties": {name: self.of(field, answer) for name, field in fields.items()},
            **({"required": required} if required else {}),
            # An answer stays open, so that a client that validates it survives a new field.
            **({} if answer else {"additionalProperties": False}),
        }
        return self.named(schema.__name__.lstrip("_").removesuffix("Answer"), described)


@dataclass
class _Describer:
    _components: Components
    answer: bool

    def of(self, part: Field[Any] | type[Schema]) -> Json:
        return self._components.of(part, self.answer)

    def named(self, name: str, json_schema: Json) -> Json:
        return self._components.named(name, json_schema)


def _or_null(described: Json) -> Json:
    if "type" in described and "enum" not in described:
        return described | {"type": [described["type"], "null"]}
    return {"anyOf": [described, {"type": "null"}]}

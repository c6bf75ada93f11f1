"""Writes openapi.yaml from the routes and their schemas: `python -m api.framework.openapi`."""

import inspect
import re
from collections.abc import Callable, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml
from apispec import APISpec

from api.blueprints import BLUEPRINTS
from api.examples import PATH_EXAMPLES
from api.framework.json_schema import Components
from api.framework.problems import problem_json
from api.framework.routing import Operation
from schemas.apps import WEBHOOK_HEADERS, WEBHOOKS, WebhookAnswer
from schemas.base import Answer, Json
from schemas.problems import CODES, MEDIA_TYPE, ProblemAnswer
from schemas.tickets import TICKET_MATCHED, TicketWebhookAnswer

PATH = Path(__file__).parents[2] / "openapi.yaml"

_DESCRIPTION = """\
Four-player partnership Spades: rules, bot moves, hosted games, replays and simulations.

Answers use one spelling of each card, seat and level, and requests take any letter case and the other common
spellings. Unknown request fields are refused by name. Answers may gain fields in later releases. Every error is an
RFC 9457 problem document with a stable `code`.

At `/docs`, the examples work from top to bottom: in place of an example's id, token or invite, the page sends the
latest one that it was given. If a section needs a new game, the page creates it.
"""
_ABOUT_KEYS = "A service key, if the operator set any, or the key of an app. The routes of apps need an app's."
_SECURITY_SCHEMES = {
    "seatToken": {"type": "http", "scheme": "bearer", "description": "From creating or joining a game."},
    "serviceKey": {"type": "apiKey", "in": "header", "name": "X-API-Key", "description": _ABOUT_KEYS},
}
_PATH_VARIABLE = re.compile(r"<(?:(\w+)(?:\(.*?\))?:)?(\w+)>")


def document() -> Json:
    spec = APISpec("Spades API", "1.0.0", "3.1.0", info={"description": _DESCRIPTION}, servers=[{"url": "/"}])
    components = Components(spec)
    for name, scheme in _SECURITY_SCHEMES.items():
        spec.components.security_scheme(name, scheme)
    for routes in BLUEPRINTS:
        spec.tag({"name": routes.name, "description": routes.description})
        for operation in routes.operations:
            described = {"tags": [routes.name], **_operation(operation, components)}
            spec.path(_PATH_VARIABLE.sub(r"{\2}", operation.path), operations={operation.method.lower(): described})
    webhooks = {kind: _webhook(kind, summary, WebhookAnswer, components) for kind, summary in WEBHOOKS.items()}
    webhooks[TICKET_MATCHED] = _webhook(TICKET_MATCHED, "A ticket has a seat", TicketWebhookAnswer, components)
    built = spec.to_dict() | {"webhooks": webhooks}
    return {key: built[key] for key in ("openapi", "info", "servers", "tags", "paths", "webhooks", "components")}


def as_yaml() -> str:
    return yaml.dump(document(), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120)


class _Dumper(yaml.SafeDumper):
    """No anchors, and a list of plain values on one line."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_sequence(self, tag: str, sequence: Any, flow_style: bool | None = None) -> yaml.SequenceNode:
        return super().represent_sequence(tag, sequence, not any(isinstance(item, dict | list) for item in sequence))

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        # Some YAML 1.1 parsers read a bare N as false.
        return super().represent_scalar(tag, value, "'" if value == "N" else "|" if "\n" in value else style)


def _operation(operation: Operation, components: Components) -> Json:
    first, *rest = operation.view.__name__.strip("_").split("_")
    summary, _, description = (inspect.getdoc(operation.view) or "").partition("\n\n")
    parts = {
        "operationId": first + "".join(word.title() for word in rest),
        "summary": summary.removesuffix("."),
        "description": description,
        "security": _security(operation),
        "parameters": _parameters(operation, components),
        "requestBody": _request_body(operation, components),
        "responses": {
            str(operation.status): _answer(operation, components),
            **({"204": {"description": operation.no_content}} if operation.no_content else {}),
            **_errors(operation, components),
        },
    }
    return {name: part for name, part in parts.items() if part}


def _webhook(kind: str, summary: str, body: type[Answer], components: Components) -> Json:
    headers = _headers(WEBHOOK_HEADERS)
    post = {
        "operationId": "on" + kind.title().replace(".", ""),
        "tags": ["apps"],
        "summary": summary,
        "parameters": [{"name": name, "in": "header", "required": True, **header} for name, header in headers.items()],
        "requestBody": {"required": True, "content": {"application/json": {"schema": components.of(body)}}},
        "responses": {"2XX": {"description": "Delivered. After any other answer, or none, it is tried again."}},
    }
    return {"post": post}


def _security(operation: Operation) -> list[Json]:
    if operation.key == "app":
        return [{"serviceKey": []}]
    ways: list[Json] = [{"seatToken": []}] if operation.token else []
    if operation.token != "required":
        ways.append({})
    if operation.key:
        ways += [way | {"serviceKey": []} for way in ways]
    return [] if ways == [{}] else ways


def _parameters(operation: Operation, components: Components) -> list[Json]:
    found: list[Json] = [
        {"name": name, "in": "path", "required": True, "example": PATH_EXAMPLES[name]}
        | {"schema": {"type": "integer" if kind == "int" else "string"}}
        for kind, name in _PATH_VARIABLE.findall(operation.path)
    ]
    for name, field in (operation.query().fields if operation.query else {}).items():
        schema = components.of(field, answer=False)
        described = {"description": schema.pop("description")} if "description" in schema else {}
        found.append({"name": name, "in": "query", "required": field.required, **described, "schema": schema})
    return found + [{"name": name, "in": "header", **header} for name, header in _headers(operation.headers).items()]


def _request_body(operation: Operation, components: Components) -> Json | None:
    if operation.body is None:
        return None
    content = {"schema": components.of(operation.body), "example": _example(operation.example)}
    return {"required": operation.needs_body, "content": {"application/json": content}}


def _answer(operation: Operation, components: Components) -> Json:
    content: Json = {}
    if operation.answer:
        content["application/json"] = {
            "schema": components.of(operation.answer),
            "example": _answer_example(operation),
        }
    for media_type, example in operation.other_media.items():
        content[media_type] = {"schema": {"type": "string"}, "example": example}
    if messages := operation.messages or next(iter(operation.components), None):
        # OpenAPI 3.1 has no word for a stream's items. Some tools apply this to each message, and some to all the text.
        data = {"type": "string", "contentMediaType": "application/json", "contentSchema": components.of(messages)}
        message = {"type": "object", "properties": {"id": {"type": "string"}, "data": data}}
        content["text/event-stream"]["schema"] = {
            "anyOf": [components.named("StreamMessage", message), {"type": "string"}]
        }
    parts = {"description": "Success.", "headers": _headers(operation.answer_headers), "content": content}
    return {name: part for name, part in parts.items() if part}


def _errors(operation: Operation, components: Components) -> Json:
    implied = {
        "internal_error": True,
        "not_found": "<" in operation.path,
        "rate_limited": operation.rate,
        **dict.fromkeys(("invalid_request", "unauthorized", "too_large"), operation.path.startswith("/v1/")),
        **dict.fromkeys(("malformed_json", "unsupported_media_type"), operation.method in ("POST", "PUT")),
    }
    codes = {*operation.errors, *(code for code, applies in implied.items() if applies)}
    by_status = groupby(sorted(codes, key=list(CODES).index), lambda code: CODES[code].status)
    return {str(status): _error_response(status, list(group), components) for status, group in by_status}


def _error_response(status: int, codes: list[str], components: Components) -> Json:
    """A reference to a shared response, so that a generated client has one type for every error."""
    if len(codes) == 1:
        return {"$ref": _shared_error(codes[0].title().replace("_", ""), codes, components)}
    every_code = [code for code, about in CODES.items() if about.status == status]
    return {"$ref": _shared_error(f"Problem{status}", every_code, components), "description": _meanings(codes)}


def _shared_error(name: str, codes: list[str], components: Components) -> str:
    status, meaning = CODES[codes[-1]]
    example = problem_json(codes[-1], meaning, "5f2c9a7e41d08b36")
    response: Json = {
        "description": _meanings(codes),
        "content": {MEDIA_TYPE: {"schema": components.of(ProblemAnswer), "example": example}},
    }
    if status in (429, 503):
        wait = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
        response["headers"] = {"Retry-After": wait}
    if name not in components.spec.components.responses:
        components.spec.components.response(name, response)
    return f"#/components/responses/{name}"


def _meanings(codes: list[str]) -> str:
    return "\n".join(f"- `{code}`: {CODES[code].meaning}" for code in codes)


def _headers(descriptions: Mapping[str, str]) -> Json:
    return {name: {"description": text, "schema": {"type": "string"}} for name, text in descriptions.items()}


def _answer_example(operation: Operation) -> object:
    if operation.answer_example is None and operation.body:
        return operation.view(body=operation.body().load(_example(operation.example)))
    return _example(operation.answer_example)


def _example(example: Json | Callable[[], Json] | None) -> Json:
    return example() if callable(example) else example or {}


if __name__ == "__main__":
    PATH.write_text(as_yaml(), encoding="utf-8")

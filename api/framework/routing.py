"""Declares a route once, for both the server and the OpenAPI file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar
from wsgiref.types import StartResponse, WSGIEnvironment

import orjson
from flask import Blueprint, Response, request
from marshmallow import Schema
from marshmallow.fields import Field

from api.framework.context import gate, services
from api.framework.gate import Rate
from api.framework.reading import MAX_BODY_BYTES, read_body, read_query
from schemas.base import Json, Strict
from services.runtime.callers import caller

_View = TypeVar("_View", bound=Callable[..., Json | Response])


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    view: Callable[..., Json | Response]

    body: type[Schema] | None = None
    max_bytes: int = MAX_BODY_BYTES
    example: Json | Callable[[], Json] | None = None
    query: type[Schema] | None = None
    headers: Mapping[str, str] = field(default_factory=dict)  # each with its description

    status: int = 200
    answer: type[Schema] | None = None
    answer_example: Json | Callable[[], Json] | None = None  # None: the view needs no app, and answers `example`
    answer_headers: Mapping[str, str] = field(default_factory=dict)
    other_media: Mapping[str, str] = field(default_factory=dict)  # answers that are not JSON, each with an example
    no_content: str = ""  # when the answer is 204 instead
    messages: Field[Any] | None = None  # the JSON in each message of a text/event-stream
    components: Sequence[Any] = ()  # fields or schemas that only those answers use
    errors: Sequence[str] = ()  # beyond those of reading the request, of keys and of rates

    token: Literal["required", "optional"] | None = None
    key: bool | Literal["sometimes", "app"] = False  # with "sometimes", the view does the check
    rate: Rate | None = "default"
    extra_cost: Callable[[Json], int] | None = None  # of a large body, not yet checked, in requests of that rate

    @property
    def needs_body(self) -> bool:
        return self.body is not None and any(member.required for member in self.body().fields.values())


class Routes(Blueprint):
    """A blueprint that keeps what the OpenAPI file says of its routes."""

    def __init__(self, name: str, description: str, url_prefix: str = "") -> None:
        super().__init__(name, __name__, url_prefix=url_prefix)
        self.description = description
        self.operations: list[Operation] = []

    def operation(self, method: str, path: str, **about: Any) -> Callable[[_View], _View]:
        """`about` is the rest of an Operation.

        The view is given its path's variables, and the loaded `body` and `query` if it declares them. Its name
        makes the operationId, and its docstring the summary and description.
        """

        def register(view: _View) -> _View:
            operation = Operation(method, f"{self.url_prefix}{path}", view, **about)
            self.operations.append(operation)
            self.add_url_rule(path, view.__name__, _handler(operation), methods=[method])
            return view

        return register


def json_response(
    body: Json, status: int = 200, headers: Mapping[str, str] | None = None, content_type: str = "application/json"
) -> Response:
    return _JsonResponse(orjson.dumps(body), status, headers, content_type=content_type)


class _JsonResponse(Response):
    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Skips Werkzeug's copying and correcting of headers, which is 3% to 4% of a small request."""
        start_response(self.status, self.headers.to_wsgi_list())
        return () if environ["REQUEST_METHOD"] == "HEAD" else self.response  # type: ignore[return-value]


def _handler(operation: Operation) -> Callable[..., Response]:
    body_schema, query_schema = (operation.body or Strict)(), (operation.query or Strict)()
    needs_body = operation.needs_body
    # Probes and scrapers add parameters and headers of their own, so only the versioned routes are strict about them.
    strict = operation.path.startswith("/v1/")
    creates = operation.rate == "create"
    stores = creates or (operation.method in ("POST", "PUT") and operation.path.startswith("/v1/games/"))

    def handle(**arguments: Any) -> Response:
        current = request._get_current_object()  # type: ignore[attr-defined]  # each use of the proxy is a lookup
        access = gate()
        caller.set(access.caller(current.environ))
        if operation.rate:
            access.charge(current.environ, operation.rate)
        if stores:
            services().daily_storage.check(creating=creates)
        if strict:
            access.refuse_unknown_key(current.environ)
        if operation.key is True:
            access.check_key(current.environ)
        elif operation.key == "app":
            access.require_app(current.environ)
        if operation.query:
            arguments["query"] = query_schema.load(read_query(current, query_schema))
        elif strict and current.query_string:
            query_schema.load(read_query(current, query_schema))
        if operation.method in ("POST", "PUT"):
            given = read_body(current, operation.max_bytes, needs_body)
            if operation.rate and operation.extra_cost:
                access.charge(current.environ, operation.rate, operation.extra_cost(given))
            body = body_schema.load(given)
            if operation.body:
                arguments["body"] = body
        answer = operation.view(**arguments)
        return answer if isinstance(answer, Response) else json_response(answer, operation.status)

    return handle

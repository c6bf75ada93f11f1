"""Holds answers to the OpenAPI file."""

import re
from functools import cache

import jsonschema_rs
import orjson
from flask.testing import FlaskClient

from api.framework.openapi import document

SPEC = document()
# The published answers are open to fields of later releases. This release may send only those that it describes.
for component in SPEC["components"]["schemas"].values():
    if "properties" in component:
        component.setdefault("additionalProperties", False)
OPERATIONS = {
    (method.upper(), path): operation for path, item in SPEC["paths"].items() for method, operation in item.items()
}


@cache
def _validator(schema_text):
    return jsonschema_rs.Draft202012Validator(
        {"allOf": [orjson.loads(schema_text)], "components": SPEC["components"]}, validate_formats=True
    )


def check(schema, value):
    _validator(orjson.dumps(schema)).validate(value)


def resolved(response):
    shared = SPEC["components"]["responses"][response["$ref"].rpartition("/")[2]] if "$ref" in response else {}
    return shared | response


class CheckedClient(FlaskClient):
    """Fails on any answer that the file does not describe, and notes the operations that succeeded."""

    def __init__(self, app):
        super().__init__(app, app.response_class)
        self.succeeded = set()

    def open(self, *arguments, **options):
        answer = super().open(*arguments, **options)
        operation = next(
            operation
            for (method, path), operation in OPERATIONS.items()
            if method == answer.request.method and re.fullmatch(re.sub(r"{\w+}", "[^/]+", path), answer.request.path)
        )
        described = resolved(operation["responses"][str(answer.status_code)])
        assert all(name in answer.headers for name in described.get("headers", ()))
        if answer.status_code != 204:
            schema = described["content"][answer.mimetype]["schema"]
            if answer.is_json:
                check(schema, answer.json)
        if answer.status_code >= 400:
            assert f"`{answer.json['code']}`" in described["description"], answer.text
        if answer.status_code < 300:
            self.succeeded.add(operation["operationId"])
        return answer


def problem(answer, status, code):
    assert (answer.status_code, answer.content_type) == (status, "application/problem+json"), answer.text
    check({"$ref": "#/components/schemas/Problem"}, answer.json)
    assert (answer.json["status"], answer.json["code"]) == (status, code), answer.text
    return answer.json

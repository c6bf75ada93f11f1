"""Reads a request's JSON body and its query, and refuses what is malformed or past a limit."""

import json
import re
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Request
from marshmallow import Schema, ValidationError
from werkzeug.wsgi import get_content_length

from engine.notation import quoted
from schemas.base import Json
from schemas.fields import Flag, Number, Whole
from services.errors import MalformedJson, TooLarge, UnsupportedMediaType

MAX_BODY_BYTES = 65_536
MAX_DEPTH = 16
MAX_MEMBERS = 64

_TOO_DEEP = f"The JSON is nested more than {MAX_DEPTH} levels deep."
_CUT_SHORT = "The body broke off before its end. Send it again."
_COMPRESSIONS = ("gzip", "deflate", "br", "zstd")
_NUMERAL = re.compile(r"[+-]?[0-9]{1,20}(\.[0-9]{1,20})?")
_FLAGS = {"true": True, "1": True, "false": False, "0": False}


def read_body(request: Request, max_bytes: int, required: bool) -> Json:
    """No body at all counts as `{}`, unless one is required."""
    raw = _read_bytes(request.environ, max_bytes)
    if not raw or raw.isspace():
        if required:
            raise MalformedJson("The body is empty. Send a JSON object.")
        return {}
    if request.environ.get("CONTENT_TYPE") != "application/json" and not request.is_json:
        raise UnsupportedMediaType("Send the body as JSON, with the header Content-Type: application/json.")
    try:
        body = _parse(raw)
    except MalformedJson:
        # Asked only now, since some clients put a character set in this header.
        if request.content_encoding in _COMPRESSIONS:
            raise UnsupportedMediaType(
                f"The body is compressed with {request.content_encoding}. Send it plain."
            ) from None
        raise
    if not isinstance(body, dict):
        raise ValidationError("The body must be a JSON object.")
    return body


def read_query(request: Request, schema: Schema) -> Json:
    """The query as the JSON that `schema` would take."""
    if not request.query_string:
        return {}
    given = list(request.args.lists())
    if len(given) > MAX_MEMBERS:
        raise ValidationError(f"The query has more than {MAX_MEMBERS} parameters.")
    query: Json = {}
    for name, texts in given:
        if len(set(texts)) > 1:
            raise ValidationError({name: ["Given twice."]})
        if name != "_":  # the cache buster that some libraries add
            query[name] = _typed(texts[0].strip(), schema.fields.get(name))
    return query


def _typed(text: str, field: object) -> object:
    if isinstance(field, Whole | Number) and _NUMERAL.fullmatch(text):
        return float(text) if "." in text else int(text)
    return _FLAGS.get(text.lower(), text) if isinstance(field, Flag) else text


def _read_bytes(environ: WSGIEnvironment, max_bytes: int) -> bytes:
    stated = get_content_length(environ)
    if (stated or 0) <= max_bytes:
        # A chunked body states no length: one byte more than the limit shows that it is too large.
        unstated = max_bytes + 1 if environ.get("wsgi.input_terminated") else 0
        try:
            raw: bytes = environ["wsgi.input"].read(unstated if stated is None else stated)
        except Exception:  # each server has its own errors for a lost connection or a broken chunk
            raise MalformedJson(_CUT_SHORT) from None
        if len(raw) < (stated or 0):
            raise MalformedJson(_CUT_SHORT)
        if len(raw) <= max_bytes:
            return raw
    raise TooLarge(f"The body is larger than this route's limit of {max_bytes} bytes.")


def _parse(raw: bytes) -> Any:
    try:
        # NaN and Infinity are let through, since every field refuses them by name.
        value = json.loads(raw, object_pairs_hook=_to_object)
    except UnicodeDecodeError as error:
        raise MalformedJson(
            f"The body is not UTF-8 text: see byte {error.start + 1}. Send uncompressed JSON in UTF-8."
        ) from None
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise MalformedJson(f"The body is not JSON: {cause} at line {error.lineno}, column {error.colno}.") from None
    except RecursionError:
        raise MalformedJson(_TOO_DEEP) from None
    except ValueError:  # Python's own limit on the digits of an integer
        raise MalformedJson("The body has a number with thousands of digits.") from None
    if raw.count(b"[") + raw.count(b"{") > MAX_DEPTH:
        _check_depth(value)
    if b"\\" in raw or not raw.isascii():
        _check_surrogates(value)
    return value


def _to_object(pairs: list[tuple[str, Any]]) -> Json:
    if len(pairs) > MAX_MEMBERS:
        raise MalformedJson(f"An object in the body has more than {MAX_MEMBERS} fields.")
    members = dict(pairs)
    if len(members) < len(pairs):
        names = [name for name, _value in pairs]
        twice = next(name for name in names if names.count(name) > 1)
        raise MalformedJson(f"The field {quoted(twice)} is given twice in one object.")
    return members


def _check_depth(value: Any) -> None:
    level = [value] if type(value) in (list, dict) else []
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) in (list, dict)
        ]
        if not level:
            return
    raise MalformedJson(_TOO_DEEP)


def _check_surrogates(value: Any) -> None:
    try:
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeEncodeError as error:
        half = ord(error.object[error.start])
        raise MalformedJson(f"The body has \\u{half:04x} without the other half of its surrogate pair.") from None

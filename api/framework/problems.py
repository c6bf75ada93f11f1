"""The one mapping from whatever went wrong to an RFC 9457 problem document."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from itertools import islice

from flask import Response, request
from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from api.framework.context import settings
from api.framework.routing import json_response
from engine.errors import SpadesError
from schemas.base import Json, faults
from schemas.problems import CODES, MEDIA_TYPE
from services.errors import Overloaded, ServiceError, ServiceUnavailable, TryLater
from services.runtime import health, logs
from store import errors as store_errors

_log = logging.getLogger("spades.api")

_MAX_FAULTS = 20
_FAULTS_IN_DETAIL = 3
_DAMAGED = "The stored game is damaged, or was written by a later release. The operator can run `spades check`."
_CODES_OF_STATUSES = {404: "not_found", 413: "too_large"}


@contextmanager
def blaming(path: str) -> Iterator[None]:
    """Attaches an error of the rules to the request field that caused it."""
    try:
        yield
    except SpadesError as error:
        refused = ServiceError(f"{path}: {error}", errors={path: [str(error)]})
        refused.code = error.code
        raise refused from None


def answer_error(error: Exception) -> Response:
    match error:
        case ValidationError():
            return _invalid_request(error)
        case SpadesError():
            return _problem(error.code, str(error))
        case TryLater():
            return _problem(error.code, str(error), headers={"Retry-After": str(error.retry_after)})
        case ServiceError():
            return _problem(error.code, str(error), error.extra)
        case store_errors.AtCapacity():
            return answer_error(Overloaded(str(error)))
        case store_errors.StorageRefused():
            _log.warning("storage refused: %s", health.full_disk(settings()) or error)
            return answer_error(
                ServiceUnavailable("Storage is refusing changes, and /readyz says why. Try again later.")
            )
        case store_errors.ArchiveUnavailable():
            _log.warning("the archive failed: %s", error)
            return answer_error(ServiceUnavailable("This needs the archive, which is not available. Try again later."))
        case store_errors.StorageUnavailable():
            _log.warning("storage failed: %s", error)
            return answer_error(ServiceUnavailable("Storage is not answering. Send the same request again shortly."))
        case store_errors.DamagedGame():
            _log.error("a game is damaged, so run `spades check`: %s", error)
            return _problem("internal_error", _DAMAGED)
        case MethodNotAllowed():
            allowed = ", ".join(sorted(error.valid_methods or ()))
            return _problem("method_not_allowed", f"This path takes {allowed}.", headers={"Allow": allowed})
        case HTTPException(code=404):
            return _problem("not_found", "Nothing is at this path. /docs lists the routes.")
        case HTTPException(code=int(status)) if status < 500:
            return _problem(_CODES_OF_STATUSES.get(status, "invalid_request"), error.description or "")
    _log.error("request failed", exc_info=error)
    return _problem("internal_error", "The service failed. Its log has the cause, under this request_id.")


def problem_json(code: str, detail: str, request_id: str) -> Json:
    status = CODES[code].status
    title = "Unprocessable Content" if status == 422 else HTTPStatus(status).phrase
    return {
        "type": "about:blank",
        "title": title,
        "status": status,
        "code": code,
        "detail": detail,
        "request_id": request_id,
    }


def _invalid_request(error: ValidationError) -> Response:
    found = list(islice(faults({error.field_name: error.messages}), _MAX_FAULTS))
    detail = " ".join(f"{path}: {message}" if path else message for path, message in found[:_FAULTS_IN_DETAIL])
    errors: dict[str, list[str]] = {}
    for path, message in found:
        if path:
            errors.setdefault(path, []).append(message)
    return _problem("invalid_request", detail, {"errors": errors} if errors else None)


def _problem(code: str, detail: str, extra: Json | None = None, headers: dict[str, str] | None = None) -> Response:
    request.environ["spades.code"] = code
    document = problem_json(code, detail, logs.request_id.get()) | (extra or {})
    if code == "unauthorized":
        headers = {"WWW-Authenticate": "Bearer"}
    return json_response(document, document["status"], headers, MEDIA_TYPE)

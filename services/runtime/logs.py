"""Structured logs: one JSON object a line on standard error, with the request's id and no secrets."""

import logging
import re
import sys
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

import orjson

request_id: ContextVar[str] = ContextVar("request_id", default="")

_requests = logging.getLogger("spades.requests")

_STANDARD_FIELDS = frozenset(vars(logging.makeLogRecord({}))) | {"message", "asctime"}
# Servers quote raw request lines and headers when they fail, and Redis clients quote their URLs.
_SECRET = re.compile(
    r"""(?ix) (\?(?=[^\s'"=]*=) | (?:token|invite)= | bearer\s+ | x-api-key\W+ | /players/) [^\s'"]+
      | (://) [^\s/@]+ (?=@)"""
)
_SERVER_LOGGERS = ("gunicorn.error", "gunicorn.access", "werkzeug")


def configure(level: str) -> None:
    """Leaves alone any handler that the host program has set up. Safe to call again."""
    root = logging.getLogger()
    if not any(isinstance(handler, _JsonLines) for handler in root.handlers):
        root.addHandler(_JsonLines())
    root.setLevel(level.upper())
    for name in _SERVER_LOGGERS:
        logging.getLogger(name).addFilter(_hide_secrets)
    logging.getLogger("numba").setLevel(logging.WARNING)  # its debug level prints whole compiler passes


def request_answered(fields: dict[str, Any]) -> None:
    """Written without a LogRecord, which would cost several times more than the line does."""
    if _requests.isEnabledFor(logging.INFO):
        _write("info", _requests.name, "request", fields)


class _JsonLines(logging.Handler):
    """A record's `extra` becomes fields of its line."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            fields = {name: value for name, value in vars(record).items() if name not in _STANDARD_FIELDS}
            if record.exc_info:
                fields["exception"] = _redact(logging.Formatter().formatException(record.exc_info))
            _write(record.levelname.lower(), record.name, _redact(record.getMessage()), fields)
        except Exception:
            self.handleError(record)


def _write(level: str, logger: str, message: str, fields: dict[str, Any]) -> None:
    line = {"time": datetime.now(UTC), "level": level, "logger": logger, "message": message, **fields}
    if current := request_id.get():
        line["request_id"] = current
    text = orjson.dumps(line, str, orjson.OPT_UTC_Z | orjson.OPT_APPEND_NEWLINE).decode()
    try:
        sys.stderr.write(text)
    except OSError:  # a full disk or a closed pipe must not fail the request that was being logged
        return


def _hide_secrets(record: logging.LogRecord) -> bool:
    record.msg, record.args = _redact(record.getMessage()), ()
    return True


def _redact(text: str) -> str:
    printable = text.encode(errors="backslashreplace").decode()
    return _SECRET.sub(lambda match: f"{match[1] or match[2]}[hidden]", printable)

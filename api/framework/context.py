"""What a route can reach: the application's wiring, and the caller's credentials."""

import math
from typing import cast

from flask import current_app, request

from api.framework.gate import Gate, Rate
from engine.bots import DEFAULT_EFFORT
from services.analysis.thinking import Thinker
from services.errors import Unauthorized
from services.runtime.settings import Settings
from services.runtime.wiring import Services


def services() -> Services:
    return cast(Services, current_app.extensions["spades"])


def settings() -> Settings:
    return cast(Settings, current_app.extensions["spades.settings"])


def thinker() -> Thinker:
    return cast(Thinker, current_app.extensions["spades.thinker"])


def gate() -> Gate:
    return cast(Gate, current_app.extensions["spades.gate"])


def charge(rate: Rate) -> None:
    """Counts this request toward a stricter rate, for a route whose cost depends on what is asked."""
    gate().charge(request.environ, rate)


def charge_for_search(effort: int | None, choices: float = 1) -> None:
    """Counts work toward the search rate, whose unit is one of Sharp's choices at the default effort."""
    work = choices * (DEFAULT_EFFORT if effort is None else effort) / DEFAULT_EFFORT
    gate().charge(request.environ, "search", max(1, math.ceil(work)))


def caller() -> str:
    return gate().caller(request.environ)


def calling_app() -> str | None:
    """The name of the app whose key came with the request."""
    return gate().app_of(request.environ)


def required_app() -> str:
    return gate().require_app(request.environ)


def bearer_token() -> str | None:
    """The caller's seat token, or None if there is no Authorization header."""
    header = request.headers.get("Authorization", "").strip()
    if not header:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthorized("Send the seat's token as Authorization: Bearer <token>.")
    return token.strip()

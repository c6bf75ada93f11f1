"""The arena's players: CPU levels, other servers, and the user's own functions."""

import json
import os
import pkgutil
import re
import sys
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import click
import urllib3
from marshmallow import ValidationError

from engine import bots
from engine.arena import Player
from engine.errors import CardNotInDeck
from engine.notation import quoted
from engine.state import Action, in_deck
from engine.view import SeatView
from schemas.actions import Move, action_json
from schemas.base import Json
from schemas.states import position_json

_ROUTE = "/v1/bot-move"
_PLAYER = re.compile(
    r"(?P<level>[a-z]+)(?::(?P<effort>\d{1,9}))?(?:@(?P<at>https?://\S+))?|(?P<url>https?://\S+)", re.IGNORECASE
)
_FUNCTION = re.compile(r"[^\W\d][\w.]*:[^\W\d]\w*")
_ANSWER_SECONDS = 60
_LONGEST_ANSWER = 1 << 20
# A bot's move changes nothing, so it is safe to ask again: after a dropped connection, or when told to wait.
_RETRY = urllib3.Retry(
    total=20,
    connect=1,
    read=2,
    redirect=False,
    other=0,
    allowed_methods=None,
    raise_on_status=False,
    retry_after_max=60,
)


class Entrant(NamedTuple):
    """A player, in a form that can be sent to another process."""

    level: str | None = None
    effort: int | None = None
    url: str | None = None
    api_key: str | None = None
    function: str | None = None  # as `module:function`

    def __str__(self) -> str:
        level = self.level if self.effort is None else f"{self.level}:{self.effort}"
        return self.function or "@".join(filter(None, (level, self.url)))

    def start(self) -> Player:
        if self.url:
            return _Server(self)
        if self.function:
            return _own_player(self.function)
        level = self.level
        assert level is not None
        if level == "sharp":
            bots.warm()
        return lambda view: bots.choose(view, level, effort=self.effort)


def read_team(text: str, api_key: str | None, *, partners: bool) -> tuple[Entrant, Entrant]:
    entrants = [_read_player(part.strip(), api_key) for part in text.split("+")]
    if len(entrants) > (2 if partners else 1):
        limit = "a team has two" if partners else "everyone plays alone while partners is false"
        raise click.UsageError(f"{quoted(text)} has {len(entrants)} players, and {limit}.")
    return entrants[0], entrants[-1]


def _read_player(text: str, api_key: str | None) -> Entrant:
    if _FUNCTION.fullmatch(text) and not text.lower().startswith(("sharp:", "http:", "https:")):
        _own_player(text)  # a wrong name is refused before the match starts
        return Entrant(function=text)
    found = _PLAYER.fullmatch(text)
    level = found["level"].lower() if found and found["level"] else None
    if not found or level not in (None, *bots.LEVELS):
        raise click.UsageError(
            f"{quoted(text)} is not a player. Use {', '.join(bots.LEVELS)}, sharp:EFFORT, module:function, "
            "or a URL that starts with http:// or https://."
        )
    effort = int(found["effort"]) if found["effort"] else None
    if effort is not None and (level != "sharp" or effort > bots.MAX_EFFORT):
        raise click.UsageError(f"{quoted(text)}: only sharp takes an effort, from 0 to {bots.MAX_EFFORT}.")
    url = found["at"] or found["url"]
    return Entrant(level, effort, url and _read_url(url), api_key)


def _read_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        plain = parts.hostname and parts.port != 0 and not (parts.username or parts.query or parts.fragment)
    except ValueError:
        plain = False
    if not plain:
        raise click.UsageError("A server's URL is http://HOST[:PORT][/PATH], with no password or query. See --api-key.")
    return url.rstrip("/").removesuffix(_ROUTE)


def _own_player(name: str) -> Player:
    if os.getcwd() not in sys.path:  # as with `python -m`, a module in the current folder is found
        sys.path.insert(0, os.getcwd())
    try:
        function = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise click.UsageError(f"{name} cannot be loaded: {error}.") from None
    if not callable(function):
        raise click.UsageError(f"{name} is not a function.")

    def choose(view: SeatView) -> Action:
        action = function(view)
        return _checked(action, view, f"{name} chose {action!r}")

    return choose


def _checked(action: Action, view: SeatView, choice: str) -> Action:
    """Stops the match at an illegal move. `choice` says who chose what."""
    with suppress(CardNotInDeck):  # which is refused as illegal below
        action = in_deck(action, view.table.standing.rules.cards)
    if action not in (view.table.legal_actions() or []):
        raise click.ClickException(f"{choice}, which is illegal in {json.dumps(position_json(view.table))}")
    return action


class _Server:
    def __init__(self, entrant: Entrant) -> None:
        self._url = f"{entrant.url}{_ROUTE}"
        options = {"level": entrant.level, "effort": entrant.effort}
        self._options = {name: value for name, value in options.items() if value is not None}
        headers = {"X-API-Key": entrant.api_key} if entrant.api_key else {}
        self._pool = urllib3.PoolManager(headers=headers, retries=_RETRY, timeout=_ANSWER_SECONDS)

    def __call__(self, view: SeatView) -> Action:
        legal = view.table.legal_actions() or []
        if len(legal) == 1:
            return legal[0]
        answer = self._ask({"position": position_json(view.table), **self._options})
        try:
            action: Action = Move().deserialize(json.loads(answer)["action"])
        except (ValueError, KeyError, TypeError, ValidationError, RecursionError):
            raise click.ClickException(f"{self._url} answered with no action: {answer[:200]!r}") from None
        return _checked(action, view, f"{self._url} chose {json.dumps(action_json(action))}")

    def _ask(self, body: Json) -> bytes:
        try:
            response = self._pool.request("POST", self._url, json=body, redirect=False, preload_content=False)
            answer = response.read(_LONGEST_ANSWER)
        except urllib3.exceptions.HTTPError as error:
            raise click.ClickException(f"{self._url} did not answer: {getattr(error, 'reason', error)}") from None
        if response.status != 200:
            raise click.ClickException(f"{self._url} answered {response.status}: {answer[:400]!r}")
        return answer

"""Ids, tokens and invites, and who a token shows the caller to be. Only hashes of tokens and invites are stored."""

import hmac
import secrets
from base64 import b32encode, urlsafe_b64encode
from hashlib import sha256

from engine.cards import SEAT_NAMES
from engine.hosted.game import Game
from services.apps import powers
from services.errors import Forbidden, Unauthorized


def _as_word(data: bytes) -> str:
    """Letters and digits only, so that it survives a URL, a shell and a double click."""
    return b32encode(data).decode().lower()


def new_code() -> str:
    """An id, token or invite: 120 random bits."""
    return _as_word(secrets.token_bytes(15))


def derived_code(secret: str, *purpose: object) -> str:
    """A code that is as hard to guess as a new one, and the same each time that it is asked for."""
    return _as_word(hmac.digest(secret.encode(), ascii(purpose).encode(), "sha256")[:15])


def hash_code(code: str) -> str:
    # A fast hash is enough, since a code is random and not a password.
    return urlsafe_b64encode(sha256(code.encode(errors="replace")).digest()[:15]).decode()


def with_codes(hashes: tuple[str | None, ...], codes: dict[int, str]) -> tuple[str | None, ...]:
    return tuple(hash_code(codes[seat]) if seat in codes else old for seat, old in enumerate(hashes))


def seat_with(hashes: tuple[str | None, ...], code: str) -> int | None:
    wanted = hash_code(code)
    return hashes.index(wanted) if wanted in hashes else None


def seat_of(game: Game, token: str | None) -> int:
    if token is None:
        raise Unauthorized("Send your seat's token in the header `Authorization: Bearer TOKEN`.")
    seat = seat_with(game.tokens, token)
    if seat is None:
        raise Unauthorized("That token does not belong to a seat in this game, or it has been revoked.")
    return seat


def seat_or_app(game: Game, token: str | None, app: str | None) -> int | None:
    """None for the game's own app. An app that sends a token acts as that seat, with no more than its powers."""
    if token is None and app is not None:
        powers.require_own(game, app)
        return None
    return seat_of(game, token)


def host_or_app(game: Game, token: str | None, app: str | None, deed: str) -> int | None:
    """At a table without a host, every seat has the host's powers to start and to invite."""
    seat = seat_or_app(game, token, app)
    if game.host is not None and seat not in (None, game.host):
        raise Forbidden(f"Only the host, who sits {SEAT_NAMES[game.host]}, can {deed}.")
    return seat


def holds_seat(game: Game, token: str | None) -> bool:
    return token is not None and seat_with(game.tokens, token) is not None


def viewer_of(game: Game, token: str | None) -> int | None:
    """None for a spectator. A wrong token is refused, so that a client never shows an empty hand by mistake."""
    return None if token is None else seat_of(game, token)

"""Makes one game for a request, however often it is sent with the same Idempotency-Key.

A game's id, tokens and invites all follow from one secret. A repeated request arrives at the same secret, so it finds
the game and works the codes out again. None of them has to be stored, and a kill at any point leaves nothing to undo.
"""

import json
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from engine.hosted.game import Game
from schemas.base import Json
from services.errors import IdempotencyKeyReused, NotFound
from services.hosting.tokens import derived_code, new_code
from services.runtime.wiring import Services
from store.redis import repeats
from store.redis.keys import game_key


class RepeatKey(NamedTuple):
    scope: str  # who is calling, and on which route
    value: str


class Codes(NamedTuple):
    secret: str

    def code(self, *purpose: object) -> str:
        return derived_code(self.secret, *purpose)

    @property
    def game_id(self) -> str:
        return self.code("id")


class Stored(NamedTuple):
    game: Game
    codes: Codes
    repeated: bool = False


def store_once(
    services: Services, key: RepeatKey | None, request: Json, store: Callable[[Codes], Game | None]
) -> Stored:
    """`store` saves a new game under `game_id`. It returns None if that id is taken."""
    codes, done = _claim(services, key, request, for_a_game=True)
    stored = _store_or_load(services, codes, None if done else store)
    if key and not done:
        repeats.mark_done(services.redis, digest(key))
    return stored


def codes_for(services: Services, key: RepeatKey | None, request: Json) -> Codes:
    """The same codes each time that the caller sends this request with this key. With no key they are new."""
    return _claim(services, key, request)[0]


def _claim(services: Services, key: RepeatKey | None, request: Json, *, for_a_game: bool = False) -> tuple[Codes, bool]:
    """The request's codes, and whether an earlier request has stored its game."""
    if key is None:
        return Codes(new_code()), False
    fingerprint = digest([key, request])
    first = repeats.claim(services.redis, digest(key), fingerprint, salt := new_code())
    if first.fingerprint != fingerprint:
        raise IdempotencyKeyReused("This Idempotency-Key came with another body. Use a new key for a new request.")
    codes = Codes(first.salt + key.value)
    # A request that was cut short may have stored a game that has since left Redis, where `store` would not see it.
    return codes, first.done or (for_a_game and first.salt != salt and services.games.load(codes.game_id) is not None)


def _store_or_load(services: Services, codes: Codes, store: Callable[[Codes], Game | None] | None) -> Stored:
    if store and (game := store(codes)):
        return Stored(game, codes)
    if game := services.games.load(codes.game_id):
        services.redis.await_replicas(game_key(game.id, "now"))
        return Stored(game, codes, repeated=True)
    raise NotFound("The game that this Idempotency-Key created has been deleted. Use a new key for a new game.")


def digest(value: object) -> str:
    """Of a loaded request, so the order of its keys and the spelling of its cards make no difference."""
    return sha256(json.dumps(value, sort_keys=True, default=repr).encode()).hexdigest()[:32]

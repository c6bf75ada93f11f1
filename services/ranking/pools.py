"""Who may start a rated game, and who may sit in one."""

from marshmallow import ValidationError

from engine.hosted.game import Game
from services.errors import Forbidden
from services.runtime.wiring import Services
from store.redis.pools import use_pool

MOST_POOLS = 1000  # for each app
POOL_IN_USE_DAYS = 30  # a pool counts toward that limit for this long after its last ticket or new game


def require_pool(services: Services, app: str | None, pool: str) -> None:
    if app is None:
        raise Forbidden("Only an app may give `pool`, with its key in the X-API-Key header.")
    if services.archive.url is None:
        raise ValidationError(
            {"pool": ["Ratings need the archive, and this service has none: set SPADES_DATABASE_URL."]}
        )
    if not use_pool(services.redis, app, pool, MOST_POOLS, POOL_IN_USE_DAYS * 24 * 3600):
        fault = f"An app may use {MOST_POOLS} pools within {POOL_IN_USE_DAYS} days, and this would be one more."
        raise ValidationError({"pool": [fault]})


def require_own_player(game: Game, seat: int) -> None:
    """For a person who is joining a rated game. `game` already names them, if anything does."""
    players = game.app_data.players
    if seat not in players:
        raise ValidationError({"player": ["Required in a rated game, with the app's key."]})
    if list(players.values()).count(players[seat]) > 1:
        raise ValidationError({"player": ["This player has another seat in this rated game."]})

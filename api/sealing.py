"""Keeps a contest's games from spectators until it closes, since every entry has the same deals."""

from api.framework.context import bearer_token, calling_app, services
from engine.hosted.clock import now
from engine.hosted.game import Game
from schemas.views import time_json
from services.apps import powers
from services.errors import Sealed
from services.hosting.drafts import load_game
from services.hosting.tokens import holds_seat


def game_to_show(game_id: str, query_token: str | None = None) -> Game:
    """For every route that shows a game's play to a caller who need not have a seat."""
    game = load_game(services(), game_id)
    require_unsealed(game, query_token)
    return game


def require_unsealed(game: Game, query_token: str | None = None) -> None:
    closes_at = game.setup.closes_at
    if closes_at is None or now() >= closes_at:
        return
    if not (holds_seat(game, bearer_token() or query_token) or powers.is_own(game, calling_app())):
        raise Sealed(f"This game is part of a contest. Until {time_json(closes_at)} it needs a token or its app's key.")

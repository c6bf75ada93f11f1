"""What the scripts' `update_indexes` needs, to bring a bucket's indexes in step with a game."""

import orjson

from engine.hosted.game import Game
from store.fields import dumps
from store.redis.app_games import app_entries_of
from store.redis.listings import LISTINGS, listing_of, listings_with


def listing_changes(game: Game) -> dict[str, object]:
    listed_in = [LISTINGS.index(name) for name in listings_with(game)]
    return {"listing": listing_of(game), "listed_in": listed_in, "active": game.status == "active"}


def app_index_changes(game: Game, *, with_data: bool) -> dict[str, object]:
    changes: dict[str, object] = {"app_entries": orjson.dumps(app_entries_of(game)).decode(), "updated": game.updated}
    return changes | {"app_data": dumps(game.app_data).decode()} if with_data else changes


def owed_changes(game: Game) -> dict[str, object]:
    return {"owed": str(game.updated)}


def run_changes(game: Game) -> dict[str, object]:
    return {"run": [game.access.run, game.run.revision, dumps(game.run).decode()]} if game.run else {}


def all_index_changes(game: Game) -> dict[str, object]:
    for_app = app_index_changes(game, with_data=True) if game.setup.app else {}
    return listing_changes(game) | for_app | run_changes(game)

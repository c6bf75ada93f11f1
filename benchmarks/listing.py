"""Whether a page of an app's games costs the same however many games are in Redis."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any
from urllib.parse import urlencode

from flask.testing import FlaskClient
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from benchmarks.bench import Bench, Row, medians, milliseconds
from engine.cards import SOUTH
from engine.hosted.app_data import AppData, Seating
from engine.hosted.game import Game
from services.runtime.wiring import Services
from store.archive.urls import sqlite_url
from tests.support.player import Api, Player
from tests.support.redis_groups import start_cluster
from tests.support.redis_server import RedisServer

_KEYS_A_COPY = 500
_FEW = 10_000  # enough for every bucket to fill its share of a page under every filter, as in a large store
_REGULARS_SHARE = 5  # one player has every fifth game, and the others have one each


def listing(bench: Bench) -> Iterator[Row]:
    many, few = bench.scaled(100_000), bench.scaled(_FEW)
    archive = sqlite_url(bench.folder() / "archive.sqlite")  # it stays empty, so every Redis here can share it
    servers = [_server_with_games(bench, count, archive) for count in (many, few)]
    urls = {"one Redis": [server.url for server in servers], "Cluster": [_as_cluster(bench, each) for each in servers]}
    for place, pair in urls.items():
        apis = [Api(bench.app_client(url, archive, servers[0].url)) for url in pair]
        pages = [_timed(bench, apis, paths) for paths in zip(*map(_pages, apis), strict=True)]
        worst, baseline = max(pages, key=lambda pair: pair[0] / pair[1])
        beside = f"among {few:,}"
        yield Row(
            f"An app's page among {many:,} games, worst filters, {place}", worst, "ms", baseline, beside, at_most=1.5
        )


def _timed(bench: Bench, apis: list[Api], paths: Any) -> list[float]:
    timers = [partial(milliseconds, partial(api.get, path)) for api, path in zip(apis, paths, strict=True)]
    return medians(bench.scaled(50), *timers)


def _pages(api: Api) -> Iterator[str]:
    """The first and second page under every mix of filters."""
    for player, status, since in product(("", "regular"), ("", "finished"), ("", "2000-01-01T00:00:00Z")):
        filters = {"player": player, "status": status, "updated_since": since}
        path = "/v1/app/games?" + urlencode({name: value for name, value in filters.items() if value} | {"limit": 20})
        yield path
        if cursor := api.get(path).expect()["next_cursor"]:
            path += f"&cursor={cursor}"
        yield path


def _as_cluster(bench: Bench, source: RedisServer) -> str:
    """The URL of a three-node copy, which is much quicker to make than storing the games again."""
    nodes, url = start_cluster(lambda *_durable, **how: bench.enter_context(RedisServer(**how)), 3)
    redis: Any = source.client()
    keys = list(redis.scan_iter("spades:{*", count=10_000))
    for index, node in enumerate(nodes):
        own = [key for key in keys if key_slot(key) * len(nodes) // REDIS_CLUSTER_HASH_SLOTS == index]
        for first in range(0, len(own), _KEYS_A_COPY):
            redis.migrate("127.0.0.1", node.port, own[first : first + _KEYS_A_COPY], 0, 10_000, copy=True)
    return url


def _server_with_games(bench: Bench, count: int, archive: str) -> RedisServer:
    server = bench.enter_context(RedisServer())
    client = bench.app_client(server.url, archive)
    services: Services = client.application.extensions["spades"]
    models = [_model(client, services, resigned) for resigned in (False, True)]
    logs = [list(services.games.all_records(model)) for model in models]
    for number in range(count):
        player = f"player-{number}" if number % _REGULARS_SHARE else "regular"
        model = models[number % 2]
        game = model._replace(
            id=f"copy{number}", app_data=AppData((Seating(SOUTH, 0, player),)), updated=model.updated - count + number
        )
        services.games.restore(game, logs[number % 2], None, None)
    return server


def _model(client: FlaskClient, services: Services, resigned: bool) -> Game:
    player = Player.create(client)
    if resigned:
        player.api.post(f"{player.path}/resign", token=player.token).expect()
    game = services.games.load(player.game_id)
    assert game
    return game

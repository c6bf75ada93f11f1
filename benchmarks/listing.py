"""Whether a page of an app's games, and a player's results, cost the same however many games are stored."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any
from urllib.parse import urlencode

from flask.testing import FlaskClient

from app import create_app
from benchmarks.bench import Bench, Row, medians, milliseconds
from engine.hosted.app_data import AppData, Seating
from engine.hosted.game import Game
from services.runtime.wiring import Services
from tests.support.player import Api, Player
from tests.support.redis_groups import start_cluster
from tests.support.redis_server import RedisServer
from tests.support.service import local_settings
from tests.support.webhooks import key_of, write_apps

_SOUTH = 2
_FEW = 10_000  # enough that every bucket fills its share of a page under every filter, as it does among many
_REGULARS_SHARE = 5  # one player has every fifth game, and the others have one each


def listing(bench: Bench) -> Iterator[Row]:
    many, few = bench.scaled(100_000), bench.scaled(_FEW)
    for place, clustered in (("one Redis", False), ("Cluster", True)):
        apis = [_api_with_games(bench, count, clustered) for count in (many, few)]
        pages = [_timed(bench, apis, paths) for paths in zip(*map(_pages, apis), strict=True)]
        worst, baseline = max(pages, key=lambda pair: pair[0] / pair[1])
        beside = f"among {few:,}"
        yield Row(
            f"An app's page among {many:,} games, worst filters, {place}", worst, "ms", baseline, beside, at_most=1.5
        )
        results, baseline = _timed(bench, apis, ["/v1/app/players/regular"] * 2)
        yield Row(f"A player's results among {many:,} games, {place}", results, "ms", baseline, beside, at_most=1.5)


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


def _api_with_games(bench: Bench, count: int, clustered: bool) -> Api:
    """The API runs in this process, so that the time is the route's and Redis's alone."""

    def start(*_durable: str, **how: Any) -> RedisServer:
        return bench.enter_context(RedisServer(**how))

    folder, plain = bench.folder(), start().url
    urls = {"redis_url": start_cluster(start, 3)[1] if clustered else plain, "queue_url": plain}
    apps = write_apps(folder / "apps.toml", studio={})
    client = create_app(local_settings(folder, apps=apps, log_level="warning", **urls)).test_client()
    client.environ_base["HTTP_X_API_KEY"] = key_of("studio")
    services: Services = client.application.extensions["spades"]
    models = [_model(client, services, resigned) for resigned in (False, True)]
    logs = [list(services.games.all_records(model)) for model in models]
    for number in range(count):
        player = f"player-{number}" if number % _REGULARS_SHARE else "regular"
        model = models[number % 2]
        game = model._replace(
            id=f"copy{number}", app_data=AppData((Seating(_SOUTH, 0, player),)), updated=model.updated - count + number
        )
        services.games.restore(game, logs[number % 2], None, None)
    return Api(client)


def _model(client: FlaskClient, services: Services, resigned: bool) -> Game:
    player = Player.create(client)
    if resigned:
        player.api.post(f"{player.path}/resign", token=player.token).expect()
    game = services.games.load(player.game_id)
    assert game
    return game

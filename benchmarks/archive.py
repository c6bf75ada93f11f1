"""What the archive costs: memory and disk for a game, reading from it, and writing to it while people play."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice

from benchmarks.archive_games import DAY_MS, add_filler, played_game, store_copy
from benchmarks.bench import Bench, Row, medians, milliseconds, percentile
from benchmarks.hosted import turn_times
from engine.hosted.clock import now
from services.archiving.archiver import work_off
from services.runtime.wiring import Services, wire
from store.archive import upkeep
from store.archive.urls import sqlite_url
from tests.support.player import Api
from tests.support.postgres_server import PostgresServer, find_postgres
from tests.support.redis_server import RedisServer
from tests.support.service import Service
from tests.support.waiting import wait_for

_OLD_DAYS = 60  # old enough to leave Redis
_MODELS = 8
_GAMES_OF_THE_PLAYER = 200
_TURNS_AT_A_TIME = 25


def size(bench: Bench) -> Iterator[Row]:
    """The growth of each store over many ten-hand games, after a first batch has made the shared keys and pages."""
    models = [played_game(10, _OLD_DAYS, seed) for seed in range(_MODELS)]
    databases = {"SQLite": sqlite_url(bench.folder() / "archive.sqlite")}
    if find_postgres():
        databases["PostgreSQL"] = bench.enter_context(PostgresServer()).new_database()
    for name, url in databases.items():
        services, used, count = _services(bench, url), [], bench.scaled(1000)
        for games in (200, count):
            for number in range(games):
                store_copy(services, models[number % _MODELS])
            before_leaving = _bytes_in_redis(services)
            work_off(services)
            with services.archive.reading() as db:
                used.append((_bytes_in_redis(services), upkeep.size(db)))
        services.archive.close()
        memory, disk = ((after - before) / count for before, after in zip(*used, strict=True))
        yield Row(f"Redis memory left by a game archived in {name}", round(memory), "bytes", at_most=0)
        yield Row(f"Disk for a ten-hand game with four players, in {name}", disk / 1000, "KB", at_most=6)
    yield Row("Redis memory for that game, until it leaves", before_leaving / count / 1000, "KB")


def _services(bench: Bench, database_url: str) -> Services:
    client = bench.app_client(bench.enter_context(RedisServer()).url, database_url)
    services: Services = client.application.extensions["spades"]
    return services


def _bytes_in_redis(services: Services) -> int:
    with services.redis.client() as redis:
        return sum(redis.memory_usage(key, samples=0) for key in redis.scan_iter())


def replay(bench: Bench) -> Iterator[Row]:
    services, api = wire(bench.service.settings), Api(bench.service.url)
    ids = [store_copy(services, played_game(10, days_ago)) for days_ago in (_OLD_DAYS, 1)]
    wait_for(lambda: list(services.games.ids()) == ids[1:], what="the older game to leave Redis")
    timers = [partial(milliseconds, partial(api.get, f"/v1/games/{game_id}/replay")) for game_id in ids]
    archived, in_redis = medians(bench.scaled(300), *timers)
    yield Row("Fetching an archived ten-hand replay", archived, "ms", in_redis, "one in Redis", at_most=1.5)


def history(bench: Bench) -> Iterator[Row]:
    """In SQLite. The player has the same number of games in both archives, spread over the same two years."""
    many, few = bench.scaled(1_000_000), bench.scaled(100_000)
    apis = [_api_among(bench, count) for count in (many, few)]
    paths = {"A page of a player's games": "games?player=ada", "A player's figures": "players/ada"}
    for name, path in paths.items():
        timers = [partial(milliseconds, partial(api.get, f"/v1/app/{path}")) for api in apis]
        large, small = medians(bench.scaled(200), *timers)
        yield Row(f"{name}, among {many:,} archived", large, "ms", small, f"among {few:,}", at_most=1.5)


def _api_among(bench: Bench, count: int) -> Api:
    file, days = bench.folder() / "archive.sqlite", 730
    client = bench.app_client(bench.enter_context(RedisServer()).url, sqlite_url(file))
    services: Services = client.application.extensions["spades"]
    for number in range(_GAMES_OF_THE_PLAYER):
        game = played_game(1, _OLD_DAYS + days * number / _GAMES_OF_THE_PLAYER)
        store_copy(services, game, ["ada", *(f"friend-{number}-{seat}" for seat in "ESW")])
    work_off(services)
    services.archive.close()
    add_filler(file, count - _GAMES_OF_THE_PLAYER, now() - (_OLD_DAYS + days) * DAY_MS, now() - _OLD_DAYS * DAY_MS)
    assert client.get("/v1/app/players/ada").get_json()["games"] == _GAMES_OF_THE_PLAYER
    return Api(client)


def archiving(bench: Bench) -> Iterator[Row]:
    """Each game of a backlog is written with its four results, and then moved out of Redis."""
    service = bench.service
    services = wire(service.settings)
    model, count = played_game(10, _OLD_DAYS), bench.scaled(2000)

    def backlog() -> int:
        return len(services.games.untouched(now() - DAY_MS, count))

    def store_a_backlog() -> None:
        with _archiver_paused(service):
            for _ in range(count):
                store_copy(services, model)

    store_a_backlog()
    start = time.perf_counter()
    while backlog():
        time.sleep(0.1)
    yield Row("Ten-hand games archived by one worker", count / (time.perf_counter() - start), "a second", at_least=200)

    store_a_backlog()
    turns, busy, idle = turn_times(service.url), list[float](), list[float]()
    while not busy or backlog():
        busy += islice(turns, _TURNS_AT_A_TIME)
        with _archiver_paused(service):
            idle += islice(turns, _TURNS_AT_A_TIME)
    measure = "A turn while a backlog is archived, p95"
    yield Row(measure, percentile(busy, 95), "ms", percentile(idle, 95), "idle", at_most=2)


@contextmanager
def _archiver_paused(service: Service) -> Iterator[None]:
    (archiver,) = service.workers("archive")
    archiver.suspend()
    try:
        yield
    finally:
        archiver.resume()

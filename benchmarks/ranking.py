"""Quick play and ratings: how soon a ticket is seated, what pairing and ranks cost, and how good the ratings are."""

import gc
import json
import random
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice

from flask.testing import FlaskClient

from app import create_app
from benchmarks.bench import Bench, Row, medians, milliseconds, percentile
from benchmarks.simulated_pool import simulate
from engine.ranking.pairing import Ticket, pair
from engine.ranking.ratings import CPU_RATINGS, Rating
from engine.sides import CUTTHROAT, PARTNERSHIPS
from store.archive import ratings
from store.archive.urls import sqlite_url
from tests.support.player import Api, Json
from tests.support.redis_server import RedisServer
from tests.support.service import local_settings
from tests.support.webhooks import key_of, write_apps

_AS_APP = {"X-API-Key": key_of("studio")}
_ROWS_AN_INSERT = 20_000
_SIMULATED_POOLS = 5


def quick_play(bench: Bench) -> Iterator[Row]:
    """From sending the fourth ticket of a pool until all four have been told their table, three by long poll."""
    url = bench.start_service(apps=write_apps(bench.folder() / "apps.toml", studio={}), search_workers=0).url
    api, pollers = Api(url), [Api(url) for _ in range(3)]

    def ticket(player: str) -> Json:
        body = {"player": player, "pool": "ranked", "bots_after": None, "turn_seconds": 3600}
        created: Json = api.request("POST", "/v1/tickets", json.dumps(body).encode(), None, _AS_APP).expect(201)
        return created

    def await_table(client: Api, created: Json) -> Json:
        found: Json = client.get(f"/v1/tickets/{created['id']}?wait=30", created["token"]).expect()
        return found

    times = []
    with ThreadPoolExecutor(len(pollers)) as threads:
        for table in range(bench.scaled(200)):
            polls = [threads.submit(await_table, each, ticket(f"{table}-{n}")) for n, each in enumerate(pollers)]
            time.sleep(0.05)  # so that the polls are waiting
            start = time.perf_counter()
            fourth = ticket(f"{table}-last")
            answers = [fourth if fourth["game_id"] else await_table(api, fourth), *(poll.result() for poll in polls)]
            times.append(1000 * (time.perf_counter() - start))
            assert {answer["status"] for answer in answers} == {"matched"}
    yield Row("From the fourth ticket until all know their table, p95", percentile(times, 95), "ms", at_most=1000)


def pairing(bench: Bench) -> Iterator[Row]:
    many, few = medians(bench.scaled(15), *(partial(_pairing_ms, _line(count)) for count in (10_000, 1000)))
    yield Row("Pairing 10,000 waiting tickets in a pool", many, "ms", few, "1,000", at_most=15)


def _line(count: int) -> list[Ticket]:
    """Tickets that came in the last 20 seconds. A fifth of them have partners."""
    chance, tickets = random.Random(1), []
    for number in range(count):
        created, partner = -chance.randrange(20_000), str(number ^ 1) if number % 10 < 2 else None
        tickets.append(
            Ticket(str(number), created, created + 15_000, "regular", chance.gauss(1500, 200), str(number), partner)
        )
    return tickets


def _pairing_ms(tickets: list[Ticket]) -> float:
    gc.collect()
    start = time.process_time()
    pair(tickets, 0, CPU_RATINGS)
    return 1000 * (time.process_time() - start)


def leaderboard(bench: Bench) -> Iterator[Row]:
    """Through the routes, in this process, on SQLite. It asks for the last player's rank, the costliest."""
    many, few = bench.scaled(1_000_000), bench.scaled(100_000)
    apis = [Api(_client_with_players(bench, count)) for count in (many, few)]
    board = "/v1/app/pools/ranked/players?limit=20"
    paths = {
        "A leaderboard's first page": board,
        "A leaderboard's page near the end": f"{board}&cursor=900.YQ",
        "The last player's rank": "/v1/app/players/last",
    }
    for name, path in paths.items():
        timers = [partial(milliseconds, partial(api.get, path)) for api in apis]
        large, small = medians(bench.scaled(100), *timers)
        yield Row(f"{name}, among {many:,} players", large, "ms", small, f"among {few:,}", at_most=2)


def _client_with_players(bench: Bench, count: int) -> FlaskClient:
    folder, redis = bench.folder(), bench.enter_context(RedisServer())
    apps, database = write_apps(folder / "apps.toml", studio={}), sqlite_url(folder / "archive.sqlite")
    settings = local_settings(folder, apps=apps, log_level="warning", redis_url=redis.url, database_url=database)
    client = create_app(settings).test_client()
    client.environ_base["HTTP_X_API_KEY"] = key_of("studio")
    rows = _rows(count)
    with client.application.extensions["spades"].archive.writing() as db:
        while batch := list(islice(rows, _ROWS_AN_INSERT)):
            db.execute(ratings.ratings.insert(), batch)
        ratings.recount(db)
    assert client.get("/v1/app/players/last").get_json()["ratings"]["ranked"]["rank"] == count
    return client


def _rows(count: int) -> Iterator[Json]:
    chance = random.Random(1)
    for number in range(count):
        rating = Rating(chance.gauss(1500, 200), chance.uniform(60, 200)) if number else Rating(-500, 200)
        whose = {"app": "studio", "pool": "ranked", "player": f"player-{number:07}" if number else "last"}
        yield whose | rating._asdict() | {"games": 20, "wins": 10, "sort_key": -rating.score}


def rating_quality(bench: Bench) -> Iterator[Row]:
    """The mean of several simulated pools. It measures no time."""
    for name, sides in (("partners", PARTNERSHIPS), ("cutthroat", CUTTHROAT)):
        runs = [simulate(sides, 1000, 50, seed) for seed in range(bench.scaled(_SIMULATED_POOLS))]
        ours, elo = (statistics.fmean(each) for each in zip(*runs, strict=True))
        measure = f"Rank correlation of strength and rating, {name}"
        yield Row(measure, ours, "", at_least=0.8)
        yield Row(measure, ours, "", elo, "plain Elo", at_least=1)

"""What one greedy caller costs the others. Each figure stands beside the same on the idle service.

The rate limits are off, so the greedy caller does more than the defaults would let it.
"""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import closing, suppress
from typing import Any

import orjson

from benchmarks.bench import Bench, Row, percentile
from benchmarks.crowd import Client, Crowd, Refused, SoloPlayer, meanwhile
from benchmarks.hosted import ENDLESS
from benchmarks.stateless import searched_position
from tests.support.player import Api, Json, Player
from tests.support.service import Service
from tests.support.waiting import wait_for

_Timer = Callable[[], Awaitable[float]]
_MakeTimer = Callable[[Client], _Timer]
_Work = Coroutine[Any, Any, None]

_GREEDY, _OTHER = "192.0.2.1", "192.0.2.2"
_SHARP = {"level": "sharp"}
_BETWEEN_SAMPLES = 0.02
_MOST_TIMES_IDLE = 5
_LARGE_SIMULATION = {"teams": {"NS": "sharp", "EW": "sharp"}, "games": 50, "rules": ENDLESS}


def sharp_tables(bench: Bench) -> Iterator[Row]:
    service = _start(bench)
    url, seconds = service.url, 5 * bench.scale
    timers = {"a Regular turn": _turns({}, "wait"), "  without `wait`": _turns({}, "poll")}
    idle = _p90s(service, seconds / 2, timers | {"a Sharp turn": _turns(_SHARP, "wait")})

    tables = Crowd(url, 0.5, _SHARP, address=_GREEDY)
    beside = _p90s(service, seconds, timers | {"a Sharp turn": _turns(_SHARP, "wait")}, tables.table, 30)
    yield from _rows("Beside 30 busy Sharp tables", beside, idle, unbounded="a Sharp turn")
    yield Row("  a turn at those tables", percentile(tables.turns, 90), "ms")
    yield Row("  requests refused there", tables.refusals, "", at_most=0)
    yield Row("  searches with less effort", _lowered_searches(url), "", at_least=1)

    yield from _rows("Beside move and undo at Sharp", _p90s(service, seconds / 2, timers, lambda: _undo(url), 1), idle)
    for _ in range(5):  # started last, since these games keep running
        Player.create(url, seats=dict.fromkeys("NESW", "sharp"), rules=ENDLESS)
    yield from _rows("Beside five games of four Sharps", _p90s(service, seconds / 2, timers), idle)


def search_line(bench: Bench) -> Iterator[Row]:
    service = _start(bench)
    search = {"position": searched_position(Api(service.url)), **_SHARP}
    timers = {"a search": _posts("/v1/bot-move", search), "effort 0": _posts("/v1/bot-move", search | {"effort": 0})}
    idle = _p90s(service, 1.5 * bench.scale, timers)
    beside = _p90s(service, 3 * bench.scale, timers, lambda: _keep_posting(service.url, "/v1/bot-move", search), 40)
    yield from _rows("Beside 40 clients that keep searching", beside, idle)


def long_requests(bench: Bench) -> Iterator[Row]:
    service = _start(bench)
    url, seconds = service.url, 2 * bench.scale
    game = Player.create(url, seats=dict.fromkeys("NESW", "casual"), rules=ENDLESS, seed=1)
    wait_for(lambda: game.view()["status"] == "finished", what="a game of 200 hands")
    replay = orjson.dumps(game.get("/replay").expect())
    whole_hand = {"position": Api(url).post("/v1/deal").expect()["position"], "bots": dict.fromkeys("NESW", "regular")}
    timers = {"a Regular turn": _turns({}, "wait")}
    idle = _p90s(service, seconds, timers)
    loads: dict[str, tuple[Callable[[], _Work], int]] = {
        "40 streams of a 200-hand game": (lambda: _keep_streaming(url, f"{game.path}/stream"), 40),
        "4 imports of 200 hands": (lambda: _keep_posting(url, "/v1/replays", replay), 4),
        "40 whole hands by /v1/apply": (lambda: _keep_posting(url, "/v1/apply", whole_hand), 40),
    }
    for name, load in loads.items():
        yield from _rows(f"Beside {name}", _p90s(service, seconds, timers, *load), idle)


def batches(bench: Bench) -> Iterator[Row]:
    service = _start(bench, batch_workers=1)
    service.wait_to_print("The batch worker is ready.")
    games = [Player.create(service.url, seed=1, rules={"max_hands": 1}) for _ in range(2)]
    for game in games:
        game.play_to_end()
    small = {"teams": {"NS": "regular", "EW": "casual"}, "games": 20, "seed": 1}

    async def time_both(game: Player, large_ones: int) -> list[float]:
        with closing(await Client.connect(service.url, _GREEDY)) as greedy:
            for _ in range(large_ones):
                await greedy.post("/v1/simulations", _LARGE_SIMULATION)
        with closing(await Client.connect(service.url, _OTHER)) as client:
            start = time.perf_counter()
            await _until_finished(client, "/v1/simulations/" + (await client.post("/v1/simulations", small))["id"])
            between = time.perf_counter()
            await client.post(f"{game.path}/review", {})
            await _until_finished(client, f"{game.path}/review")
            return [between - start, time.perf_counter() - between]

    idle, beside = asyncio.run(time_both(games[0], 0)), asyncio.run(time_both(games[1], 50))
    yield Row("Beside 50 large simulations: one of 20 games", beside[0], "s", idle[0], "idle", at_most=_MOST_TIMES_IDLE)
    yield Row("  the review of a hand", beside[1], "s", idle[1], "idle", at_most=_MOST_TIMES_IDLE)


def _start(bench: Bench, **changes: Any) -> Service:
    return bench.start_service(trusted_proxies=1, **changes)


def _rows(load: str, beside: dict[str, float], idle: dict[str, float], unbounded: str = "") -> Iterator[Row]:
    for index, (name, p90) in enumerate(beside.items()):
        measure = f"  {name.strip()}" if index else f"{load}: {name}"
        yield Row(
            f"{measure}, p90", p90, "ms", idle[name], "idle", at_most=None if name == unbounded else _MOST_TIMES_IDLE
        )


def _p90s(
    service: Service,
    seconds: float,
    timers: dict[str, _MakeTimer],
    load: Callable[[], _Work] | None = None,
    copies: int = 0,
) -> dict[str, float]:
    """Runs the timers in rotation for `seconds`, as another caller, while the copies of `load` run."""

    async def p90(make_timer: _MakeTimer) -> float:
        with closing(await Client.connect(service.url, _OTHER)) as client:
            timer, samples, end = make_timer(client), list[float](), time.monotonic() + seconds
            while time.monotonic() < end or len(samples) < 10:
                samples.append(await timer())
                await asyncio.sleep(_BETWEEN_SAMPLES)
        return percentile(samples, 90)

    async def measure() -> dict[str, float]:
        async with meanwhile(*(load() for _ in range(copies) if load)):
            await asyncio.sleep(0.5 if copies else 0)
            return {name: await p90(make_timer) for name, make_timer in timers.items()}

    return asyncio.run(measure())


def _turns(options: Json, style: str) -> _MakeTimer:
    return lambda client: SoloPlayer(client, options, style).timed_turn


def _posts(path: str, body: Json) -> _MakeTimer:
    async def timed(client: Client) -> float:
        start = time.perf_counter()
        await client.post(path, body)
        return 1000 * (time.perf_counter() - start)

    return lambda client: lambda: timed(client)


async def _keep_posting(url: str, path: str, body: Json | bytes) -> None:
    while True:
        # The service closes the connection after a large body.
        with closing(await Client.connect(url, _GREEDY)) as client:
            try:
                await client.post(path, body)
            except Refused as refusal:
                if refusal.status != 503:
                    raise
                await asyncio.sleep(1)  # as Retry-After says


async def _keep_streaming(url: str, path: str) -> None:
    with closing(await Client.connect(url, _GREEDY)) as client:
        while True:
            await client.stream_to_end(path)


async def _undo(url: str) -> None:
    with closing(await Client.connect(url, _GREEDY)) as client:
        player = SoloPlayer(client, _SHARP)
        for _ in range(5):
            await player.timed_turn()
        while True:
            await player.move()
            while not player.view["legal_actions"]:
                with suppress(Refused):  # a CPU has moved meanwhile
                    await client.post(f"{player.path}/undo", {"version": player.view["version"]}, player.token)
                player.view = await client.get(player.path, player.token)
            await asyncio.sleep(0.04)  # three requests a round are then about the default rate


async def _until_finished(client: Client, path: str) -> None:
    while (status := (await client.get(path))["status"]) != "finished":
        assert status in ("queued", "running"), status
        await asyncio.sleep(_BETWEEN_SAMPLES)


def _lowered_searches(url: str) -> float:
    counted = re.search(rb"^spades_lowered_searches_total\S* (\S+)", Api(url).get("/metrics").body, re.MULTILINE)
    return float(counted[1]) if counted else 0

"""The stateless routes: throughput, round trip, and how they fare beside streams and searches."""

import json
import re
import shutil
import socket
import statistics
import subprocess
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import click

from benchmarks.bench import Bench, Row, cpu_seconds, healthz_timer, medians, milliseconds
from cli.serve import allow_many_open_files
from engine.bots.sharp.plans import SCREENED_TRICKS
from tests.support.player import Api, Json, Player, plain_move

_MID_HAND_STEP = 4 + 25
_SEARCHED_STEP = 4 + 4 * SCREENED_TRICKS  # the bids, and the tricks in which Sharp seldom searches
_STREAMS = 1000
_SEARCHERS = 4
_ROUNDS = 3
_REQUESTS_A_TURN = 50


def throughput(bench: Bench) -> Iterator[Row]:
    if not shutil.which("wrk"):
        raise click.ClickException("wrk was not found. Install it, or name only the other rows.")
    url = bench.service.url
    position = _mid_hand(Api(url))
    bare_rate, legal, regular = medians(
        bench.scaled(_ROUNDS),
        _wrk(bench, bench.bare.url, None),
        _wrk(bench, f"{url}/v1/legal-moves", {"position": position}),
        _wrk(bench, f"{url}/v1/bot-move", {"position": position, "level": "regular"}),
    )
    yield Row("/v1/legal-moves under wrk", legal, "req/s", bare_rate, "bare Flask route", at_least=0.4)
    yield Row("/v1/bot-move at Regular under wrk", regular, "req/s", bare_rate, "bare Flask route", at_least=0.3)


def round_trip(bench: Bench) -> Iterator[Row]:
    api = Api(bench.service.url)
    legal, health = medians(bench.scaled(3000), _legal_moves_timer(api), healthz_timer(api))
    yield Row("/v1/legal-moves, median round trip", legal, "ms", health, "/healthz", at_most=2.5)


def cpu_cost(bench: Bench) -> Iterator[Row]:
    """The API process's CPU time for each route, taking turns with the bare route so both meet the same noise."""
    api, bare = Api(bench.service.url), Api(bench.bare.url)
    position = _mid_hand(api)
    action = plain_move(api.post("/v1/legal-moves", {"position": position}).expect())
    hand = {"bids": {"N": 4, "E": 3, "S": 0, "W": 4}, "tricks": {"N": 5, "E": 3, "S": 0, "W": 5}}
    bodies_and_targets: dict[str, tuple[Json, float]] = {
        "/v1/deal": ({"seed": 1}, 1.8),
        "/v1/legal-moves": ({"position": position}, 2.2),
        "/v1/apply": ({"position": position, "action": action}, 2.4),
        "/v1/bot-move": ({"position": position, "level": "regular"}, 2.75),
        "/v1/score": ({"hands": [hand] * 3}, 2.2),
    }
    turns = bench.scaled(60)
    processes = bench.service.api_processes(), bench.bare.descendants()
    for path, (body, target) in bodies_and_targets.items():
        encoded = json.dumps(body).encode()
        before = [cpu_seconds(*each) for each in processes]
        for _ in range(turns):
            assert all(api.post(path, encoded).status == 200 for _ in range(_REQUESTS_A_TURN))
            assert all(bare.get("/").status == 200 for _ in range(_REQUESTS_A_TURN))
        used = [cpu_seconds(*each) - start for each, start in zip(processes, before, strict=True)]
        cost, bare_cost = (1000 * seconds / (turns * _REQUESTS_A_TURN) for seconds in used)
        yield Row(f"{path}, CPU time", cost, "ms", bare_cost, "bare Flask route", at_most=target)


def streams(bench: Bench) -> Iterator[Row]:
    allow_many_open_files()
    url = bench.service.url
    timer, count = _legal_moves_timer(Api(url)), bench.scaled(1500)
    players = [Player.create(url, dealer="E") for _ in range(_STREAMS // 4)]
    idle = [timer() for _ in range(count)]
    with ExitStack() as stack:
        for player in players * 4:
            stack.enter_context(_open_stream(url, player))
        (beside,) = medians(2 * count, timer)
    idle += [timer() for _ in range(count)]
    yield Row("/v1/legal-moves beside 1,000 idle streams", beside, "ms", statistics.median(idle), "alone", at_most=2)


def searches(bench: Bench) -> Iterator[Row]:
    url, done = bench.service.url, threading.Event()
    timer, count = _legal_moves_timer(Api(url)), bench.scaled(1500)
    search = {"position": searched_position(Api(url)), "level": "sharp"}

    def keep_searching() -> None:
        api = Api(url)
        while not done.is_set():
            api.post("/v1/bot-move", search).expect()

    idle = [timer() for _ in range(count)]
    with ThreadPoolExecutor(_SEARCHERS) as pool:
        searchers = [pool.submit(keep_searching) for _ in range(_SEARCHERS)]
        try:
            (beside,) = medians(2 * count, timer)
        finally:
            done.set()
    for searcher in searchers:
        searcher.result()
    idle += [timer() for _ in range(count)]
    yield Row("/v1/legal-moves during Sharp searches", beside, "ms", statistics.median(idle), "alone", at_most=5)


def searched_position(api: Api) -> Json:
    position = _mid_hand(api, step=_SEARCHED_STEP)
    search = {"position": position, "level": "sharp"}
    searched, unsearched = (api.post("/v1/bot-move", search | more).expect() for more in ({}, {"effort": 0}))
    assert searched["bot"]["level"] == "sharp"
    assert searched["alternatives"] != unsearched["alternatives"], "Sharp does not search this position."
    return position


def _mid_hand(api: Api, step: int = _MID_HAND_STEP) -> Json:
    """The mover's own position, at the first step from this one that leaves a bot a real choice."""
    state = api.post("/v1/deal", {"seed": 1}).expect()
    while step > 0 or len(state["legal_actions"]) < 3:
        state = api.post("/v1/apply", {"position": state["position"], "action": plain_move(state)}).expect()
        step -= 1
    return {**state["position"], "hands": {state["turn"]: state["position"]["hands"][state["turn"]]}}


def _legal_moves_timer(api: Api) -> Callable[[], float]:
    body = json.dumps({"position": _mid_hand(api)}).encode()
    return lambda: milliseconds(lambda: api.post("/v1/legal-moves", body))


def _wrk(bench: Bench, url: str, body: Json | None) -> Callable[[], float]:
    script = bench.folder() / "request.lua"
    post = f'wrk.method = "POST"\nwrk.headers["Content-Type"] = "application/json"\nwrk.body = [=[{json.dumps(body)}]=]'
    script.write_text(post if body else "")
    command = ["wrk", "--threads", "1", "--connections", "16", "--duration", "2s", "--script", str(script), url]

    def requests_a_second() -> float:
        report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        rate = re.search(r"Requests/sec:\s*([\d.]+)", report)
        assert rate and "Non-2xx" not in report, report
        return float(rate[1])

    return requests_a_second


def _open_stream(url: str, player: Player) -> socket.socket:
    address = urlsplit(url)
    connection = socket.create_connection((address.hostname, address.port or 80), timeout=30)
    connection.sendall(f"GET {player.path}/stream HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode())
    assert connection.recv(1 << 16).startswith(b"HTTP/1.1 200")
    return connection

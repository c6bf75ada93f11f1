"""Hosted games: the wait for a turn, and whether a move's cost grows with the game or with the store."""

import itertools
import secrets
import statistics
import time
from collections.abc import Iterator
from typing import Any

from redis import Redis

from benchmarks.bench import Bench, Row, healthz_timer, medians, milliseconds, percentile
from store.redis.keys import bucket_key, bucket_of, game_key
from tests.support.player import Api, Player, plain_move
from tests.support.service import Service

_MOVES_A_HAND = 56
ENDLESS = {"target_score": 5000, "max_hands": 200, "bag_limit": 2}  # bags keep both teams far from the target


class _FourPeople:
    """A table with no CPU, so that a move's time is the request's alone."""

    def __init__(self, url: str) -> None:
        self._api = Api(url)
        self.start_again()

    def start_again(self) -> None:
        body = {"seats": dict.fromkeys("NESW", "human"), "rules": ENDLESS, "seed": 1}
        created = self._api.post("/v1/games", body).expect(201)
        self._players = {seat: Player(self._api, created["id"], token) for seat, token in created["tokens"].items()}
        self.view = created["view"]
        self.moves = 0

    def timed_move(self) -> float:
        mover = self._players[self.view["turn"]]
        view = mover.view()
        elapsed = milliseconds(lambda: mover.act(plain_move(view), view["version"]))
        self.view = mover.view()
        self.moves += 1
        return elapsed

    def timed_move_in_first_hand(self) -> float:
        if self.moves == _MOVES_A_HAND:
            self.start_again()
        return self.timed_move()


def turn_times(url: str) -> Iterator[float]:
    """Milliseconds from each of one person's moves to their next turn, in game after game."""
    for seed in itertools.count():
        view = (player := Player.create(url, seed=seed)).wait_for_turn()
        while view["status"] != "finished":
            start = time.perf_counter()
            view = player.move(view)
            while not view["legal_actions"] and view["status"] != "finished":
                player.get(f"/events?after={view['version']}&wait=10").expect()
                view = player.view()
            yield 1000 * (time.perf_counter() - start)


def turn(bench: Bench) -> Iterator[Row]:
    healthz = healthz_timer(Api(bench.service.url))
    waits: list[float] = []
    health: list[float] = []
    for wait in itertools.islice(turn_times(bench.service.url), bench.scaled(600)):
        waits.append(wait)
        health += [healthz() for _ in range(5)]
    measure = "From a move to the next turn at Regular, p95"
    yield Row(measure, percentile(waits, 95), "ms", statistics.median(health), "/healthz", at_most=50)


def long_game(bench: Bench) -> Iterator[Row]:
    old, new = _FourPeople(bench.service.url), _FourPeople(bench.service.url)
    while old.view["position"]["hand_number"] < 100:
        old.timed_move()
    late, early = medians(bench.scaled(4) * _MOVES_A_HAND, old.timed_move, new.timed_move_in_first_hand)
    yield Row("A move from hand 100 on", late, "ms", early, "in hand 1", at_most=1.3)


def many_games(bench: Bench) -> Iterator[Row]:
    large, small = bench.start_service(), bench.start_service()
    for service, count in ((large, bench.scaled(100_000)), (small, bench.scaled(1000))):
        _store_copies(service, _ten_hand_game(service, seed=1), count - 1)
    timers = [_FourPeople(service.url).timed_move_in_first_hand for service in (large, small)]
    among_many, among_few = medians(bench.scaled(600), *timers)
    measure = f"A move among {bench.scaled(100_000):,} stored games"
    yield Row(measure, among_many, "ms", among_few, f"among {bench.scaled(1000):,}", at_most=1.2)


def memory(bench: Bench) -> Iterator[Row]:
    """The growth of the whole server over many copies, so that keys and indexes are counted too."""
    service, copies = bench.service, 500
    game_ids = [_ten_hand_game(service, seed) for seed in range(bench.scaled(4))]
    before = _used_memory(service)
    for game_id in game_ids:
        _store_copies(service, game_id, copies)
    per_game = (_used_memory(service) - before) / (copies * len(game_ids))
    yield Row("Redis memory for a finished ten-hand game", per_game / 1000, "KB", at_most=10)


def _ten_hand_game(service: Service, seed: int) -> str:
    player = Player.create(service.url, seed=seed, rules={"target_score": 5000, "max_hands": 10})
    player.play_to_end()
    return player.game_id


def _store_copies(service: Service, game_id: str, count: int) -> None:
    with Redis.from_url(service.settings.store_url) as redis:
        for first in range(0, count, 1000):
            with redis.pipeline(transaction=False) as pipeline:
                for _ in range(min(1000, count - first)):
                    copy = secrets.token_urlsafe(len(game_id))[: len(game_id)]
                    for part in ("log", "now"):
                        pipeline.copy(game_key(game_id, part), game_key(copy, part))
                    pipeline.zadd(bucket_key(bucket_of(copy), "touched"), {copy: int(1000 * time.time())})
                pipeline.execute()
    assert not count or Player(Api(service.url), copy).view()["status"] == "finished"


def _used_memory(service: Service) -> Any:
    with Redis.from_url(service.settings.store_url) as redis:
        info = redis.info("memory")
    return info["used_memory"] - info["mem_clients_normal"] - info["mem_aof_buffer"]

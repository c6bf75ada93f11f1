"""What a hosted turn costs in CPU time, and how many tables the machine holds."""

import asyncio
import statistics
from collections import Counter
from collections.abc import Iterator
from contextlib import AsyncExitStack

import psutil

from benchmarks.bench import Bench, Row, cpu_seconds, percentile
from benchmarks.crowd import Crowd, meanwhile
from cli.serve import allow_many_open_files
from tests.support.player import Api
from tests.support.service import Service

_TURNS_A_HAND = 14
_COSTED_TABLES, _COSTED_PACE = 50, 0.5  # 100 turns a second, as 200 tables at a move every 2 seconds would make
_MOVE_SECONDS = 2
_P95_MS = 250
_TABLE_COUNTS = (300, 600, 800, 1000, 1200, 1500, 1800)


def turn_cost(bench: Bench) -> Iterator[Row]:
    costs = {style: Counter[str]() for style in ("wait", "poll")}
    rounds, bare = bench.scaled(2), []
    for _ in range(rounds):
        for style, cost_by_part in costs.items():
            cost_by_part.update(asyncio.run(_cost_of_a_turn(bench.service, style)))
            bare.append(_cost_of_the_bare_route(bench))
    bare_cost = statistics.fmean(bare)
    for style, measure, target in (("wait", "CPU time of a turn at Regular", 9.4), ("poll", "  without `wait`", None)):
        yield Row(measure, costs[style].total() / rounds, "ms", bare_cost, "bare Flask route", at_most=target)
        for part, cost in costs[style].items():
            yield Row(f"    {part}", cost / rounds, "ms")


def _cost_of_the_bare_route(bench: Bench) -> float:
    api, processes, count = Api(bench.bare.url), bench.bare.descendants(), 5000
    before = cpu_seconds(*processes)
    for _ in range(count):
        api.get("/").expect()
    return 1000 * (cpu_seconds(*processes) - before) / count


async def _cost_of_a_turn(service: Service, style: str) -> dict[str, float]:
    """In milliseconds, by process, over one hand at each table."""
    parts = {"API": service.api_processes(), "turns worker": service.turn_workers()}
    parts |= {"games' Redis": [service.private_redis()], "queues' Redis": [service.private_redis(queue=True)]}
    named = [process for processes in parts.values() for process in processes]
    family = [psutil.Process(service.process.pid), *service.descendants()]
    parts["the other processes"] = [process for process in family if process not in named]
    crowd = Crowd(service.url, _COSTED_PACE, {}, style)
    async with meanwhile(*(crowd.table() for _ in range(_COSTED_TABLES))):
        await asyncio.sleep(2 * _COSTED_PACE)
        before = {name: cpu_seconds(*processes) for name, processes in parts.items()}
        turns = len(await crowd.turns_in(_TURNS_A_HAND * _COSTED_PACE))
        assert not crowd.refusals, "The service was overloaded."
        return {name: 1000 * (cpu_seconds(*processes) - before[name]) / turns for name, processes in parts.items()}


def most_tables(bench: Bench) -> Iterator[Row]:
    allow_many_open_files()
    held, p95 = asyncio.run(_add_tables_until_slow(bench.start_service(api_processes=2), max(2, bench.scaled(8))))
    yield Row(f"Tables at a move every {_MOVE_SECONDS} s, p95 under {_P95_MS} ms", held, "", at_least=600)
    yield Row("  p95 with that many", p95, "ms")


async def _add_tables_until_slow(service: Service, seconds: int) -> tuple[int, float]:
    """The last count at which the turns were quick and kept up, and their p95."""
    crowd, held, held_p95 = Crowd(service.url, _MOVE_SECONDS, {}), 0, 0.0
    async with AsyncExitStack() as playing:
        for count in _TABLE_COUNTS:
            await playing.enter_async_context(meanwhile(*(crowd.table() for _ in range(count - held))))
            await asyncio.sleep(_MOVE_SECONDS + 0.5)
            crowd.refusals = 0
            turns = await crowd.turns_in(seconds)
            kept_up = not crowd.refusals and len(turns) >= 0.95 * seconds * count / _MOVE_SECONDS
            if not kept_up or percentile(turns, 95) >= _P95_MS:
                break
            held, held_p95 = count, percentile(turns, 95)
    return held, held_p95

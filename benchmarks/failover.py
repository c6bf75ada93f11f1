"""Counts the acknowledged moves that a Sentinel failover loses: `python -m benchmarks.failover`."""

import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from threading import Event, Thread
from typing import Any, NamedTuple

import click

from tests.support.player import Api, Player
from tests.support.redis_groups import Watched, start_watched
from tests.support.redis_server import RedisServer
from tests.support.service import Service, local_settings
from tests.support.waiting import wait_for

_WRITERS = 8
_PAUSE_SECONDS = 0.05
_LAG_SECONDS = 0.5


class _Move(NamedTuple):
    acknowledged: float
    game_id: str
    version: int


def _planned(group: Watched) -> None:
    group.sentinel.client().execute_command("SENTINEL", "FAILOVER", "games")  # type: ignore[no-untyped-call]


def _crash(group: Watched) -> None:
    group.master.kill()


def _crash_while_cut_off(group: Watched) -> None:
    master: Any = group.master.client()
    master.execute_command("ACL", "SETUSER", "default", "-psync", "-sync")
    master.client_kill_filter(_type="replica")
    time.sleep(_LAG_SECONDS)
    group.master.kill()


_FAILOVERS = {"planned": _planned, "crash": _crash, f"crash after {_LAG_SECONDS} s cut off": _crash_while_cut_off}


def _keep_moving(url: str, moves: list[_Move], stop: Event) -> None:
    """Makes one bid in each of many games, so that a lost move shows and disturbs no later one."""
    api = Api(url)
    while not stop.wait(_PAUSE_SECONDS):
        if (created := api.post("/v1/games")).status == 201:
            view = created.json["view"]
            player = Player(api, view["id"], created.json["tokens"]["S"])
            if player.act(view["legal_actions"][-1], view["version"]).status == 200:
                moves.append(_Move(time.monotonic(), view["id"], view["version"] + 1))


def _measure(start: Callable[..., Service], replicas: int | None, fail: Callable[[Watched], None]) -> str:
    with ExitStack() as stack:
        group = start_watched(lambda *options, **how: stack.enter_context(RedisServer(*options, **how)))
        folder, queue = Path(stack.enter_context(tempfile.TemporaryDirectory())), stack.enter_context(RedisServer())
        options = {"redis_url": group.url, "queue_url": queue.url, "wait_for_replicas": replicas}
        service = stack.enter_context(start(local_settings(folder, workers=0, max_queued_jobs=100_000, **options)))
        moves: list[_Move] = []
        stop = Event()
        writers = [Thread(target=_keep_moving, args=(service.url, moves, stop), daemon=True) for _ in range(_WRITERS)]
        stack.callback(stop.set)
        for writer in writers:
            writer.start()
        wait_for(lambda: len(moves) > 200, what="play")
        fail(group)
        wait_for(lambda: group.replica.replication("role") == "master", what="the promotion")
        if fail is not _planned:
            group.master.start()  # or the new master would have no replica to wait for
        wait_for(lambda: group.master.replication("master_link_status") == "up")
        enough = len(moves) + 100
        wait_for(lambda: len(moves) > enough, what="play to go on")
        stop.set()
        for writer in writers:
            writer.join()
        api = Api(service.url)
        lost = [move for move in moves if api.get(f"/v1/games/{move.game_id}").json.get("version", 0) < move.version]
    window = lost[-1].acknowledged - lost[0].acknowledged if lost else 0
    pause = max(later.acknowledged - earlier.acknowledged for earlier, later in pairwise(moves))
    return f"lost {len(lost)} of {len(moves)} moves, over {window:.1f} s; none acknowledged for {pause:.1f} s"


@click.command(help=__doc__)
@click.option("--runs", type=click.IntRange(1, 20), default=1, show_default=True)
def main(runs: int) -> None:
    for _ in range(runs):
        for replicas in (None, 0, 1):
            for name, fail in _FAILOVERS.items():
                setting = "unset" if replicas is None else replicas
                click.echo(f"{name}, SPADES_WAIT_FOR_REPLICAS {setting}: {_measure(Service, replicas, fail)}")


if __name__ == "__main__":
    main()

"""Kills and stalls the parts of a running service while games are played, then checks every move: `make faults`."""

import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import click
import psutil

from cli.private_redis import answers
from tests.support.player import NO_ANSWER, Api
from tests.support.service import WORKER_READY, Service, alive, local_settings
from tests.support.tables import all_move, playing
from tests.support.waiting import wait_for

RECOVERY_SECONDS = 5
SHAPE = {"api_processes": 2, "workers": 2, "batch_workers": 0}

_PARTS = ("gunicorn", "api", "api", "worker", "worker", "redis", "redis", "queue")
_ROUNDS_PER_STALL = 4
_MOVE_SECONDS = 0.5


@dataclass
class Report:
    faults: Counter[str] = field(default_factory=Counter)
    standstills: list[float] = field(default_factory=list)  # each round's longest, from when its parts were back
    moves: int = 0
    retries: int = 0

    @property
    def kills(self) -> int:
        return self.faults.total() - self.faults["stall"]


def torment(service: Service, games: int, kills: int, seed: int, tell: Callable[[str], None]) -> Report:
    """Raises AssertionError if an acknowledged move or a delivered event is missing, changed or doubled."""
    chance, report = random.Random(seed), Report()
    wait_for(lambda: service.output().count(WORKER_READY) == service.settings.workers, what="the workers")
    with playing([service.url], games, _MOVE_SECONDS, seed) as tables:
        while report.kills < kills:
            mark = service.output_size()
            if len(report.standstills) % _ROUNDS_PER_STALL == 1:
                parts = ["stall"]
                _stall_redis(service, chance.uniform(1.5, 4))
            else:
                parts = _kill(service, chance)
            _wait_until_back(service, mark, parts.count("worker") == service.settings.workers)
            report.standstills.append(all_move(tables))
            report.faults.update(parts)
            tell(f"{report.kills:4} kills  {report.standstills[-1]:4.1f} s after {', '.join(parts)}")
            _wait_for_workers(service, mark, parts.count("worker"))
    report.moves = sum(table.check() for table in tables)
    report.retries = sum(table.retries for table in tables)
    return report


def _stall_redis(service: Service, seconds: float) -> None:
    redis = service.private_redis()
    redis.suspend()
    try:
        time.sleep(seconds)
    finally:
        redis.resume()


def _kill(service: Service, chance: random.Random) -> list[str]:
    """Sends SIGKILL to up to four of the service's own processes, moments apart."""
    wait_for(lambda: len(service.api_processes()) == service.settings.api_processes, what="the API processes")
    api = service.api_processes()
    living = {
        "gunicorn": [psutil.Process(api[0].ppid())],
        "api": api,
        "worker": service.turn_workers(),
        "redis": [service.private_redis()],
        "queue": [service.private_redis(queue=True)],
    }
    # Gunicorn goes last, since its death takes the API processes with it.
    chosen = sorted(chance.sample(_PARTS, chance.randint(1, 4)), key=lambda part: part == "gunicorn")
    victims = [(part, living[part].pop()) for part in chosen if living[part]]
    for _, victim in victims:
        time.sleep(chance.uniform(0, 0.1))
        victim.kill()
    wait_for(lambda: not any(alive(victim) for _, victim in victims), what="the killed processes to end")
    return [part for part, _ in victims]


def _wait_until_back(service: Service, mark: int, no_worker_left: bool) -> None:
    """Until there is one of each part. Any others may still be starting."""

    def api_answers() -> bool:
        with suppress(*NO_ANSWER):
            return Api(service.url).get("/healthz").status == 200
        return False

    wait_for(lambda: answers(service.settings.store_url) and answers(service.settings.jobs_url), what="Redis")
    wait_for(api_answers, what="the API")
    _wait_for_workers(service, mark, int(no_worker_left))


def _wait_for_workers(service: Service, mark: int, count: int) -> None:
    wait_for(lambda: service.output(mark).count(WORKER_READY) >= count, what="new workers")


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1, 500), default=50, show_default=True)
@click.option("--kills", type=click.IntRange(1, 10_000), default=100, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True, help="Chooses the faults and the deals.")
def main(games: int, kills: int, seed: int) -> None:
    with tempfile.TemporaryDirectory() as folder, Service(local_settings(Path(folder), **SHAPE)) as service:
        report = torment(service, games, kills, seed, click.echo)
    longest = max(report.standstills)
    click.echo(f"Faults: {', '.join(f'{part} {count}' for part, count in report.faults.most_common())}.")
    click.echo(f"{report.moves} acknowledged moves, none lost or applied twice; {report.retries} requests repeated.")
    click.echo(f"The longest that a table stood still once its parts were back: {longest:.1f} s.")
    if longest > RECOVERY_SECONDS:
        raise click.ClickException(f"That is over the {RECOVERY_SECONDS} s promised.")


if __name__ == "__main__":
    main()

"""Kills and stalls the parts of a running service while games are played, then checks every move: `make faults`."""

import random
import shutil
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from math import inf
from pathlib import Path

import click
import psutil
from redis import Redis, RedisError

from cli.private_redis import answers
from services.runtime.wiring import wire
from store.errors import StorageUnavailable
from tests.support.mixed_tables import MixedTable
from tests.support.player import NO_ANSWER, Api
from tests.support.postgres_server import PostgresServer, find_postgres
from tests.support.ranked_tables import mixed_or_ranked
from tests.support.service import WORKER_READY, Service, alive, local_settings, run_spades
from tests.support.tables import all_move, playing
from tests.support.waiting import wait_for
from tests.support.webhooks import Delivery, Receiver, key_of, write_apps

RECOVERY_SECONDS = 5

# Any game with nothing due leaves Redis within a second, even between two moves.
_SHAPE = {"api_processes": 2, "workers": 2, "search_workers": 0, "batch_workers": 0, "archive_after_seconds": 0}
# Each process's chance of being killed in a round. Those that take longest to start again are chosen least.
_CHANCES = {"redis": 0.9, "queue": 0.9, "webhooks": 0.5, "api": 0.18, "worker": 0.18, "gunicorn": 0.03}
_CHANCES |= {"archiver": 0.6, "database": 0.3}
_ROUNDS_PER_STALL = 20
_ROUNDS_PER_REWRITE = 10
_MOVE_SECONDS = 0.5
_WEBHOOK_STALL_SECONDS = 6  # long enough that the worker is often killed while it waits
_WEBHOOK_CHANCES = {"stall": 0.01, "fail": 0.15}
_LAST_WEBHOOK_SECONDS = 120


@dataclass
class Report:
    faults: Counter[str] = field(default_factory=Counter)
    standstills: list[float] = field(default_factory=list)  # each round's longest wait after the restarts
    done: Counter[str] = field(default_factory=Counter)
    webhook_faults: Counter[str] = field(default_factory=Counter)
    trips: Counter[str] = field(default_factory=Counter)
    moves: int = 0
    retries: int = 0
    webhooks: int = 0
    torn_saves: int = 0
    check: str = ""

    @property
    def kills(self) -> int:
        return self.faults.total() - self.faults["stall"]


def torment(
    folder: Path,
    games: int,
    kills: int,
    seed: int,
    tell: Callable[[str], None],
    seconds: float = inf,
    postgres: PostgresServer | None = None,
) -> Report:
    """Raises AssertionError if a move, event, webhook, result, rating, erasure or ticket's seat is lost or doubled.

    Without `postgres` the archive is in SQLite, whose writers are the service's own processes.
    """
    report = Report()
    with Receiver() as receiver:
        receiver.answer = _unreliable(receiver, random.Random(seed), report.webhook_faults)
        apps = write_apps(folder / "apps.toml", studio={"webhook_url": receiver.url})
        settings = local_settings(
            folder / "data", apps=apps, database_url=postgres and postgres.new_database(), **_SHAPE
        )
        with Service(settings) as service, _keeping_log(service, folder):
            _wait_for_workers(service, 0, service.settings.workers)
            kind = partial(mixed_or_ranked, app_key=key_of("studio"))
            with (
                playing([service.url], games, _MOVE_SECONDS, seed, kind) as tables,
                _counting_trips(service, tables, report),
            ):
                chance, started = random.Random(seed), time.monotonic()
                while report.kills < kills and time.monotonic() - started < seconds:
                    parts = _round(service, postgres, tables, chance, report)
                    progress = f"{time.monotonic() - started:5.0f} s {report.kills:5} kills"
                    tell(f"{progress}  stood still {report.standstills[-1]:3.1f} s after {', '.join(parts)}")
            receiver.answer = lambda _delivery: 204
            tell("Checking every game.")
            _check_games(service, tables, report)
            tell("Waiting for the last webhooks.")
            _check_webhooks(receiver, tables, report)
            report.torn_saves = service.output().count("half-written save")
    return report


@contextmanager
def _keeping_log(service: Service, folder: Path) -> Iterator[None]:
    try:
        yield
    finally:
        (folder / "service.log").write_text(service.output())


@contextmanager
def _counting_trips(service: Service, tables: list[MixedTable], report: Report) -> Iterator[None]:
    """Counts the times that a table's game was seen to leave Redis, and to come back. It misses the briefest."""
    handover, stop, away = wire(service.settings).handover, threading.Event(), set[str]()

    def watch() -> None:
        while not stop.wait(0.05):
            ids = [told.game_id for table in tables for told in table.games[-1:] if not told.finished]
            with suppress(StorageUnavailable):
                absent = set(ids) - set(handover.in_redis_among(ids))
                report.trips.update({"left": len(absent - away), "came back": len(away.intersection(ids) - absent)})
                away.intersection_update(absent)
                away.update(absent)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        stop.set()
        watcher.join()


def _unreliable(receiver: Receiver, chance: random.Random, faults: Counter[str]) -> Callable[[Delivery], int]:
    """It accepts a webhook's third try, so that the waits between tries stay short enough for the run to end."""
    tries: Counter[str] = Counter()

    def answer(delivery: Delivery) -> int:
        tries[delivery.id] += 1
        for fault, share in _WEBHOOK_CHANCES.items():
            if not faults[fault] or (tries[delivery.id] < 3 and chance.random() < share):
                faults[fault] += 1
                receiver.closing.wait(_WEBHOOK_STALL_SECONDS if fault == "stall" else 0)
                return 500
        return 204

    return answer


def _round(
    service: Service, postgres: PostgresServer | None, tables: list[MixedTable], chance: random.Random, report: Report
) -> list[str]:
    number, mark = len(report.standstills), service.output_size()
    if number % _ROUNDS_PER_STALL == 1:
        parts = ["stall"]
        _stall_redis(service, chance.uniform(1.5, 4))
    else:
        if number % _ROUNDS_PER_REWRITE == 0:  # so that Redis is also killed while it rewrites its files
            with suppress(RedisError), Redis.from_url(service.settings.store_url) as redis:
                redis.bgrewriteaof()
        parts = _kill(service, chance, everything=number == 0)
        if postgres and (number == 0 or chance.random() < _CHANCES["database"]):
            parts.append("database")
            postgres.kill()
            time.sleep(chance.uniform(0, 1))
            postgres.start()
    _wait_until_back(service, mark, parts.count("worker") == service.settings.workers)
    report.standstills.append(all_move(tables))
    report.faults.update(parts)
    _wait_for_workers(service, mark, parts.count("worker"))
    for part, kind in (("webhooks", "webhooks"), ("archiver", "archive")):
        if part in parts:
            _wait_to_print(service, mark, f"The {kind} worker is ready.")
    return parts


def _stall_redis(service: Service, seconds: float) -> None:
    redis = service.private_redis()
    redis.suspend()
    try:
        time.sleep(seconds)
    finally:
        redis.resume()


def _kill(service: Service, chance: random.Random, *, everything: bool) -> list[str]:
    """Sends SIGKILL to some of the service's own processes, moments apart."""
    wait_for(lambda: len(service.api_processes()) == service.settings.api_processes, what="the API processes")
    api = service.api_processes()
    living = [
        ("redis", service.private_redis()),
        ("queue", service.private_redis(queue=True)),
        *(("api", process) for process in api),
        *(("worker", process) for process in service.turn_workers()),
        *(("webhooks", process) for process in service.workers("webhooks")),
        *(("archiver", process) for process in service.workers("archive")),
    ]
    chance.shuffle(living)
    living.append(("gunicorn", psutil.Process(api[0].ppid())))  # last, since the API processes die with it
    victims = [(part, victim) for part, victim in living if everything or chance.random() < _CHANCES[part]]
    victims = victims or living[:1]
    for _, victim in victims:
        time.sleep(chance.uniform(0, 0.1))
        victim.kill()
    parts, dying = [part for part, _ in victims], [victim for _, victim in victims]
    dying += api if "gunicorn" in parts else []  # they answer for a moment longer, which would pass for a new API
    wait_for(lambda: not any(map(alive, dying)), what="the killed processes to end")
    return parts


def _wait_until_back(service: Service, mark: int, no_worker_left: bool) -> None:
    """Waits for one process of each kind. Any others may still be starting."""

    def api_answers() -> bool:
        with suppress(*NO_ANSWER):
            return Api(service.url).get("/healthz").status == 200
        return False

    wait_for(lambda: answers(service.settings.store_url) and answers(service.settings.jobs_url), what="Redis")
    wait_for(api_answers, what="the API")
    _wait_for_workers(service, mark, int(no_worker_left))


def _wait_to_print(service: Service, mark: int, line: str) -> None:
    wait_for(lambda: line in service.output(mark), what=repr(line))


def _wait_for_workers(service: Service, mark: int, count: int) -> None:
    wait_for(lambda: service.output(mark).count(WORKER_READY) >= count, what="new workers")


def _check_games(service: Service, tables: list[MixedTable], report: Report) -> None:
    handover = wire(service.settings).handover
    wait_for(lambda: handover.count_owed() == 0, what="the archiver to catch up")
    for table in tables:
        report.moves += table.check()
        report.retries += table.retries
        report.done += table.done
    checked = run_spades(service.settings, "check")
    report.check = checked.stdout.strip()
    expected = f"Checked {sum(len(table.games) for table in tables)} games: nothing is damaged."
    assert (checked.returncode, report.check) == (0, expected), f"Not {expected!r}: {checked.stdout}{checked.stderr}"


def _check_webhooks(receiver: Receiver, tables: list[MixedTable], report: Report) -> None:
    owed = {webhook for table in tables for webhook in table.owed_webhooks()}
    report.webhooks, seen = len(owed), 0

    def all_announced() -> bool:
        nonlocal seen
        for _, message in receiver.accepted[seen:]:
            kind, data, seen = message["type"], message["data"], seen + 1
            owed.discard((kind, data["id"], data["version"] if kind == "game.turn" else None))
        return not owed

    with suppress(TimeoutError):
        wait_for(all_announced, _LAST_WEBHOOK_SECONDS)
    assert not owed, f"{len(owed)} webhooks never came, such as {next(iter(owed))}."
    assert not receiver.badly_signed, f"{receiver.badly_signed} webhooks had a wrong signature."


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.most_common())


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1, 500), default=12, show_default=True, help="In play at once.")
@click.option("--kills", type=click.IntRange(1, 10_000), default=1000, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True, help="Chooses the faults and the deals.")
@click.option("--minutes", type=click.IntRange(1, 600), default=60, show_default=True, help="Then it kills no more.")
@click.option("--database", type=click.Choice(["postgresql", "sqlite"]), default="postgresql", show_default=True)
def main(games: int, kills: int, seed: int, minutes: int, database: str) -> None:
    if database == "postgresql" and not find_postgres():
        raise click.UsageError("PostgreSQL was not found. Install it, or give --database sqlite.")
    folder = Path(tempfile.mkdtemp(prefix="spades-faults-"))
    click.echo(f"If the run fails, the service's log and data stay in {folder}.")
    with PostgresServer(durable=True) if database == "postgresql" else nullcontext() as postgres:
        report = torment(folder, games, kills, seed, click.echo, 60 * minutes, postgres)
    longest = max(report.standstills)
    click.echo(f"Faults: {_listed(report.faults)}. Saves left half written: {report.torn_saves}.")
    click.echo(f"Played: {_listed(report.done)}.")
    click.echo("Every result and rating was counted once, every erasure held, and each ticket had one seat or none.")
    click.echo(f"Games in play were seen to leave Redis and return: {_listed(report.trips)}.")
    click.echo(f"{report.moves} acknowledged moves, none lost or applied twice; {report.retries} requests repeated.")
    click.echo(f"All {report.webhooks} webhooks were delivered, past: {_listed(report.webhook_faults)}.")
    click.echo(f"spades check: {report.check}")
    click.echo(f"The longest that a table stood still once its parts were back: {longest:.1f} s.")
    if report.kills < kills:
        raise click.ClickException(f"The time ran out after {report.kills} of {kills} kills.")
    if longest > RECOVERY_SECONDS:
        raise click.ClickException(f"That is over the {RECOVERY_SECONDS} s promised.")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()

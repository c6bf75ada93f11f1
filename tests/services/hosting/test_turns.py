import logging

import pytest

from engine import bots
from engine.state import Bid
from services.hosting import turns
from services.runtime import health, metrics
from store.redis.keys import game_key
from store.redis.queues import EXHIBITIONS, QUEUES, TURNS
from tests.hosted import CPUS, ONE_HAND, Table, app_with, refused, skip_ahead


def lose_jobs(services):
    with services.redis.client() as redis:
        redis.delete(*redis.keys("rq:*"))


def failures(level):
    lines = metrics.exposition([]).decode().splitlines()
    return sum(
        float(line.split()[1]) for line in lines if line.startswith(f'spades_bot_failures_total{{level="{level}"')
    )


def break_bots(monkeypatch, *levels, fault=lambda: 1 / 0):
    choose = bots.choose
    monkeypatch.setattr(
        bots, "choose", lambda view, level, *rest: fault() if level in levels else choose(view, level, *rest)
    )


@pytest.mark.parametrize(
    ("broken", "fallback"),
    [(("sharp",), "regular"), (("sharp", "regular"), "casual"), (bots.LEVELS, "first_legal")],
)
def test_a_bot_that_raises_is_replaced_marked_logged_and_counted(client, monkeypatch, caplog, broken, fallback):
    break_bots(monkeypatch, *broken)
    table, counted = (
        Table(client, seats={"E": "sharp", "N": "human", "S": "human", "W": "human"}, rules=ONE_HAND),
        failures("sharp"),
    )
    monkeypatch.setattr(logging.getLogger("services.hosting.turns"), "handlers", [caplog.handler])
    table.finish()
    marked = [event for event in table.events() if "fallback" in event]
    assert [(event["seat"], event["fallback"]) for event in marked] == [("E", fallback)] * 14
    assert table.replay()["hands"][0]["marks"][0] == {"step": 3, "type": "fallback", "level": fallback}
    assert failures("sharp") == counted + 14
    assert "ZeroDivisionError" in caplog.text


def test_a_bot_that_moves_illegally_has_failed(client, monkeypatch):
    break_bots(monkeypatch, "regular", fault=lambda: Bid(14))
    table = Table(client, dealer="N")
    table.work()
    assert table.events()[-1]["fallback"] == "casual"


def test_a_cpus_seed_does_not_depend_on_the_deals(client, monkeypatch):
    choose, seeds = bots.choose, []
    monkeypatch.setattr(bots, "choose", lambda view, level, seed, _: seeds.append(seed) or choose(view, level, seed))
    for seed in (1, 2):
        Table(client, dealer="S", seed=seed).work()
    assert len(seeds) == 6
    assert seeds[:3] == seeds[3:]


def test_the_sweeper_replaces_a_lost_job_once(client, monkeypatch):
    table, idle = Table(client, dealer="N"), Table(client)
    services = table.services
    skip_ahead(monkeypatch, 5)
    turns.sweep(services)
    assert services.queues.depth(TURNS) == 1  # the first job is still waiting
    assert health.backlog(services) == (dict.fromkeys(QUEUES, 0) | {"turns": 1}, 1)

    lose_jobs(services)
    for _ in range(3):
        turns.sweep(services)
    assert (services.queues.depth(TURNS), services.queues.waiting(TURNS)) == (1, {table.id})
    turns.advance(services, table.id, None)
    assert (table.view()["turn"], idle.view()["version"]) == ("S", 1)
    assert health.backlog(services).overdue_turns == 0


def test_the_sweeper_keeps_to_the_queues_limit(settings, monkeypatch):
    client = app_with(settings, max_queued_jobs=2).test_client()
    tables = []
    for _ in range(4):
        tables.append(Table(client, turn_seconds=1))
        skip_ahead(monkeypatch, 1)
    turns.sweep(tables[0].services)
    assert tables[0].services.queues.waiting(TURNS) == {table.id for table in tables[:2]}


def test_an_exhibition_keeps_to_its_own_queue_and_plays_a_slice_at_a_time(client, monkeypatch):
    table = Table(client, seats=CPUS)
    services = table.services
    lose_jobs(services)
    turns.advance(services, table.id, None)
    assert (table.view()["version"], services.queues.waiting(EXHIBITIONS)) == (1, {table.id})
    table.work()
    assert (table.game().hand.step, len(table.view()["history"]), services.queues.depth(TURNS)) == (0, 1, 0)

    break_bots(monkeypatch, "sharp")
    slow = Table(client, seats=CPUS | {"N": "sharp"})
    slow.work()
    assert slow.game().hand.step == 4


def test_a_damaged_game_is_set_aside_and_hides_no_other(client, monkeypatch):
    damaged, sound = (Table(client, dealer="N", public=True) for _ in range(2))
    services = sound.services
    with services.redis.client() as redis:
        redis.set(game_key(damaged.id, "now"), "[1,")
    skip_ahead(monkeypatch, 5)
    for table in (damaged, sound):
        turns.advance(services, table.id, None)
    assert sound.view()["turn"] == "S"
    assert health.backlog(services).overdue_turns == 0
    assert [game["id"] for game in sound.api.get("/v1/games").expect()["games"]] == [sound.id]
    skip_ahead(monkeypatch, 60)
    assert health.backlog(services).overdue_turns == 1  # it is tried again


def test_a_longer_grace_period_applies_to_games_that_are_already_waiting(client, settings, monkeypatch):
    table = Table(client, seats={"N": "open"})
    patient = app_with(settings, abandon_seconds=2 * settings.abandon_seconds).extensions["spades"]
    skip_ahead(monkeypatch, settings.abandon_seconds + 5)
    turns.advance(patient, table.id, None)
    assert (table.view()["status"], health.backlog(patient).overdue_turns) == ("waiting", 0)


def test_games_are_kept_for_ever_unless_there_is_a_retention(client, settings, monkeypatch):
    old, used = Table(client, public=True, turn_seconds=600), Table(client)
    with old.services.redis.client() as redis:
        redis.set(game_key(old.id, "review"), "{}")
    skip_ahead(monkeypatch, 3600)
    used.step()
    turns.delete_expired(old.services)
    assert old.view()["version"] == 1

    turns.delete_expired(app_with(settings, retention_seconds=1800).extensions["spades"])
    refused(old.player().get(), 404, "not_found")
    assert list(old.services.games.ids()) == [used.id]
    with old.services.redis.client() as redis:
        assert redis.keys(f"*{old.id}*") == redis.keys("*public*") == []
    assert old.id not in old.services.games.due(2**53, 10)

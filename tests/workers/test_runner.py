"""Real worker processes."""

import time
from contextvars import copy_context

import pytest
from rq import Worker
from rq.utils import import_attribute

from engine import bots
from services.analysis.batches import REVIEW, SIMULATION
from services.hosting.drafts import ADVANCE_JOB, SEARCH_JOB
from services.runtime import health
from services.runtime.callers import caller
from store.redis.queues import BATCH, EXHIBITION_SEARCHES, EXHIBITIONS, SEARCHES, TURNS, Queues
from tests.hosted import CPUS, ONE_HAND, Table, app_with
from tests.support.service import WORKER_READY, local_settings
from tests.support.waiting import wait_for
from workers.worker import LeanWorker


@pytest.mark.parametrize("name", [ADVANCE_JOB, SEARCH_JOB, SIMULATION.job, REVIEW.job])
def test_a_jobs_name_resolves(name):
    assert import_attribute(name).__name__ == name.rpartition(".")[2]


def test_a_worker_plays_a_solo_game_and_an_exhibition(live_client):
    exhibition, solo = Table(live_client, seats=CPUS), Table(live_client, rules=ONE_HAND)
    assert solo.player("S").play_to_end()["end_reason"] == "max_hands"
    wait_for(lambda: exhibition.view()["status"] == "finished")


def test_a_worker_runs_the_clock_until_the_game_pauses(live_client):
    table = Table(live_client, turn_seconds=1)
    wait_for(lambda: table.view()["status"] == "paused")
    assert [event["seat"] for event in table.events() if event.get("stand_in")] == ["S"] * 3


def test_people_go_before_exhibitions_and_a_bad_job_stops_nothing(client, settings, start_worker):
    exhibitions = [Table(client, seats=CPUS, rules=ONE_HAND) for _ in range(5)]
    services = exhibitions[0].services
    services.queues.enqueue(TURNS, "workers.no_such_module.job")
    services.queues.enqueue(TURNS, "time.sleep", 600, timeout=1)
    solo = Table(client, dealer="N")
    assert health.readiness(services) == {"redis": True, "worker": False}

    worker = start_worker("turns", settings)
    worker.wait_to_print(WORKER_READY)
    wait_for(lambda: all(table.view()["status"] == "finished" for table in exhibitions))
    assert solo.events()[1]["at"] <= min(table.events()[1]["at"] for table in exhibitions)
    assert worker.output().count("A job failed.") == 2
    assert health.readiness(services) == {"redis": True, "worker": True}
    with services.redis.client() as redis:
        assert [found.queue_names() for found in Worker.all(redis)] == [["turns", "exhibitions"]]
        wait_for(lambda: not redis.keys("rq:job:*"))
        assert worker.stop() == 0
        assert Worker.all(redis) == []


def test_a_worker_waits_for_redis_and_leaves_no_trace_of_its_jobs(start_redis, start_worker, tmp_path):
    server = start_redis()
    server.kill()
    settings = local_settings(tmp_path, redis_url=server.url)
    start_worker("batch", settings).wait_to_print("Redis is unavailable")
    server.start()
    app_with(settings).extensions["spades"].queues.enqueue(BATCH, "os.mkdir", str(tmp_path / "done"))
    wait_for((tmp_path / "done").exists)
    with server.client() as redis:
        wait_for(lambda: not redis.keys("rq:job:*") and not redis.keys("rq:queue:*"))


def test_each_move_of_a_bot_that_hangs_is_cut_short(client, settings, monkeypatch):
    choose = bots.choose
    monkeypatch.setattr(
        bots, "choose", lambda view, level, *rest: time.sleep(600) if level == "regular" else choose(view, level, *rest)
    )
    monkeypatch.setattr("services.hosting.drafts._JOB_TIMEOUT_SECONDS", 1)
    table = Table(client, dealer="W")
    monkeypatch.setattr("workers.turns.services", lambda: table.services)
    LeanWorker(settings.jobs_url, [TURNS, EXHIBITIONS])._work_once()
    assert [(event["seat"], event["fallback"]) for event in table.events()[1:]] == [("N", "casual"), ("E", "casual")]


def test_a_regular_table_is_played_while_searches_wait_for_their_own_worker(client, settings, start_worker):
    services = client.application.extensions["spades"]
    with services.redis.client() as redis:
        redis.set("spades:search-worker-alive", 1)  # and busy
    sharp, regular = Table(client, dealer="N", level="sharp"), Table(client, dealer="N")
    start_worker("turns", settings)
    assert regular.player("S").wait_for_turn()["turn"] == "S"
    assert sharp.view()["turn"] == "E"
    start_worker("search", settings)
    assert sharp.player("S").wait_for_turn()["turn"] == "S"
    assert not any("fallback" in event for event in sharp.events())


def test_a_busy_first_queue_does_not_starve_the_last(settings):
    queues, done = Queues(settings.jobs_urls, 10), []
    for queue in (SEARCHES,) * 5 + (EXHIBITION_SEARCHES,) * 2:
        queues.enqueue(queue, "job")
    worker = LeanWorker(settings.jobs_url, [SEARCHES, EXHIBITION_SEARCHES], done.append, streak=2)
    for _ in range(7):
        worker._work_once()
    assert [job.origin == SEARCHES for job in done] == [True, True, False] * 2 + [True]


def test_a_job_runs_as_the_caller_who_queued_it(settings, monkeypatch):
    seen = []
    monkeypatch.setattr("workers.turns.search", lambda: seen.append(caller.get()))
    Queues(settings.jobs_urls, 10).enqueue(SEARCHES, "workers.turns.search", caller="app:studio")
    copy_context().run(LeanWorker(settings.jobs_url, [SEARCHES])._work_once)
    assert seen == ["app:studio"]

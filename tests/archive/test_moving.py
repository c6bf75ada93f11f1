"""Games leave Redis and come back, and no caller can tell."""

from dataclasses import replace
from math import inf

import pytest

from services.analysis.batches import REVIEW
from services.archiving import moving_out, writing
from services.archiving.archiver import work_off
from services.replays.checking import Check
from services.runtime.wiring import wire
from store.redis import repeats
from store.redis.keys import game_key
from tests.archive.games import ADA, figures, finished, in_redis, listed, resigned, table_of
from tests.hosted import Table, app_with, remember, skip_ahead
from tests.support.player import Api
from tests.support.postgres_server import on_both_databases

REVIEW_PART = {"bot": {"level": "sharp", "version": "1"}, "moves": []}


def all_that_is_seen(studio, tables):
    routes = ("", "/events", "/replay", "/review")
    seen = [
        table.player("S").get(route).json | {"request_id": None, "server_time": None}
        for table in tables
        for route in routes
    ]
    filters = ("", "player=user-7731", "status=active", "player=user-7731&status=finished", "turn=user-7731")
    public = [studio.get(f"/v1/games?limit=2{query}").json for query in ("", "&status=finished", "&status=active")]
    return seen, [listed(studio, query) for query in filters], public, studio.get("/v1/app/replays").text


@on_both_databases
def test_archived_games_look_the_same_and_leave_nothing_in_redis(studio, services):
    reviewed = finished(studio, public=True, **ADA)
    REVIEW.store(services).restore(reviewed.id, {}, [REVIEW_PART])
    tables = [reviewed, table_of(studio, public=True, **ADA), resigned(studio, public=True), resigned(studio, **ADA)]
    before = all_that_is_seen(studio, tables)
    assert before[0][3]["status"] == "finished" and [len(games) for games in before[1]] == [4, 3, 1, 2, 1]

    work_off(services)
    with services.redis.client() as redis:
        assert redis.keys("spades:{*") == redis.keys("spades:{*:last-departure")
    assert all_that_is_seen(studio, tables) == before
    assert in_redis(services) == set() and list(Check(services)) == []

    assert all(services.games.archived.bring_back(table.id) for table in tables)
    assert all_that_is_seen(studio, tables) == before
    assert list(Check(services)) == []


@on_both_databases
def test_a_change_brings_a_game_back_and_as_of_finds_it(studio, services):
    playing, over, *others = table_of(studio, **ADA), finished(studio, **ADA), table_of(studio), table_of(studio)
    work_off(services)
    first_page = studio.get("/v1/app/games?limit=2").json
    playing.step()
    assert over.post("review").expect(202)["status"] == "queued"
    work_off(services)  # a CPU is to move in one, and the other's review is unfinished
    assert in_redis(services) == {playing.id, over.id}
    rest = studio.get(f"/v1/app/games?cursor={first_page['next_cursor']}").json["games"]
    assert [game["id"] for game in first_page["games"] + rest] == [others[1].id, others[0].id, over.id]
    playing.work()
    work_off(services)
    assert [game["id"] for game in listed(studio, f"updated_since={first_page['as_of']}")] == [playing.id]

    again = over.rematch("S")
    again.play_to_step(1)
    REVIEW.store(services).stop(over.id, "failed")
    work_off(services)
    assert in_redis(services) == set()
    assert (again.view("S")["seat"], over.view("S")["rematch_id"]) == ("S", again.id)
    assert figures(studio)["games"] == 1


def test_only_old_games_with_nothing_due_leave_unless_redis_is_half_full(settings, monkeypatch):
    client = app_with(settings, archive_after_seconds=1000).test_client()
    old = resigned(client)
    timed, waiting = table_of(client, turn_seconds=3600), Table(client, seats={"N": "open"})
    skip_ahead(monkeypatch, 1001)
    older = resigned(client)
    skip_ahead(monkeypatch, 2)
    younger = resigned(client)
    skip_ahead(monkeypatch, 61)
    work_off(old.services)
    assert in_redis(old.services) == {timed.id, waiting.id, older.id, younger.id}

    monkeypatch.setattr(moving_out, "BATCH", 1)
    monkeypatch.setattr(moving_out, "is_past_half", lambda services: len(in_redis(services)) > 3)
    work_off(old.services)
    assert in_redis(old.services) == {timed.id, waiting.id, younger.id}
    monkeypatch.undo()
    skip_ahead(monkeypatch, 1070)
    work_off(wire(replace(old.services.settings, max_stored_mb=1)))  # an empty Redis uses over half of that
    assert in_redis(old.services) == {timed.id, waiting.id}


def test_with_no_archive_nothing_is_owed_and_earlier_games_are_counted_once_there_is_one(settings, studio, services):
    before = app_with(settings, database_url=None).test_client()
    before.environ_base.update(studio.environ_base)
    tables = [finished(before, **ADA), resigned(before, **ADA), table_of(before, **ADA)]
    assert (services.handover.count_owed(), figures(studio)["games"]) == (0, 0)
    patient = wire(replace(settings, archive_after_seconds=3600))
    for _ in range(2):
        work_off(patient)
        assert (figures(studio)["games"], in_redis(services)) == (2, {table.id for table in tables})
        patient.archive.link.count_again()


def test_a_game_stays_if_a_failover_gave_its_revision_to_other_moves(studio, services, monkeypatch):
    table = table_of(studio, seats={"S": "human", "W": "human"})
    set_back, settle = remember(services, table.id), services.handover.settle

    def bid(tricks):
        table.post("actions", "S", action={"type": "bid", "bid": tricks}, version=table.view()["version"]).expect()

    def settle_after_a_failover(*arguments):
        set_back()
        bid(5)
        return settle(*arguments)

    bid(2)
    with monkeypatch.context() as patch:
        patch.setattr(services.handover, "settle", settle_after_a_failover)
        writing.write(services, [table.id], leave_before=inf)
    assert in_redis(services) == {table.id}
    work_off(services)
    assert (in_redis(services), table.game().hand.bids[2]) == (set(), 5)


@pytest.mark.parametrize("meanwhile", ["moves", "deletion"])
def test_a_slow_request_does_not_bring_back_an_old_copy(studio, services, monkeypatch, meanwhile):
    table = table_of(studio)
    work_off(services)
    bring_back = services.handover.bring_back

    def slowly(*arguments):
        monkeypatch.undo()
        table.play_to_step(4) if meanwhile == "moves" else studio.delete(table.path)
        work_off(services)
        return bring_back(*arguments)

    monkeypatch.setattr(services.handover, "bring_back", slowly)
    services.games.archived.bring_back(table.id)
    assert table.game().hand.step >= 4 if meanwhile == "moves" else table.game() is None


def test_a_repeated_request_does_not_create_a_game_again_over_its_archived_self(studio, services, monkeypatch):
    def create():
        return studio.post("/v1/games", json={"dealer": "E"}, headers={"Idempotency-Key": "k" * 32}).json

    with monkeypatch.context() as patch:
        patch.setattr(repeats, "mark_done", lambda *_: None)  # as if its process had been killed
        first = create()
    Api(studio).post(f"/v1/games/{first['id']}/resign", token=first["tokens"]["S"]).expect()
    work_off(services)
    assert (create()["id"], services.games.load(first["id"]).status) == (first["id"], "finished")


def test_a_damaged_game_stays_in_redis_holds_up_no_other_and_is_reported_once(studio, services, caplog):
    damaged, _ = resigned(studio, **ADA), resigned(studio, **ADA)
    with services.redis.client() as redis:
        redis.rpop(game_key(damaged.id, "log"))
    for _ in range(2):
        work_off(services)
    assert caplog.text.count("cannot be archived") == 1
    assert (in_redis(services), figures(studio)["games"], services.handover.count_owed()) == ({damaged.id}, 1, 1)

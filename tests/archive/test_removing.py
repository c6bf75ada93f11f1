"""Deleting, erasing and retention, in both stores."""

import json
import threading
import time
from dataclasses import replace
from math import inf

import pytest
from sqlalchemy import select

from services.archiving import erased_bytes, writing
from services.archiving.archiver import work_off
from services.hosting import turns
from services.runtime.wiring import wire
from store.archive import results, upkeep
from store.archive.games import games, player_key
from store.archive.packing import unpack
from store.archive.schema import all_tables
from tests.archive.games import ADA, figures, in_redis, listed, resigned, table_of
from tests.hosted import app_with, skip_ahead
from tests.support.player import Api
from tests.support.postgres_server import on_both_databases
from tests.support.waiting import wait_for
from tests.support.webhooks import key_of


def every_row(services):
    with services.archive.reading() as db:
        values = [value for table in all_tables().tables.values() for row in db.execute(select(table)) for value in row]
        contents = [unpack(b"".join(row)) for row in db.execute(select(games.c.content, games.c.content_end))]
    assert all(snapshot and log for snapshot, log in contents)
    return repr(contents + ["user-7731" if value == player_key("studio", "user-7731") else value for value in values])


def file_bytes(services):
    return b"".join(file.read_bytes() for file in services.archive.file.parent.glob("archive.sqlite*"))


@on_both_databases
def test_deleting_hides_an_archived_game_at_once_and_then_removes_it_with_its_results(studio, services):
    doomed, kept = resigned(studio, public=True, **ADA), resigned(studio, **ADA)
    work_off(services)
    assert studio.delete(doomed.path).status_code == 204
    for _ in range(2):
        assert (studio.get(doomed.path).status_code, services.games.delete(doomed.id)) == (404, False)
        assert ([game["id"] for game in listed(studio)], studio.get("/v1/games").json["games"]) == ([kept.id], [])
        assert figures(studio)["games"] == 1
    assert doomed.id not in every_row(services)


def test_a_rated_game_that_is_deleted_as_it_ends_still_changes_the_rating(studio):
    assert studio.delete(resigned(studio, pool="ranked", **ADA).path).status_code == 204
    assert (figures(studio)["games"], len(studio.get("/v1/app/pools/ranked/players").json["players"])) == (0, 1)


@on_both_databases
def test_a_retention_keeps_results_and_erasing_removes_those_too(settings, studio, services, monkeypatch):
    archived, revived = resigned(studio, **ADA), table_of(studio, **ADA)
    work_off(services)
    owed = resigned(studio, **ADA)
    skip_ahead(monkeypatch, 100)
    revived.step()
    expiring = wire(replace(settings, retention_seconds=60, archive_after_seconds=3600))
    turns.delete_expired(expiring)
    assert owed.id in in_redis(services)  # until its results are written
    for _ in range(2):
        work_off(expiring)
        turns.delete_expired(expiring)
    assert [studio.get(table.path).status_code for table in (archived, owed, revived)] == [404, 404, 200]
    assert (figures(studio)["games"], len(listed(studio))) == (2, 1)

    assert studio.delete("/v1/app/players/user-7731").json == {"games": 1}
    assert "user-7731" not in every_row(services) and "Lovelace" not in every_row(services)


def test_a_retention_waits_until_earlier_games_have_been_counted(settings, studio, monkeypatch):
    before = app_with(settings, database_url=None).test_client()
    before.environ_base.update(studio.environ_base)
    table = resigned(before, **ADA)
    skip_ahead(monkeypatch, 100)
    expiring = wire(replace(settings, retention_seconds=60, archive_after_seconds=3600))
    for _ in range(2):
        turns.delete_expired(expiring)
        work_off(expiring)
    assert (studio.get(table.path).status_code, figures(studio)["games"]) == (404, 1)


@on_both_databases
@pytest.mark.parametrize("path", ["/v1/app/players/user-7731", "/v1/games/{}"])
def test_a_slow_archiver_does_not_bring_back_what_was_removed_meanwhile(settings, studio, services, path, monkeypatch):
    table, slow = table_of(studio, **ADA), wire(settings)
    has_read, read = threading.Event(), slow.handover.read

    def read_and_dawdle(game_id):
        reading = read(game_id)
        has_read.set()
        time.sleep(0.3)
        return reading

    monkeypatch.setattr(slow.handover, "read", read_and_dawdle)
    archiver = threading.Thread(target=writing.write, args=(slow, [table.id], inf))
    archiver.start()
    assert has_read.wait(30)
    assert studio.delete(path.format(table.id)).status_code < 300
    work_off(services)
    archiver.join()
    assert "user-7731" not in every_row(services) and "Lovelace" not in every_row(services)
    assert listed(studio, "player=user-7731&former=true") == []


def test_erased_bytes_leave_the_sqlite_file_and_its_journal(studio, services):
    table, _ = resigned(studio, **ADA), resigned(studio, pool="ranked", **ADA)
    work_off(services)
    with services.archive.reading() as db:
        traces = [b"user-7731", player_key("studio", "user-7731"), *db.scalars(select(games.c.content_end))]
    assert all(trace in file_bytes(services) for trace in traces)
    assert studio.delete("/v1/app/players/user-7731").json == {"games": 2}
    assert not any(trace in file_bytes(services) for trace in traces)
    studio.delete(table.path)
    work_off(services)
    assert table.id.encode() not in file_bytes(services)


def test_a_rewrite_removes_the_stray_copies_that_sqlite_leaves_of_rows_that_it_moved(services):
    keys = {player: player_key("studio", player) for player in map(str, range(6000))}
    erased, row = list(keys)[::5], dict.fromkeys(results.results.c.keys(), 0) | {"game_id": "game", "pool": ""}
    with services.archive.writing() as db:
        results.add(db, [row | {"player": key} for key in keys.values()])
        for player in erased:
            results.erase_player(db, "studio", player)
        upkeep.note_erasure(db)
    erased_bytes.rewrite_if_needed(services)
    left = file_bytes(services)
    assert keys["1"] in left and not any(keys[player] in left for player in erased)
    with services.archive.reading() as db:
        assert upkeep.last_erasure(db) is None


def test_a_clean_stop_leaves_nothing_of_a_deleted_game_in_the_data_folder(start_service, settings):
    service = start_service(apps=settings.apps, search_workers=0, archive_after_seconds=0)
    api, as_app = Api(service.url), {"X-API-Key": key_of("studio")}
    game_id = api.request("POST", "/v1/games", json.dumps(ADA).encode(), None, as_app).expect(201)["id"]
    wait_for(lambda: not in_redis(wire(service.settings)), what="the game to leave Redis")
    assert api.get(f"/v1/games/{game_id}").status == 200
    assert api.request("DELETE", f"/v1/games/{game_id}", None, None, as_app).status == 204
    assert service.stop() == 0
    files = [file for file in service.settings.data_dir.rglob("*") if file.is_file()]
    traces = (game_id.encode(), b"user-7731", player_key("studio", "user-7731"))
    assert [file.name for file in files if any(trace in file.read_bytes() for trace in traces)] == []

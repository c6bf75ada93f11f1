"""Exports, checks and restores of both stores, and outages of the archive."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest

from services.archiving.archiver import work_off
from services.archiving.writing import write_owed
from services.hosting.tokens import hash_code
from services.replays import transfer
from services.replays.checking import Check
from services.replays.export_lines import BadExport
from services.replays.transfer import Importer, export_all
from services.runtime.archive_health import why_full
from services.runtime.wiring import wire
from store.archive.games import games
from store.archive.urls import sqlite_url
from store.errors import ArchiveUnavailable
from store.redis.keys import game_key
from tests.archive.games import ADA, figures, in_redis, listed, resigned, table_of
from tests.hosted import ONE_HAND, app_with, refused, remember, skip_ahead
from tests.support.backups import import_game
from tests.support.player import Api, Player
from tests.support.postgres_server import PostgresServer, on_both_databases
from tests.support.service import run_spades
from tests.support.waiting import wait_for
from tests.support.webhooks import key_of


def export(services):
    return [line for _, line in export_all(services)]


def import_all(services, lines, **options):
    importer = Importer(services, **options)
    outcomes = [importer.add(line) for line in lines]
    importer.finish()
    return outcomes


def client_like(studio, settings, **changes):
    client = app_with(settings, **changes).test_client()
    client.environ_base.update(studio.environ_base)
    return client


def history(client):
    ranked = client.get("/v1/app/pools/ranked/players").json
    return sorted(listed(client), key=lambda game: game["id"]), figures(client), ranked


@on_both_databases
def test_an_export_carries_both_stores_with_ratings_and_the_results_of_expired_games(
    settings, studio, services, start_redis, tmp_path, monkeypatch
):
    resigned(studio, pool="ranked", **ADA)
    skip_ahead(monkeypatch, 100)
    resigned(studio, pool="ranked", **ADA), table_of(studio, **ADA)
    work_off(services)
    work_off(wire(replace(settings, retention_seconds=60)))
    table_of(studio, turn_seconds=3600)
    lines, before = export(services), history(studio)
    assert (len(before[0]), before[1]["games"], before[2]["players"][0]["games"]) == (3, 2, 2)

    new = client_like(studio, settings, redis_url=start_redis().url, database_url=sqlite_url(tmp_path / "new"))
    for target in (new, new, studio):
        outcomes = import_all(target.application.extensions["spades"], lines)
        assert history(target) == before
    assert (set(outcomes), len(in_redis(new.application.extensions["spades"]))) == ({"row", "known"}, 1)
    assert import_all(services, lines, replace=True) == outcomes

    row = json.loads(lines[-1])
    bad_rows = ({}, row["row"] | {"wins": 2**40}, row["row"] | {"player": "ada"})
    for bad in ({"table": "games"}, {"format_version": 9}, *({"row": each} for each in bad_rows)):
        with pytest.raises(BadExport):
            import_all(services, [json.dumps(row | bad)])


def test_a_damaged_row_is_found_and_an_import_mends_it(studio, services):
    table = resigned(studio, **ADA)
    work_off(services)
    lines = export(services)
    with services.archive.writing() as db:
        db.execute(games.update().values(content=b"garbled"))
    refused(table.player().get(), 500, "internal_error")
    assert [(finding.subject, finding.repairable) for finding in Check(services)] == [(f"Game {table.id}", False)]
    assert import_all(services, lines) == ["new"]
    assert (in_redis(services), list(Check(services)), table.view()["status"]) == (set(), [], "finished")


def test_a_game_does_not_leave_redis_for_a_damaged_row(studio, services):
    table = resigned(studio, **ADA)
    write_owed(services)
    with services.archive.writing() as db:
        db.execute(games.update().values(content=b"garbled"))
    work_off(services)
    assert (in_redis(services), table.view()["status"]) == (set(), "finished")


def test_a_redis_from_an_older_backup_takes_the_archives_newer_games(settings, studio, services):
    table = table_of(studio, **ADA)
    set_back = remember(services, table.id)
    table.post("resign", "S").expect()
    patient = wire(replace(settings, archive_after_seconds=3600))
    work_off(patient)
    set_back()
    assert [finding.repair for finding in Check(services, repair=True)] == ["Took the archive's copy."]
    work_off(patient)
    assert (table.view()["status"], figures(studio)["games"], list(Check(services))) == ("finished", 1, [])


def test_a_redis_from_an_older_backup_does_not_set_the_archive_back(studio, services):
    table = table_of(studio, **ADA)
    set_back, older = remember(services, table.id), export(services)
    table.post("resign", "S").expect()
    write_owed(services)
    set_back()
    work_off(services)
    assert (in_redis(services), table.view()["status"], figures(studio)["games"]) == (set(), "finished", 1)
    assert import_all(services, older, replace=True) == ["new"]  # which is meant to set it back
    assert (in_redis(services), table.view()["status"], figures(studio)["games"]) == (set(), "active", 0)


@pytest.mark.parametrize("owed", [False, True])
def test_a_game_whose_snapshot_was_mended_keeps_its_later_changes_when_it_leaves_redis(studio, services, owed):
    table = resigned(studio, **ADA)
    (line,) = export(services)
    token = studio.post(f"{table.path}/seats/S/token").json["token"]
    write_owed(services)
    if owed:
        assert studio.post(f"{table.path}/seats/S/token").status_code == 200
    with services.redis.client() as redis:
        redis.delete(game_key(table.id, "now"))
    assert import_game(services, line)
    if not owed:  # the archive's copy is then whole, and newer than the file's
        assert table.game().access.tokens[2] == hash_code(token)
    assert studio.delete("/v1/app/players/user-7731").json == {"games": 1}
    work_off(services)
    assert (in_redis(services), table.game().app_data.everyone) == (set(), [])


def test_an_import_into_a_new_archive_rates_no_game_twice_whenever_the_archiver_looks(
    settings, studio, services, tmp_path, monkeypatch
):
    patient = replace(settings, archive_after_seconds=3600)
    resigned(studio, pool="ranked", **ADA)
    work_off(wire(patient))
    lines, before = export(services), history(studio)
    monkeypatch.setattr(transfer, "_LINES_BETWEEN_WRITES", 1)
    for cut in range(len(lines)):
        new = client_like(studio, patient, database_url=sqlite_url(tmp_path / f"new-{cut}"))
        adopted = new.application.extensions["spades"]
        adopted.archive.adopt()
        importer = Importer(adopted)
        for number, line in enumerate(lines):
            if number == cut:
                work_off(adopted)
            importer.add(line)
        importer.finish()
        assert history(new) == before


@pytest.mark.parametrize("imported", [False, True])
def test_an_archive_from_an_older_backup_is_given_the_games_that_ended_since(settings, studio, tmp_path, imported):
    """An import writes to the archive before any archiver has seen that it was set back."""
    patient = wire(replace(settings, archive_after_seconds=3600))
    resigned(studio, pool="ranked", **ADA)
    work_off(patient)
    with closing(sqlite3.connect(patient.archive.file)) as live, closing(sqlite3.connect(tmp_path / "copy")) as backup:
        live.backup(backup)
        resigned(studio, pool="ranked", **ADA)
        work_off(patient)
        before, lines = history(studio), export(patient)
        backup.backup(live)
    assert figures(studio)["games"] == 1
    if imported:
        import_all(patient, lines)
    work_off(patient)
    assert history(studio) == before


def test_play_goes_on_while_the_database_is_down(settings, studio, postgres_server, cleanup):
    server = cleanup.enter_context(PostgresServer())
    studio = client_like(studio, settings, database_url=server.new_database())
    archived = resigned(studio, **ADA)
    services = archived.services
    work_off(services)
    server.kill()

    played, deleted = resigned(studio, **ADA), table_of(studio)
    assert studio.delete(deleted.path).status_code == 204
    with pytest.raises(ArchiveUnavailable):
        work_off(services)
    assert (in_redis(services), played.view()["status"]) == ({played.id}, "finished")
    for path in (archived.path, "/v1/app/games", "/v1/app/players/user-7731"):
        refused(played.api.get(path), 503, "storage_unavailable")
    assert studio.get("/v1/games?joinable=true").status_code == 200
    services.queues.announce_worker("turns")
    assert "backlog is 2" in played.api.get("/readyz").expect()["detail"]
    assert {"spades_archive_up 0.0", "spades_archive_backlog 2.0"} <= set(studio.get("/metrics").text.splitlines())

    server.start()
    work_off(services)
    assert (in_redis(services), figures(studio)["games"], services.handover.count_owed()) == (set(), 2, 0)


def test_a_stalled_database_holds_up_no_table_and_no_health_check(settings, postgres_server, cleanup, start_service):
    server = cleanup.enter_context(PostgresServer())
    service = start_service(apps=settings.apps, database_url=server.new_database(), search_workers=0)
    api = Api(service.url)
    list_games = partial(api.request, "GET", "/v1/app/games", headers={"X-API-Key": key_of("studio")})
    list_games().expect()
    with server.stalled():
        assert "not answering" in api.get("/readyz").expect()["detail"]
        assert "did not answer in 0.4 seconds" in service.output()
        assert Player.create(service.url, rules=ONE_HAND, level="casual").play_to_end()["status"] == "finished"
        refused(list_games(), 503, "storage_unavailable")
    wait_for(lambda: wire(service.settings).handover.count_owed() == 0, what="the archiver to catch up")
    list_games().expect()


def test_a_full_archive_takes_no_game_from_redis_and_one_at_its_ceiling_stops_new_games(settings, studio, services):
    table = resigned(studio, metadata={"padding": bytes(range(256)).hex() * 3}, **ADA)
    tables = [table, *(resigned(studio) for _ in range(8))]
    with services.archive.reading() as db:
        db.exec_driver_sql("PRAGMA max_page_count = 1")  # which SQLite raises to the present size
    with pytest.raises(ArchiveUnavailable, match="full"):
        work_off(services)
    assert in_redis(services) == {table.id for table in tables}
    services.queues.announce_worker("turns")
    assert "cannot be written" in table.api.get("/readyz").expect()["detail"]

    services.archive.link.report(size=2 << 20)
    answer = client_like(studio, settings, max_archive_mb=2).post("/v1/games", json={})
    assert (answer.status_code, "SPADES_MAX_ARCHIVE_MB" in answer.json["detail"]) == (503, True)


def test_sqlite_takes_no_new_game_once_its_disk_could_not_hold_a_rewrite(studio, services, monkeypatch):
    table = resigned(studio, **ADA)
    disk = shutil.disk_usage(".")._replace(total=10_000_000, free=1_100_000)  # over the reserve, which is a tenth
    monkeypatch.setattr(shutil, "disk_usage", lambda _: disk)
    work_off(services)
    assert (in_redis(services), figures(studio)["games"]) == ({table.id}, 1)
    assert "twice the archive's size" in why_full(services.archive, services.settings)
    monkeypatch.undo()
    work_off(services)
    assert (in_redis(services), why_full(services.archive, services.settings)) == (set(), None)


def test_a_start_is_refused_without_the_right_archive(settings, services, tmp_path):
    services.archive.prepare()
    empty = replace(settings, database_url=sqlite_url(tmp_path / "empty"))
    for command, wrong, advice in (
        ("serve", empty, "spades adopt-archive"),
        ("worker", replace(settings, database_url=None), "Apps need an archive"),
    ):
        refusal = run_spades(wrong, command)
        assert (refusal.returncode, advice in refusal.stderr) == (1, True), refusal.stderr
    assert "is empty" in app_with(empty).test_client().get("/readyz").json["detail"]
    assert run_spades(empty, "adopt-archive").returncode == 0
    wire(empty).archive.prepare()

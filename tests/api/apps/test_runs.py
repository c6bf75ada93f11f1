"""Runs of rematches: their games share tokens, wherever those games are stored."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from services.archiving.archiver import work_off
from services.hosting import rematches
from services.replays import backup
from services.replays.checking import Check
from tests.hosted import Table, refused
from tests.store import samples
from tests.support.backups import import_game
from tests.support.player import Api
from tests.support.postgres_server import on_both_databases
from tests.support.redis_groups import start_cluster
from tests.support.waiting import wait_for
from tests.support.webhooks import key_of, write_apps


def run_of(client, length):
    """Games of East and South. The last is in play."""
    tables = [Table(client, seats={"E": "human", "S": "human"}, level="casual")]
    while len(tables) < length:
        tables[-1].post("resign", "S").expect()
        tables.append(tables[-1].rematch("S"))
        tables[-1].post("return", "E").expect()
    return tables


def opened_by(token, tables):
    return [table.api.get(table.path, token).status == 200 for table in tables]


def renew(table, seat="S"):
    return table.post(f"seats/{seat}/token").expect()["token"]


def export_and_import(services):
    lines = list(backup.export_games(services, with_reviews=False))
    for server in services.redis.servers():
        server.flushdb()
    assert all(import_game(services, line) for line in lines)


def old_run(client):
    """What `run_of(client, 5)` gave in format 2: games in any bucket, with only links between them."""
    expected = samples.read("format-2-run", "expected")
    samples.import_games(client.application.extensions["spades"], "format-2-run")
    return [Table.stored(client, game_id, expected["tokens"]) for game_id in expected["ids"]]


def records_in_redis(services):
    with services.redis.client() as redis:
        return redis.keys("*:runs")


def check_revoking(tables):
    """Takes a run of five."""
    east, south = tables[0].tokens["E"], tables[0].tokens["S"]
    for index in (2, 3):
        assert tables[index].delete().status == 204
    left = [tables[0], tables[1], tables[4]]
    for table in (tables[0], tables[4]):
        old, south = south, renew(table)
        assert (opened_by(old, left), opened_by(south, left)) == ([False] * 3, [True] * 3)
    tables[1].put("E", "E", kind="cpu").expect()
    assert opened_by(east, left) == [True, False, False]
    assert [table.view()["seats"]["E"]["kind"] for table in left] == ["human", "human", "cpu"]
    assert opened_by(renew(tables[0], "E"), left) == [True, False, False]

    tables[1].tokens["S"] = south
    left.append(tables[1].rematch("S"))  # in place of the one that was deleted
    south = renew(tables[4])
    assert opened_by(south, left) == [True] * 4
    return left, south


@pytest.mark.parametrize("old", [False, True])
def test_revoking_reaches_the_right_games_and_the_run_goes_with_the_last(studio, services, old):
    left, _ = check_revoking(old_run(studio) if old else run_of(studio, 5))
    assert list(Check(services)) == []
    assert {table.delete().status for table in left} == {204}
    work_off(services)
    assert records_in_redis(services) == []


def test_the_same_on_a_cluster(app_with_apps, client_of, start_redis, settings):
    studio = client_of(
        app_with_apps(redis_url=start_cluster(start_redis, 3)[1], queue_url=settings.redis_url), "studio"
    )
    check_revoking(old_run(studio))
    check_revoking(run_of(studio, 5))


@pytest.mark.parametrize("old", [False, True])
def test_an_export_keeps_what_was_revoked(studio, services, old):
    left, south = check_revoking(old_run(studio) if old else run_of(studio, 5))
    export_and_import(services)
    assert (opened_by(left[0].tokens["S"], left), opened_by(south, left)) == ([False] * 4, [True] * 4)
    assert (opened_by(renew(left[3]), left), opened_by(south, left)) == ([True] * 4, [False] * 4)


@on_both_databases
def test_a_run_leaves_redis_with_its_games_and_the_archive_with_the_last(app_with_apps, client_of):
    tables = run_of(client_of(app_with_apps(archive_after_seconds=0), "studio"), 3)
    services, token = tables[0].services, tables[0].tokens["S"]
    first = tables[0].game()
    tables[-1].post("resign", "S").expect()
    for table in tables:
        old, token = token, renew(table)
        work_off(services)
        assert records_in_redis(services) == list(services.games.ids()) == []
        assert (opened_by(old, tables), opened_by(token, tables)) == ([False] * 3, [True] * 3)
    for table in tables:
        assert services.games.archived.runs.run_of(first) and table.delete().status == 204
        work_off(services)
    assert services.games.archived.runs.run_of(first) is None
    services.archive.close()


def test_a_renewal_outlives_the_deletion_of_the_only_game_that_was_in_redis(app_with_apps, client_of):
    first, second = run_of(client_of(app_with_apps(archive_after_seconds=0), "studio"), 2)
    second.post("resign", "S").expect()
    work_off(first.services)
    token = renew(second)
    assert second.delete().status == 204
    work_off(first.services)
    assert records_in_redis(first.services) == []
    assert opened_by(first.tokens["S"], [first]) + opened_by(token, [first]) == [False, True]


def test_an_older_export_of_one_game_brings_no_token_back(app_with_apps, client_of):
    tables = run_of(client_of(app_with_apps(archive_after_seconds=0), "studio"), 2)
    tables[1].post("resign", "S").expect()
    services = tables[0].services
    lines = list(backup.export_games(services))
    token = renew(tables[0])
    assert tables[0].delete().status == 204
    work_off(services)
    assert sum(import_game(services, line) for line in lines) == 1
    assert (opened_by(tables[0].tokens["S"], tables), opened_by(token, tables)) == ([False] * 2, [True] * 2)


def test_a_lost_record_lets_no_token_in_and_the_games_can_be_repaired(studio, services):
    tables = run_of(studio, 2)
    renew(tables[0])
    with services.redis.client() as redis:
        redis.delete(*records_in_redis(services))
    assert opened_by(tables[0].tokens["S"], tables) == [False] * 2
    assert (len(list(Check(services, repair=True))), list(Check(services))) == (2, [])
    assert opened_by(tables[0].tokens["S"], tables) + opened_by(renew(tables[1]), tables[1:]) == [False, False, True]


def test_a_run_whose_record_is_full_takes_no_more_rematches(studio, monkeypatch):
    monkeypatch.setattr(rematches, "MAX_HOLDERS_ON_RECORD", 1)
    last = run_of(studio, 2)[-1]
    last.post("resign", "S").expect()
    renew(last, "E")
    assert "new game" in refused(last.post("rematch", "S"), 403, "forbidden")["detail"]


def test_a_renewal_in_a_past_game_ends_a_long_poll_on_the_game_in_play(app, studio, services):
    past, _, live = run_of(studio, 3)
    path, token = f"{live.path}/events?wait=20&after={live.view()['version']}", live.tokens["S"]
    with ThreadPoolExecutor(1) as pool, services.redis.client() as redis:
        poll = pool.submit(Api(app.test_client()).get, path, token)
        wait_for(lambda: redis.pubsub_channels(f"*{live.id}"))
        renew(past)
        assert poll.result().status == 401


def test_revoking_takes_no_more_commands_in_a_long_run(studio, services):
    def commands(table):
        with services.redis.servers()[0].monitor() as monitor:
            renew(table)
            services.redis.servers()[0].echo(table.id)
            seen = iter(lambda: monitor.next_command()["command"], f"ECHO {table.id}")
            return sum(command.startswith(("GET", "SET", "HGET", "HSET")) for command in seen)

    short, long = run_of(studio, 3), run_of(studio, 11)  # whose last games have the same dealer
    renew(short[0])  # loads the script
    assert [commands(long[index]) for index in (0, -1)] == [commands(short[index]) for index in (0, -1)]


def test_requests_that_race_in_a_real_service_leave_one_token(start_service, tmp_path):
    service = start_service(apps=write_apps(tmp_path / "served.toml", studio={}))

    def send(method, path, token=None):
        return Api(service.url).request(method, f"/v1/games{path}", None, token, {"X-API-Key": key_of("studio")})

    with ThreadPoolExecutor(4) as pool:
        for _ in range(10):
            created = send("POST", "").expect(201)
            ids, tokens = [created["id"]], [created["tokens"]["S"]]
            while len(ids) < 4:
                send("POST", f"/{ids[-1]}/resign", tokens[0]).expect()
                ids.append(send("POST", f"/{ids[-1]}/rematch", tokens[0]).expect(201)["id"])
            renewals = [pool.submit(send, "POST", f"/{ids[index]}/seats/S/token") for index in (0, 3)]
            assert [answer.status for answer in pool.map(lambda each: send("DELETE", f"/{each}"), ids[1:3])] == [
                204
            ] * 2
            tokens += [renewal.result().expect()["token"] for renewal in renewals]
            tokens.append(send("POST", f"/{ids[0]}/seats/S/token").expect()["token"])
            for game_id in (ids[0], ids[3]):
                assert [send("GET", f"/{game_id}", token).status for token in tokens] == [401, 401, 401, 200]

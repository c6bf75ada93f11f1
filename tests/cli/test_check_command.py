"""Each way in which a stored game can be damaged: what the routes say, what `check` finds, and what mends it."""

import json

import pytest
from click.testing import CliRunner

from cli.main import main
from store.redis.keys import bucket_key, bucket_of, game_key
from tests import hosted
from tests.hosted import HUMANS, ONE_HAND, refused
from tests.support.player import plain_move


class Table(hosted.Table):
    def view(self, seat=None):
        return super().view(seat) | {"server_time": None}


@pytest.fixture
def spades(settings):
    return lambda *arguments, stdin=None: CliRunner().invoke(main, arguments, stdin, env=settings.to_env())


@pytest.fixture
def redis(app):
    with app.extensions["spades"].redis.client() as redis:
        return redis


@pytest.fixture
def table(client):
    """A public game in its second trick."""
    table = Table(client, public=True, seed=1)
    table.play_to_step(9)
    return table


def log(table):
    return game_key(table.id, "log")


def snapshot(table):
    return game_key(table.id, "now")


def index(table, name):
    return bucket_key(bucket_of(table.id), name)


def edit_snapshot(redis, table, old, new):
    assert old in redis.get(snapshot(table))
    redis.set(snapshot(table), redis.get(snapshot(table)).replace(old, new, 1))


def stored(redis, table):
    kind = {b"list": lambda key: redis.lrange(key, 0, -1), b"string": redis.get}
    return [kind.get(redis.type(key), redis.dump)(key) for key in (log(table), snapshot(table))]


LOST_SNAPSHOT = {
    "deleted": lambda redis, table: redis.delete(snapshot(table)),
    "garbled": lambda redis, table: redis.set(snapshot(table), b"\xff{"),
    "cut": lambda redis, table: redis.set(snapshot(table), redis.get(snapshot(table))[:90]),
    "no revision": lambda redis, table: edit_snapshot(redis, table, b"[", b"[ "),
    "a list": lambda redis, table: (redis.delete(snapshot(table)), redis.rpush(snapshot(table), 1)),
}
BROKEN_LOG = {
    "deleted": lambda redis, table: redis.delete(log(table)),
    "last entry gone": lambda redis, table: redis.rpop(log(table)),
    "setup gone": lambda redis, table: redis.lpop(log(table)),
    "setup garbled": lambda redis, table: redis.lset(log(table), 0, "garbage"),
    "last entry garbled": lambda redis, table: redis.lset(log(table), -1, b"\xff?"),
    "a string": lambda redis, table: redis.set(log(table), 1),
}
CHEAPLY_SEEN = {f"snapshot {how}": damage for how, damage in LOST_SNAPSHOT.items()} | {
    f"log {how}": damage for how, damage in BROKEN_LOG.items()
}


@pytest.mark.parametrize("damage", CHEAPLY_SEEN.values(), ids=CHEAPLY_SEEN)
def test_a_damaged_game_takes_no_move_is_named_and_comes_back_from_a_backup(spades, redis, table, damage):
    backup, view = spades("export").stdout, table.view("S")
    damage(redis, table)
    before = stored(redis, table)
    answer = table.post("actions", "S", action=plain_move(view), version=view["version"])
    assert "damaged" in refused(answer, 500, "internal_error")["detail"]
    for command in ("check", "export"):
        result = spades(command)
        assert (result.exit_code, f"Game {table.id}: " in result.output, '"log"' in result.output) == (1, True, False)
    assert stored(redis, table) == before

    assert "Imported 1 game;" in spades("import", stdin=backup).stderr
    assert spades("check").stdout == "Checked 1 game: nothing is damaged.\n"
    assert table.view("S") == view
    table.finish()


@pytest.mark.parametrize("damage", LOST_SNAPSHOT.values(), ids=LOST_SNAPSHOT)
def test_repair_rebuilds_a_lost_snapshot_and_an_older_backup_brings_back_its_tokens(spades, redis, table, damage):
    backup = spades("export").stdout
    table.play_to_step(14)
    public_view, view = table.view(), table.view("S")
    damage(redis, table)
    result = spades("check", "--repair")
    assert (result.exit_code, "tokens and invites were lost" in result.stdout) == (0, True)
    assert table.view() == public_view
    refused(table.player("S").get(), 401, "unauthorized")
    assert spades("import", stdin=backup).exit_code == 0
    assert table.view("S") == view


@pytest.mark.parametrize(("old", "new"), [(b'"scores":[0,', b'"scores":[90,'), (b'"version":', b'"version":1')])
def test_repair_keeps_the_tokens_of_a_snapshot_that_is_readable_but_wrong(spades, redis, table, old, new):
    view = table.view("S")
    edit_snapshot(redis, table, old, new)
    assert "does not match the log" in spades("check").stdout
    assert "1 repaired, 0 still damaged" in spades("check", "--repair").stdout
    assert table.view("S") == view


@pytest.mark.parametrize("damage", BROKEN_LOG.values(), ids=BROKEN_LOG)
def test_a_broken_log_is_neither_served_nor_repaired(spades, redis, table, damage):
    damage(redis, table)
    if damage is not BROKEN_LOG["setup garbled"]:  # the snapshot has the setup too
        assert "damaged" in refused(table.player().get("/events"), 500, "internal_error")["detail"]
    before = stored(redis, table)
    result = spades("check", "--repair")
    assert (result.exit_code, "spades import" in result.stderr) == (1, True)
    assert stored(redis, table) == before


@pytest.mark.parametrize("damage", CHEAPLY_SEEN.values(), ids=CHEAPLY_SEEN)
def test_delete_removes_all_of_a_damaged_game(spades, redis, table, damage):
    damage(redis, table)
    assert spades("delete", table.id).stdout == "Deleted 1 game.\n"
    assert redis.keys("spades:{*") == redis.keys("spades:{*:last-departure")  # one for a whole bucket


def test_an_older_backup_mends_an_entry_that_it_has_and_loses_no_later_move(spades, redis, table):
    backup = spades("export").stdout
    table.play_to_step(14)
    events = table.events("S")
    redis.lset(log(table), 3, "?")
    assert "Entry 3 of the log is not readable" in spades("check").stdout
    assert spades("import", stdin=backup).exit_code == 0
    assert table.events("S") == events


@pytest.mark.parametrize(
    "damage",
    [BROKEN_LOG["deleted"], lambda redis, table: redis.lset(log(table), 6, redis.lindex(log(table), 7))],
    ids=["log deleted", "a wrong card"],
)
def test_only_replace_gives_up_what_is_stored(spades, redis, table, damage):
    backup, view = spades("export").stdout, table.view("S")
    table.play_to_step(14)
    damage(redis, table)
    result = spades("import", stdin=backup)
    assert (result.exit_code, "--replace" in result.stderr) == (1, True)
    assert "Imported 1 game;" in spades("import", "--replace", stdin=backup).stderr
    assert "1 already stored" in spades("import", "--replace", stdin=backup).stderr
    assert (table.view("S"), spades("check").exit_code) == (view, 0)


def test_a_backup_does_not_bring_back_the_token_of_a_seat_given_up_since(spades, redis, client):
    table = Table(client, seats=HUMANS)
    backup = spades("export").stdout
    table.api.request("PUT", f"{table.path}/seats/N", b'{"kind": "cpu"}', table.tokens["N"]).expect()
    redis.delete(snapshot(table))
    assert spades("import", stdin=backup).exit_code == 0
    assert [table.player(seat).get().status for seat in "NS"] == [401, 200]


@pytest.mark.parametrize("name", ["touched", "due", "public:all", "public:active"])
@pytest.mark.parametrize("wrong_type", [False, True])
def test_a_game_that_an_index_lacks_is_exported_and_indexed_again(spades, redis, client, name, wrong_type):
    table = Table(client, public=True, turn_seconds=60)
    members = redis.zrange(index(table, name), 0, -1, withscores=True)
    redis.set(index(table, name), 1) if wrong_type else redis.delete(index(table, name))
    assert spades("check").exit_code == 1
    assert json.loads(spades("export").stdout)["id"] == table.id
    assert spades("check", "--repair").exit_code == spades("check").exit_code == 0
    assert redis.zrange(index(table, name), 0, -1, withscores=True) == members


def test_what_an_evicted_game_leaves_behind_is_named_and_cleared(spades, redis, table):
    redis.hset(game_key(table.id, "review"), "status", "queued")
    redis.delete(log(table), snapshot(table))
    assert f"Game {table.id}: The log and the snapshot are both gone" in spades("export").stderr
    assert "still in: active, public, review, touched" in spades("check").stdout
    assert spades("check", "--repair").exit_code == 0
    assert redis.keys("spades:{*") == []


def test_a_garbled_review_is_removed(spades, redis, client):
    table = Table(client, rules=ONE_HAND)
    table.finish()
    review = {"request": "{}", "status": "finished", "done": 1, "parts": 1, "part:0": "?"}
    redis.hset(game_key(table.id, "review"), mapping=review)
    assert "review is garbled" in spades("check").stdout
    assert spades("check", "--repair").exit_code == 0
    refused(table.player().get("/review"), 404, "not_found")


def test_a_game_of_a_later_release_is_neither_repaired_nor_imported_over(spades, redis, table):
    backup = spades("export").stdout
    edit_snapshot(redis, table, b",3,{", b",4,{")
    before = stored(redis, table)
    for result in (spades("check", "--repair"), spades("import", stdin=backup)):
        assert (result.exit_code, "later release" in result.output) == (1, True)
    assert stored(redis, table) == before


def test_delete_names_an_id_that_no_game_has_and_spares_the_other_games(spades, client):
    gone, spared = Table(client), Table(client)
    result = spades("delete", "*", gone.id, gone.id)
    assert (result.exit_code, result.stderr) == (1, "Error: Deleted 1 game. No game has the id '*'.\n")
    assert [table.player().get().status for table in (gone, spared)] == [404, 200]

import json
from dataclasses import replace

import pytest

from services.analysis import batches, reviews
from services.hosting import turns
from services.replays import backup
from services.replays.checking import Check
from services.runtime.wiring import wire
from store.redis.keys import bucket_key, bucket_of, game_key
from tests.hosted import CPUS, ONE_HAND, Table, app_with, skip_ahead
from tests.support.backups import import_game
from tests.support.webhooks import key_of, write_apps


@pytest.fixture
def elsewhere(settings, redis_server):
    """Another, empty service."""
    with redis_server.client() as redis:
        redis.flushdb()
    return wire(replace(settings, redis_url=redis_server.database_url(0)))


def export(services):
    return list(backup.export_games(services))


def test_every_game_comes_back_as_it_was_and_goes_on(client, elsewhere, monkeypatch):
    finished, waiting, cpus_turn = (
        Table(client, rules=ONE_HAND, seed=4),
        Table(client, seats={"N": "open"}),
        Table(client, dealer="N"),
    )
    finished.finish()
    lines = export(finished.services)
    assert [import_game(elsewhere, line) for line in lines] == [True] * 3
    assert sorted(export(elsewhere)) == sorted(lines)
    for table in (finished, waiting, cpus_turn):
        assert elsewhere.games.load(table.id)._replace(revision=0) == table.game()._replace(revision=0)
    assert [import_game(elsewhere, line) for line in lines] == [False] * 3

    skip_ahead(monkeypatch, 5)
    assert elsewhere.games.due(2**53, 10) == [cpus_turn.id, waiting.id]
    turns.advance(elsewhere, cpus_turn.id, None)
    assert elsewhere.games.load(cpus_turn.id).turn == 2


def test_a_long_game_comes_back(client, elsewhere):
    table = Table(client, seats=CPUS, rules={"max_hands": 30, "target_score": 5000})
    table.finish()
    (line,) = export(table.services)
    import_game(elsewhere, b"\xef\xbb\xbf" + line.replace(b"\n", b"\r\n"))
    assert export(elsewhere) == [line]


def test_a_later_copy_extends_a_game_and_no_other_copy_touches_it(client, elsewhere):
    table = Table(client)
    (early,) = export(table.services)
    table.step()
    (late,) = export(table.services)
    assert [import_game(elsewhere, line) for line in (early, late, early)] == [True, True, False]

    other_course, other_game = json.loads(late), json.loads(late)
    other_course["log"][-1] = other_course["log"][-1].replace("BS3", "BS4")
    other_game["access"]["secret"] = "another"
    for different in (other_course, other_game):
        with pytest.raises(backup.BadExport, match="a different game"):
            import_game(elsewhere, json.dumps(different))
    assert export(elsewhere) == [late]


def edit_setup(game, **changes):
    game["log"][0] = json.dumps(json.loads(game["log"][0]) | changes)


def edit_entry(game, index, change):
    game["log"][index] = change(game["log"][index])


DAMAGE = {
    "later export": (lambda game: game.update(format_version=4), "format_version"),
    "later log": (lambda game: edit_setup(game, format=4), "format 4"),
    "id": (lambda game: game.update(id="{g1}"), "id: Must be"),
    "tokens": (lambda game: game["access"].update(tokens=[None] * 3), "access.tokens: Must have 4"),
    "token": (lambda game: game["access"].update(tokens=[1] * 4), "access.tokens.0: Must be text"),
    "access": (lambda game: game["access"].update(key=1), "access.key: Unknown"),
    "no secret": (lambda game: game["access"].clear(), "access.secret: Missing"),
    "metadata": (lambda game: game.update(app_data={"metadata": "[]"}), "app_data.metadata"),
    "no log": (lambda game: game["log"].clear(), "log"),
    "dealer": (lambda game: edit_setup(game, dealer=4), "setup"),
    "seats": (lambda game: edit_setup(game, seats=[{"kind": "cpu", "level": "genius"}] * 4), "setup"),
    "rules": (lambda game: edit_setup(game, rules={"max_hands": 0}), "setup"),
    "entry": (lambda game: edit_entry(game, 3, lambda _: "?"), "Entry 3 .* not readable"),
    "deal": (lambda game: edit_entry(game, 1, lambda deal: deal[:-1]), "Entry 1 .* cannot follow"),
    "move lost": (lambda game: game["log"].pop(3), "Entry 3 .* cannot follow"),
    "card": (lambda game: edit_entry(game, 7, lambda card: card[:-1] + game["log"][6][-1]), "Entry 7 .* illegal move"),
    "score": (lambda game: edit_entry(game, -2, lambda score: score.replace("[1,", "[1,1")), "Entry 71"),
    "cut": (lambda game: game["log"].pop(), "cut short after entry 71"),
}


@pytest.mark.parametrize(("damage", "cause"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_line_is_refused_with_its_cause(client, elsewhere, damage, cause):
    table = Table(client, seats=CPUS, rules=ONE_HAND, seed=1)
    table.finish()
    game = json.loads(export(table.services)[0])
    damage(game)
    with pytest.raises(backup.BadExport, match=cause):
        import_game(elsewhere, json.dumps(game))
    assert export(elsewhere) == []


@pytest.mark.parametrize("line", [b'{"format": "spades-ex', b"\xff", b"[]", b"null"])
def test_a_line_that_is_no_game_is_refused(elsewhere, line):
    with pytest.raises(backup.BadExport, match=r"^Not a"):
        import_game(elsewhere, line)


@pytest.mark.parametrize("damage", [("DEL",), ("LSET", 1, '5kP[2,"ab"]')])
def test_a_damaged_game_is_reported_after_the_others_are_exported(client, damage):
    damaged, *sound = (Table(client) for _ in range(4))
    with damaged.services.redis.client() as redis:
        redis.execute_command(damage[0], game_key(damaged.id, "log"), *damage[1:])
    lines = []
    with pytest.raises(backup.BadExport, match=damaged.id):
        lines.extend(backup.export_games(damaged.services))
    assert {json.loads(line)["id"] for line in lines} == {table.id for table in sound}


@pytest.fixture
def studio_game(settings, tmp_path):
    """An app's finished game, with its review."""
    client = app_with(settings, apps=write_apps(tmp_path / "apps.toml", studio={})).test_client()
    client.environ_base["HTTP_X_API_KEY"] = key_of("studio")
    table = Table(client, rules=ONE_HAND, players={"S": "user 7"}, metadata={"league": "Zoë's"})
    table.finish()
    table.post("review").expect(202)
    batches.do_part(table.services, batches.REVIEW, table.id, reviews.grade_part)
    return table


def seen_by_the_app(table):
    paths = ("/v1/app/games?player=user%207", "/v1/app/players/user%207", f"{table.path}/review")
    listing, *others = (table.api.get(path).expect() for path in paths)
    return listing["games"], *others


def test_an_apps_data_and_a_review_come_back(studio_game):
    services, before = studio_game.services, seen_by_the_app(studio_game)
    assert (before[0][0]["metadata"], before[1]["games"], before[2]["status"]) == ({"league": "Zoë's"}, 1, "finished")
    (line,) = export(services)
    assert "review" not in json.loads(next(backup.export_games(services, with_reviews=False)))
    assert services.games.delete(studio_game.id)
    assert [import_game(services, line) for _ in range(2)] == [True, False]
    assert seen_by_the_app(studio_game) == before
    assert (export(services), list(Check(services))) == ([line], [])

    garbled = json.loads(line)
    garbled["review"]["parts"] = [{"moves": 3}]
    with pytest.raises(backup.BadExport, match="not its review"):
        import_game(services, json.dumps(garbled), replace=True)


@pytest.mark.parametrize("lost", ["now", "app", "app-games"])
def test_repair_brings_back_an_apps_data_and_its_index(studio_game, lost):
    services, before = studio_game.services, seen_by_the_app(studio_game)
    with services.redis.client() as redis:
        assert redis.delete(game_key(studio_game.id, lost), bucket_key(bucket_of(studio_game.id), lost)) == 1
    assert [bool(finding.repair) for finding in Check(services, repair=True)] == [True]
    assert list(Check(services)) == []
    assert seen_by_the_app(studio_game)[1:] == before[1:]
    assert seen_by_the_app(studio_game)[0][0]["metadata"] == before[0][0]["metadata"]


def test_a_backup_does_not_bring_back_a_player_who_was_erased_since(studio_game):
    services = studio_game.services
    (line,) = export(services)
    assert studio_game.api.request("DELETE", "/v1/app/players/user%207").status < 300
    with services.redis.client() as redis:
        redis.delete(game_key(studio_game.id, "now"))
    assert import_game(services, line)
    assert b"user 7" not in export(services)[0]

"""An app's data through export, import and repair."""

import pytest

from services.replays.backup import BadExport, export_games
from services.replays.checking import Check
from store.redis.keys import game_key
from tests.hosted import ONE_HAND, Table
from tests.support.backups import import_game


@pytest.fixture
def tables(studio):
    finished = Table(studio, rules=ONE_HAND, players={"S": "ada"}, names={"S": "Ada"}, metadata={"day": 1})
    finished.finish()
    rejoined = Table(studio, seats={"N": "open", "E": "open"}, public=True)
    rejoined.join("N", player="ada", name="Countess")
    studio.put(f"{rejoined.path}/seats/N", json={"kind": "open"})
    rejoined.post("join", seat="N", player="bo").expect()
    return finished, rejoined


def as_the_app_sees_it(studio):
    games = {game["id"]: game for game in studio.get("/v1/app/games").json["games"]}
    return games, studio.get("/v1/app/players/ada").json


def test_an_import_brings_back_what_the_app_had_and_announces_nothing(studio, services, tables, stored_bytes):
    before, lines = as_the_app_sees_it(studio), list(export_games(services))
    for table in tables:
        services.games.delete(table.id)
    assert [import_game(services, line) for line in lines * 2] == [True, True, False, False]
    assert (as_the_app_sees_it(studio), services.outbox.backlog(), list(Check(services))) == (before, {}, [])

    assert studio.delete("/v1/app/players/ada").json == {"games": 2}
    for line in lines:
        with pytest.raises(BadExport, match="--replace"):
            import_game(services, line)
    assert "Countess" not in stored_bytes() and list(Check(services)) == []


@pytest.mark.parametrize("lost", ["now", "app"])
def test_a_repair_keeps_players_and_metadata(studio, services, tables, lost):
    before = as_the_app_sees_it(studio)
    with services.redis.client() as redis:
        redis.delete(*(game_key(table.id, lost) for table in tables))
    assert [bool(finding.repair) for finding in Check(services, repair=True)] == [True, True]
    assert (as_the_app_sees_it(studio), list(Check(services))) == (before, [])
    assert len(studio.get("/v1/app/games").json["games"]) == 2

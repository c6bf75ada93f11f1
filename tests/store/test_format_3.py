"""Every later release must open these: an app's run of three cutthroat games, in which a token was renewed and a
seat was given up. The first has a replay, the second a withdrawn rematch, and the third a cut that awaits its deal."""

import pytest

from services.replays.checking import Check
from tests.hosted import Table, app_with
from tests.store.samples import fill_redis, import_games, includes, read
from tests.support.webhooks import key_of, write_apps

EXPECTED, REPLAY = read("format-3", "expected"), read("format-3", "replay")


@pytest.mark.parametrize("store", [import_games, fill_redis])
def test_a_stored_run_keeps_its_tokens_and_results_and_goes_on(settings, tmp_path, store):
    studio = app_with(settings, apps=write_apps(tmp_path / "apps.toml", studio={})).test_client()
    studio.environ_base["HTTP_X_API_KEY"] = key_of("studio")
    first, second, third = tables = [Table.stored(studio, game_id, EXPECTED["tokens"]) for game_id in EXPECTED["ids"]]
    store(first.services, "format-3")
    assert list(Check(first.services)) == []
    assert includes(first.replay(), REPLAY) and includes(third.view("S"), EXPECTED["view"])
    assert includes(second.events(), EXPECTED["events"])
    assert [table.player("E").get().status for table in tables] == [200, 401, 401]
    assert [table.api.get(table.path, EXPECTED["revoked"]).status for table in tables] == [401] * 3

    third.finish()
    assert third.replay()["hands"][1]["cuts"] == {"S": "abc"}
    listed = {game["id"]: game["results"] for game in studio.get("/v1/app/games?status=finished").json["games"]}
    assert (listed[first.id], list(listed[third.id])) == (EXPECTED["results"], ["S"])
    assert third.rematch("S").view("S")["previous_id"] == third.id
    assert list(Check(first.services)) == []


def test_a_replay_imports(client):
    game_id = client.post("/v1/replays", json=REPLAY).json["id"]
    assert includes(client.get(f"/v1/games/{game_id}/replay").json, REPLAY | {"id": game_id})

"""Every later release must open these files: an app's game in which a seat was given up."""

import pytest

from engine.hosted.results import seat_results
from services.replays.checking import Check
from tests.hosted import app_with, refused
from tests.store.samples import fill_redis, import_games, includes, read
from tests.support.player import Api, Player
from tests.support.webhooks import key_of, write_apps

FOLDER = "format-2-app"
EXPECTED = read(FOLDER, "expected")


@pytest.mark.parametrize("store", [import_games, fill_redis])
def test_an_apps_game_goes_on_and_gets_the_results_that_its_log_gives(settings, tmp_path, store):
    app = app_with(settings, apps=write_apps(tmp_path / "apps.toml", studio={}))
    services, client = app.extensions["spades"], app.test_client()
    store(services, FOLDER)
    assert list(Check(services)) == []

    api, token = Api(client), EXPECTED["tokens"]["S"]
    south = Player(api, EXPECTED["id"], token)
    assert includes(south.view(), EXPECTED["view"] | {"deal_commitment": None})
    refused(api.post(f"{south.path}/cut", {"text": "a"}, token), 403, "forbidden")
    while (view := south.view())["status"] != "finished":
        api.post(
            f"{south.path}/actions", {"action": view["legal_actions"][0], "version": view["version"], "wait": 1}, token
        ).expect()

    results = seat_results(services.games.load(south.game_id))
    assert [(result.player, result.quit) for result in results.values()] == [("ada", True), ("bo", True), ("cy", False)]
    assert results[0].stand_in_moves == 26
    assert list(Check(services)) == []
    listed = client.get("/v1/app/games?player=cy", headers={"X-API-Key": key_of("studio")}).json["games"]
    assert [game["metadata"] for game in listed] == [{"league": 7}]

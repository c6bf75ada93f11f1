"""Every later release must open these files: an app's game in which a seat was given up. Never write them again."""

import json
from pathlib import Path

import pytest

from engine.hosted.results import seat_results
from services.replays import backup
from services.replays.checking import Check
from tests.hosted import app_with, refused
from tests.store.test_format_1 import includes
from tests.support.player import Api, Player
from tests.support.webhooks import key_of, write_apps

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-2-app"
EXPECTED = json.loads((FIXTURES / "expected.json").read_bytes())


def fill_redis(services, file):
    """The file has each key's `type` and `value`."""
    with services.redis.client() as redis:
        write = {
            "string": redis.set,
            "list": lambda key, items: redis.rpush(key, *items),
            "set": lambda key, members: redis.sadd(key, *members),
            "zset": redis.zadd,
            "hash": lambda key, fields: redis.hset(key, mapping=fields),
        }
        for key, stored in json.loads(file.read_bytes()).items():
            write[stored["type"]](key, stored["value"])


@pytest.mark.parametrize("source", ["export", "redis"])
def test_an_apps_game_goes_on_and_gets_the_results_that_its_log_gives(settings, tmp_path, source):
    app = app_with(settings, apps=write_apps(tmp_path / "apps.toml", studio={}))
    services, client = app.extensions["spades"], app.test_client()
    if source == "export":
        line = (FIXTURES / "export.jsonl").read_bytes()
        assert [backup.import_game(services, line) for _ in range(2)] == [True, False]
    else:
        fill_redis(services, FIXTURES / "redis.json")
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

"""Every release must open these files, which the first one wrote. Never write them again."""

import json
from pathlib import Path

import pytest

from services.replays import backup
from tests.support.player import Api, Player

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
EXPECTED = json.loads((FIXTURES / "expected.json").read_bytes())
REPLAY = json.loads((FIXTURES / "replay.json").read_bytes())


@pytest.fixture
def api(client):
    return Api(client)


@pytest.fixture
def restored(app):
    lines = (FIXTURES / "export.jsonl").read_bytes().splitlines()
    assert [backup.import_game(app.extensions["spades"], line) for line in lines] == [True] * 4
    assert not any(backup.import_game(app.extensions["spades"], line) for line in lines)


def includes(found, expected):
    """Later releases may add fields."""
    if isinstance(expected, dict):
        return all(includes(found[name], value) for name, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(includes, found, expected))
    return found == expected


def check_active_game(api):
    game = EXPECTED["active"]
    player = Player(api, game["id"], game["token"])
    view = player.view()
    assert includes(view, game["view"])
    assert len(player.events()) == view["version"]
    assert player.move(view)["version"] > view["version"]


def test_an_exported_finished_game_has_its_replay_and_its_rematch(api, restored):
    game = EXPECTED["finished"]
    player = Player(api, game["id"], game["token"])
    assert includes(player.get("/replay").expect(), REPLAY)
    assert player.view()["rematch_id"] == game["rematch_id"]
    assert Player(api, game["rematch_id"], game["token"]).view()["seat"] == "S"
    assert {listed["id"] for listed in api.get("/v1/games").expect()["games"]} == {game["id"], game["rematch_id"]}
    assert len({event["type"] for event in player.events()}) == 10  # every kind of record


def test_exported_unfinished_games_go_on(api, restored):
    check_active_game(api)
    game = EXPECTED["waiting"]
    assert api.post(f"/v1/games/{game['id']}/join", {"invite": game["invite"]}).expect()["view"]["status"] == "active"


def test_a_game_left_in_redis_goes_on(api, app):
    with app.extensions["spades"].redis.client() as redis:
        for key, value in json.loads((FIXTURES / "redis.json").read_bytes()).items():
            redis.rpush(key, *value) if isinstance(value, list) else redis.set(key, value)
    check_active_game(api)
    (line,) = map(json.loads, backup.export_games(app.extensions["spades"]))
    assert (line["format_version"], json.loads(line["log"][0])["format"]) == (3, 3)


def test_a_replay_imports(api):
    game_id = api.post("/v1/replays", REPLAY).expect(201)["id"]
    assert includes(api.get(f"/v1/games/{game_id}/replay").expect(), REPLAY | {"id": game_id})

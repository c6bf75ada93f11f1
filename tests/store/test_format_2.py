"""Every later release must open these files, which hold variants and a game from a position. Never write them again."""

import json
from pathlib import Path

import pytest

from services.replays import backup
from tests.store.test_format_1 import includes
from tests.support.player import Api, Player

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-2"
EXPECTED = json.loads((FIXTURES / "expected.json").read_bytes())
REPLAY = json.loads((FIXTURES / "replay.json").read_bytes())


@pytest.fixture
def api(client):
    return Api(client)


def check_passing_game(api):
    game = EXPECTED["passing"]
    north, south = (Player(api, game["id"], game["tokens"][seat]) for seat in "NS")
    view = north.view()
    assert includes(view, game["view"])
    assert [event["type"] for event in north.events()[:5]] == ["dealt", "bid", "looked", "looked", "looked"]
    assert north.move(view)["phase"] == "playing"
    assert "BJ" in south.view()["position"]["hands"]["S"]


def test_exported_games_have_their_replay_and_go_on(api, app):
    lines = (FIXTURES / "export.jsonl").read_bytes().splitlines()
    assert [backup.import_game(app.extensions["spades"], line) for line in lines] == [True] * 2
    assert includes(api.get(f"/v1/games/{EXPECTED['finished']}/replay").expect(), REPLAY)
    check_passing_game(api)


def test_a_game_left_in_redis_goes_on(api, app):
    with app.extensions["spades"].redis.client() as redis:
        for key, value in json.loads((FIXTURES / "redis.json").read_bytes()).items():
            redis.rpush(key, *value) if isinstance(value, list) else redis.set(key, value)
    check_passing_game(api)


def test_a_replay_imports(api):
    game_id = api.post("/v1/replays", REPLAY).expect(201)["id"]
    assert includes(api.get(f"/v1/games/{game_id}/replay").expect(), REPLAY | {"id": game_id})

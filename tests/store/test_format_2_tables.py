"""Every later release must open these files, which hold hosts, votes and revoked tokens. Never write them again."""

import json
from pathlib import Path

import pytest

from services.replays import backup
from tests.store.test_format_1 import includes
from tests.support.player import Api, Player

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-2-tables"
EXPECTED = json.loads((FIXTURES / "expected.json").read_bytes())
REPLAY = json.loads((FIXTURES / "replay.json").read_bytes())


@pytest.fixture(params=["export", "redis"])
def api(request, app, client):
    services = app.extensions["spades"]
    if request.param == "export":
        lines = (FIXTURES / "export.jsonl").read_bytes().splitlines()
        assert [backup.import_game(services, line) for line in lines] == [True] * 4
    else:
        with services.redis.client() as redis:
            for key, value in json.loads((FIXTURES / "redis.json").read_bytes()).items():
                redis.rpush(key, *value) if isinstance(value, list) else redis.set(key, value)
    return Api(client)


def post(api, name, route, seat=None, **body):
    game = EXPECTED[name]
    return api.post(f"/v1/games/{game['id']}/{route}", body, game["tokens"].get(seat))


def test_stored_tables_look_the_same_and_go_on(api):
    for game in EXPECTED.values():
        player = Player(api, game["id"], game["tokens"]["S"])
        assert includes(player.view(), game["view"])
        assert len(player.events()) == game["view"]["version"]
        if "revoked" in game:
            assert api.get(player.path, game["revoked"]).status == 401
    assert includes(api.get(f"/v1/games/{EXPECTED['resigned']['id']}/replay").expect(), REPLAY)

    assert post(api, "classic", "resign", "S").expect()["view"]["winner"] == "EW"
    assert post(api, "rematch", "return", "E").expect()["view"]["awaited"] == ["S"]
    invites = EXPECTED["waiting"]["invites"]
    assert post(api, "waiting", "join", invite=invites["E"]).status == 409
    assert post(api, "waiting", "join").expect()["seat"] == "W"
    assert post(api, "waiting", "join", invite=invites["N"]).expect()["view"]["status"] == "active"


def test_a_resigned_replay_imports(client):
    game_id = client.post("/v1/replays", json=REPLAY).json["id"]
    assert includes(client.get(f"/v1/games/{game_id}/replay").json, REPLAY | {"id": game_id})

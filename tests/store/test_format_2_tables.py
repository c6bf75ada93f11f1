"""Every later release must open these files, which hold hosts, votes and revoked tokens."""

import pytest

from tests.store.samples import fill_redis, import_games, includes, read
from tests.support.player import Api, Player

FOLDER = "format-2-tables"
EXPECTED, REPLAY = read(FOLDER, "expected"), read(FOLDER, "replay")


@pytest.fixture(params=[import_games, fill_redis])
def api(request, app, client):
    request.param(app.extensions["spades"], FOLDER)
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


def test_a_seat_given_up_in_a_stored_game_is_given_up_in_its_rematch(api):
    tokens, paths = (
        EXPECTED["rematch"]["tokens"],
        [f"/v1/games/{EXPECTED[name]['id']}" for name in ("resigned", "rematch")],
    )
    api.request("PUT", f"{paths[0]}/seats/E", b'{"kind": "cpu"}', tokens["E"]).expect()
    assert [api.get(path, tokens[seat]).status for seat in "ES" for path in paths] == [401, 401, 200, 200]
    assert api.get(paths[1]).expect()["previous_id"] == EXPECTED["resigned"]["id"]

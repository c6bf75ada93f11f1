"""Every later release must open these files, which hold variants and a game from a position."""

import pytest

from tests.store.samples import fill_redis, import_games, includes, read
from tests.support.player import Api, Player

FOLDER = "format-2"
EXPECTED, REPLAY = read(FOLDER, "expected"), read(FOLDER, "replay")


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
    import_games(app.extensions["spades"], FOLDER)
    assert includes(api.get(f"/v1/games/{EXPECTED['finished']}/replay").expect(), REPLAY)
    check_passing_game(api)


def test_a_game_left_in_redis_goes_on(api, app):
    fill_redis(app.extensions["spades"], FOLDER)
    check_passing_game(api)


def test_a_replay_imports(api):
    game_id = api.post("/v1/replays", REPLAY).expect(201)["id"]
    assert includes(api.get(f"/v1/games/{game_id}/replay").expect(), REPLAY | {"id": game_id})

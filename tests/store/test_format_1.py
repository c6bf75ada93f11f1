"""Every release must open these files, which the first one wrote."""

import json

import pytest

from services.replays import backup
from tests.hosted import Table
from tests.store.samples import fill_redis, import_games, includes, read
from tests.support.player import Api, Player

FOLDER = "format-1"
EXPECTED, REPLAY = read(FOLDER, "expected"), read(FOLDER, "replay")


@pytest.fixture
def api(client):
    return Api(client)


@pytest.fixture
def restored(app):
    import_games(app.extensions["spades"], FOLDER)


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


def test_a_seat_given_up_goes_from_every_later_rematch(api, client, restored):
    game = EXPECTED["finished"]
    first, second = (Table.stored(client, game[name], {"S": game["token"]}) for name in ("id", "rematch_id"))
    second.post("resign", "S").expect()
    third = second.rematch("S")
    first.put("S", "S", kind="cpu").expect()
    assert [table.player("S").get().status for table in (first, second, third)] == [401] * 3


def test_exported_unfinished_games_go_on(api, restored):
    check_active_game(api)
    game = EXPECTED["waiting"]
    assert api.post(f"/v1/games/{game['id']}/join", {"invite": game["invite"]}).expect()["view"]["status"] == "active"


def test_a_game_left_in_redis_goes_on(api, app):
    fill_redis(app.extensions["spades"], FOLDER)
    check_active_game(api)
    (line,) = map(json.loads, backup.export_games(app.extensions["spades"]))
    assert (line["format_version"], json.loads(line["log"][0])["format"]) == (3, 3)


def test_a_replay_imports(api):
    game_id = api.post("/v1/replays", REPLAY).expect(201)["id"]
    assert includes(api.get(f"/v1/games/{game_id}/replay").expect(), REPLAY | {"id": game_id})

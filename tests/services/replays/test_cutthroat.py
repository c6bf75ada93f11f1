"""Cutthroat games through replays, imports, exports and checks."""

import pytest

from services.replays import backup
from services.replays.checking import Check
from tests.archive.games import finished, table_of
from tests.hosted import HUMANS, SEATS
from tests.support.backups import import_game

RULES = {"preset": "cutthroat", "max_hands": 2}


def played_out(client):
    return finished(client, seats=HUMANS, rules=RULES)


def from_a_position(client):
    standing = {"rules": RULES, "dealer": "E", "scores": {"N": 40, "E": -30, "S": 0, "W": 10}}
    position = client.post("/v1/deal", json=standing).json["position"]
    return finished(client, seats=HUMANS, position=position, rules=RULES)


def resigned_in_the_second_hand(client):
    table = table_of(client, rules=RULES)
    table.play_until(lambda game: game.hands_finished)
    table.post("resign", "S").expect()
    return table


@pytest.mark.parametrize("play", [played_out, from_a_position, resigned_in_the_second_hand])
def test_a_game_comes_back_whole_from_its_replay_and_from_an_export(client, play):
    table = play(client)
    replay, text = table.replay(), table.player().get("/replay/text").body.decode()
    assert replay["places"].keys() == replay["scores"].keys() == replay["hands"][0]["result"].keys() == set(SEATS)
    assert "Places: " + ", ".join(f"{seat} {replay['places'][seat]}" for seat in SEATS) in text
    assert not any(word in text for word in ("NS:", "EW:", "they"))

    copy = table.api.post("/v1/replays", replay).expect(201)["id"]
    assert table.api.get(f"/v1/games/{copy}/replay").expect() == replay | {"id": copy}

    assert list(Check(table.services)) == []
    lines = list(backup.export_games(table.services))
    assert all(table.services.games.delete(game_id) for game_id in (table.id, copy))
    assert [import_game(table.services, line) for line in lines] == [True, True]
    assert table.replay() == replay


@pytest.mark.parametrize(
    ("change", "path"),
    [({"scores": {"NS": 0, "EW": 0}}, "scores"), ({"winner": "NS"}, "winner"), ({"places": {"N": 9}}, "places")],
)
def test_a_replay_with_teams_or_the_wrong_places_is_refused(client, change, path):
    table = played_out(client)
    answer = table.api.post("/v1/replays", table.replay() | change)
    assert answer.status == 422 and next(iter(answer.json["errors"])).startswith(path)

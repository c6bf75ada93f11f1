import pytest

from tests.hosted import FRIENDS, HUMANS, Table, refused, types


def test_a_lone_person_concedes_at_once_and_the_finished_hands_replay(client):
    table = Table(client, level="casual", rules={"losing_score": None})
    table.play_until(lambda game: game.hands_finished == 1 and game.hand.step > 8)
    answer = table.post("resign", "S").expect()
    view, (event,) = answer["view"], answer["events"]
    assert (event["type"], event["winner"], event["end_reason"]) == ("game_over", "EW", "resigned")
    assert (view["status"], view["phase"], view["winner"], view["end_reason"]) == (
        "finished",
        "game_over",
        "EW",
        "resigned",
    )
    assert (view["turn"], view["legal_actions"], view["can_undo"], event["scores"]) == (None, [], False, view["scores"])
    assert table.post("resign", "S").expect()["events"] == []
    refused(table.post("actions", "S", action={"type": "bid", "bid": 3}, version=view["version"]), 409, "game_over")

    replay = table.replay()
    assert (len(replay["hands"]), replay["winner"], replay["end_reason"], replay["format_version"]) == (
        1,
        "EW",
        "resigned",
        2,
    )
    assert "EW win: NS resigned." in table.player().get("/replay/text").body.decode()
    imported = table.api.post("/v1/replays", replay).expect(201)["id"]
    assert table.api.get(f"/v1/games/{imported}/replay").expect() == replay | {"id": imported}
    assert table.api.get(f"/v1/games/{imported}").expect()["status"] == "finished"
    assert (
        "winner" in refused(table.api.post("/v1/replays", replay | {"winner": None}), 422, "invalid_replay")["errors"]
    )
    assert table.rematch("S").view()["status"] == "active"
    table.api.post("/v1/replays", replay | {"players": {"S": "u1"}, "metadata": {"day": 1}}).expect(201)


@pytest.mark.parametrize("from_position", [False, True])
def test_a_game_resigned_in_its_first_hand_exports_and_imports(client, from_position):
    position = client.post("/v1/deal", json={"seed": 1, "scores": {"NS": 120, "EW": 300}}).json["position"]
    table = Table(client, **({"position": position} if from_position else {}))
    table.post("resign", "S").expect()
    replay = table.replay()
    imported = table.api.post("/v1/replays", replay).expect(201)["id"]
    assert replay["hands"] == []
    assert table.api.get(f"/v1/games/{imported}/replay").expect() == replay | {"id": imported}
    assert table.api.get(f"/v1/games/{imported}").expect()["winner"] == "EW"


def test_a_team_concedes_when_both_of_its_people_have_voted(client):
    table = Table(client, seats=HUMANS, **FRIENDS)
    assert types(table.post("resign", "E").expect()["events"]) == ["resign_vote"]
    assert table.post("resign", "E").expect()["events"] == []
    assert table.post("resign", "S").expect()["view"]["resigning"] == ["E", "S"]
    table.step()
    view = table.post("resign", "W").expect()["view"]
    assert (view["winner"], view["resigning"]) == ("NS", [])
    refused(table.post("resign", "N"), 409, "game_over")


def test_a_vote_can_be_withdrawn_and_lapses_when_its_person_goes(client):
    table = Table(client, seats=HUMANS)
    table.post("resign", "N").expect()
    assert table.delete("/resign", "N").expect()["events"][0]["resigning"] is False
    table.post("resign", "S").expect()
    assert table.post("leave", "S").expect()["view"]["resigning"] == []
    assert table.view()["status"] == "active"


@pytest.mark.parametrize("go", [lambda table: table.post("leave", "S"), lambda table: table.put("S", "S", kind="cpu")])
def test_a_vote_is_enough_once_the_partner_has_gone(client, go):
    table = Table(client, seats=HUMANS)
    table.post("resign", "N").expect()
    assert types(go(table).expect()["events"]) == ["seat_changed", "game_over"]


def test_a_paused_game_can_be_resigned_and_a_waiting_one_cannot(client):
    table = Table(client)
    table.post("leave", "S").expect()
    assert table.post("resign", "S").expect()["view"]["status"] == "finished"
    refused(Table(client, seats={"N": "open"}).post("resign", "S"), 409, "game_not_started")

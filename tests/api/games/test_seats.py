import pytest

from services.hosting import turns
from tests.hosted import HUMANS, ONE_HAND, Table, refused, skip_ahead, types

BID = {"type": "bid", "bid": 3}
DAY = 24 * 3600


def join_with_key(table, key, address="127.0.0.1", **body):
    headers, caller = {"Idempotency-Key": key}, {"REMOTE_ADDR": address}
    return table.client.post(f"{table.path}/join", json=body, headers=headers, environ_overrides=caller)


def test_a_table_waits_undealt_until_its_last_seat_is_taken(client):
    table = Table(client, seats={"N": "open", "W": "open"}, names={"W": "Kim"})
    view = table.view("S")
    assert (view["status"], view["turn"], view["position"]["hands"], view["version"]) == ("waiting", None, {}, 0)
    refused(table.post("actions", "S", action=BID, version=0), 409, "game_not_started")

    assert table.join("N", name="  <b>Bea</b> ")["view"]["status"] == "waiting"
    view = table.join("W")["view"]
    assert (view["status"], list(view["position"]["hands"])) == ("active", ["W"])
    assert [view["seats"][seat]["name"] for seat in "NW"] == ["<b>Bea</b>", "Kim"]
    assert types(table.events()) == ["seat_changed", "seat_changed", "status_changed", "dealt"]


def test_an_invite_works_once_and_only_at_its_own_table(client):
    table, other = (Table(client, seats={"N": "open", "E": "open"}) for _ in range(2))
    refused(table.post("join"), 403, "forbidden")
    refused(table.post("join", invite=other.invites["N"]), 403, "forbidden")
    refused(table.post("join", invite=table.invites["N"], seat="E"), 403, "forbidden")
    assert table.post("join", invite=f" {table.invites['N'].upper()}\n").expect()["seat"] == "N"
    refused(table.post("join", invite=table.invites["N"]), 409, "seat_taken")


def test_a_repeated_join_with_its_key_gets_a_working_token(client):
    table = Table(client, seats={"N": "open"})
    first, again = (join_with_key(table, "k1", invite=table.invites["N"]).json for _ in range(2))
    assert again["view"]["version"] == first["view"]["version"]
    for joined in (first, again):
        assert table.api.get(table.path, joined["token"]).expect()["seat"] == "N"
    assert join_with_key(table, "k2", invite=table.invites["N"]).json["code"] == "seat_taken"
    assert join_with_key(table, "k1").json["code"] == "idempotency_key_reused"
    assert join_with_key(table, "k" * 256).json["code"] == "invalid_request"


def test_a_public_table_seats_anyone_and_a_repeat_takes_no_second_seat(client):
    table = Table(client, public=True, seats={"N": "open", "E": "open", "W": "open"})
    assert [join_with_key(table, "1").json["seat"] for _ in range(2)] == ["N", "N"]
    assert join_with_key(table, "1", address="127.0.0.2").json["seat"] == "E"
    refused(table.post("join", seat="S"), 409, "seat_taken")
    assert table.post("join", seat="west").expect()["view"]["status"] == "active"
    refused(table.post("join"), 409, "seat_taken")


def test_fresh_invites_replace_the_old_and_are_no_event(client):
    table = Table(client, seats={"N": "open", "E": "open"})
    table.join("E")
    refused(table.post("invites"), 401, "unauthorized")
    old, table.invites = table.invites, table.post("invites", "E").expect()["invites"]
    assert (list(table.invites), table.view()["version"]) == (["N"], 1)
    refused(table.post("join", invite=old["N"]), 403, "forbidden")
    table.join("N")
    assert table.post("invites", "S").expect() == {"invites": {}}


def test_starting_early_gives_the_open_seats_to_cpus(client):
    table = Table(client, seats={"N": "open"}, names={"N": "Late"}, level="casual")
    view = table.post("start", "S").expect()["view"]
    assert view["status"] == "active"
    assert view["seats"]["N"] == {"kind": "cpu", "name": None, "level": "casual", "away": False}
    assert table.post("start", "S").expect()["events"] == []
    refused(table.post("join", invite=table.invites["N"]), 409, "seat_taken")


def test_a_cpu_stands_in_until_the_player_returns(client):
    table = Table(client, seats={"N": "human", "S": "human"}, rules=ONE_HAND)
    assert table.post("leave", "S").expect()["view"]["seats"]["S"]["away"]
    assert table.post("leave", "S").expect()["events"] == []
    table.work()
    assert [(event["seat"], event.get("stand_in")) for event in table.events()[2:]] == [("S", True), ("W", None)]
    stand_ins_bid = {"type": "bid", "bid": table.events()[2]["bid"]}
    refused(table.post("actions", "S", action=stand_ins_bid, version=2), 409, "stale_version")

    assert types(table.post("return", "S").expect()["events"]) == ["seat_changed"]
    table.finish()
    assert table.replay()["hands"][0]["marks"] == [{"step": 0, "type": "stand_in"}]
    refused(table.post("leave", "S"), 409, "game_over")


def test_a_game_that_everyone_left_is_paused_until_one_returns(client):
    table = Table(client, turn_seconds=30)
    table.step()
    view = table.post("leave", "S").expect()["view"]
    assert (view["status"], view["deadline"]) == ("paused", None)
    table.work()
    assert table.view()["version"] == view["version"]
    assert types(table.post("return", "S").expect()["events"]) == ["seat_changed", "status_changed"]
    table.work()
    assert table.view("S")["legal_actions"]


def test_moving_is_returning_and_can_be_repeated(client):
    table = Table(client)
    version = table.post("leave", "S").expect()["view"]["version"]
    first, again = (table.post("actions", "S", action=BID, version=version).expect() for _ in range(2))
    assert types(first["events"]) == ["seat_changed", "status_changed", "bid"]
    assert again["events"] == first["events"]


def test_a_cpu_makes_the_overdue_move_and_no_sooner(client, monkeypatch):
    table = Table(client, seats=HUMANS, turn_seconds=20)
    deadline = table.view()["deadline"]
    skip_ahead(monkeypatch, 10)
    for route in ("leave", "return"):  # buys no time
        table.post(route, "S").expect()
    turns.advance(table.services, table.id, None)
    view = table.view()
    assert (view["turn"], view["deadline"]) == ("S", deadline)
    assert view["server_time"] < deadline

    skip_ahead(monkeypatch, 10)
    turns.advance(table.services, table.id, None)
    view = table.view()
    assert (view["turn"], view["seats"]["S"]["away"], table.events()[-1]["stand_in"]) == ("W", False, True)
    assert view["deadline"] > view["server_time"] >= deadline


def test_only_three_timeouts_in_a_row_pause_a_game(client, monkeypatch):
    def time_out(times):
        for _ in range(times):
            skip_ahead(monkeypatch, 60)
            table.work()
        return table.view()["status"]

    table = Table(client, turn_seconds=60)
    assert time_out(2) == "active"
    table.step()
    table.work()
    assert time_out(2) == "active"
    assert time_out(1) == "paused"
    table.post("return", "S").expect()
    table.play_to_step(0)
    assert time_out(2) == "active"


@pytest.mark.parametrize("status", ["waiting", "paused"])
def test_a_table_is_abandoned_after_the_grace_period(client, monkeypatch, status):
    table = Table(client, seats={"N": "open"} if status == "waiting" else {})
    if status == "paused":
        table.play_until(lambda game: game.history)
        table.post("leave", "S").expect()
    skip_ahead(monkeypatch, DAY - 600)
    table.work()
    assert table.view()["status"] == status
    skip_ahead(monkeypatch, 600)
    table.work()

    view = table.view("S")
    assert (view["status"], view["turn"], view["legal_actions"]) == ("abandoned", None, [])
    assert len(table.replay()["hands"]) == len(view["history"]) == (status == "paused")
    refused(table.post("return", "S"), 409, "game_over")
    refused(table.post("actions", "S", action=BID, version=view["version"]), 409, "game_over")
    if status == "waiting":
        refused(table.post("join", invite=table.invites["N"]), 409, "game_over")
    assert table.services.games.count_due(2**53) == 0


def test_a_game_with_no_clock_waits_for_its_player_however_long(client, monkeypatch):
    table = Table(client)
    skip_ahead(monkeypatch, 400 * DAY)
    table.work()
    assert table.post("actions", "S", action=BID, version=1).expect()["view"]["status"] == "active"

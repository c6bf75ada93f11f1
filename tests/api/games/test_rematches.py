"""A rematch at a table with a host."""

import pytest

from tests.hosted import FRIENDS, Table, refused, skip_ahead, types


@pytest.fixture
def finished(client):
    table = Table(client, seats=dict.fromkeys("NES", "human"), **FRIENDS)
    table.post("resign", "E").expect()
    return table


def test_it_waits_for_each_person_and_tells_them_in_the_old_game(finished):
    again = finished.rematch("N")
    view = again.view("E")
    assert (view["status"], view["awaited"], view["host"], view["position"]["hands"]) == (
        "waiting",
        ["E", "S"],
        "S",
        {},
    )
    assert finished.events()[-1]["rematch_id"] == finished.view()["rematch_id"] == again.id
    assert "accepted" in refused(again.post("resign", "N"), 409, "game_not_started")["detail"]
    refused(again.post("start", "N"), 403, "forbidden")
    assert finished.rematch("N").view()["awaited"] == ["E", "S"]
    assert finished.rematch("S").view()["awaited"] == ["E"]
    assert types(again.post("return", "E").expect()["events"]) == ["seat_changed", "status_changed", "dealt"]


def test_whoever_declines_is_replaced(finished):
    again = finished.rematch("S")
    again.put("E", "E", kind="cpu").expect()
    again.put("N", "N", kind="open").expect()
    assert (again.view()["status"], again.view()["awaited"]) == ("waiting", [])
    again.invites = again.post("invites", "S").expect()["invites"]
    assert again.join("N")["view"]["status"] == "active"


def test_the_host_can_start_without_those_who_have_not_answered(finished):
    again = finished.rematch("S")
    view = again.post("start", "S").expect()["view"]
    assert (view["status"], [seat for seat in "NES" if view["seats"][seat]["away"]]) == ("active", ["N", "E"])
    assert finished.rematch("N").view()["seats"]["N"]["away"] is False


def test_a_host_who_never_answers_does_not_hold_it_up(finished, monkeypatch):
    again = finished.rematch("N")
    finished.rematch("E")
    skip_ahead(monkeypatch, 60)
    view = again.post("seats/S/stand-in", "N").expect()["view"]
    assert (view["status"], view["host"]) == ("active", "N")


def test_a_seat_given_up_after_the_end_is_a_cpus_in_the_rematch(finished):
    refused(finished.put("N", "S", kind="cpu"), 409, "game_over")
    assert finished.put("S", "S", kind="cpu").expect()["view"]["seats"]["S"]["kind"] == "human"
    view = finished.rematch("E").view()
    assert (view["seats"]["S"]["kind"], view["host"], view["awaited"]) == ("cpu", "E", ["N"])

"""A rematch at a table with a host."""

import pytest

from services.replays.checking import Check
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


def test_whoever_declines_keeps_the_game_that_they_played(finished):
    again = finished.rematch("S")
    again.put("E", "E", kind="cpu").expect()
    assert (finished.view("E")["seat"], finished.view()["seats"]["E"]["kind"]) == ("E", "human")
    assert "no longer" in refused(finished.post("rematch", "E"), 403, "forbidden")["detail"]


@pytest.mark.parametrize("how", ["in the rematch", "in the old game", "by waiting too long"])
def test_the_offer_goes_with_the_last_person_who_accepted_and_anyone_can_ask_again(finished, how, monkeypatch):
    again = finished.rematch("S")
    again.put("E", "E", kind="cpu").expect()
    if how == "by waiting too long":
        skip_ahead(monkeypatch, 24 * 3600)
        again.work()
    else:
        (again if how == "in the rematch" else finished).put("S", "S", kind="cpu").expect()
    assert (again.view()["status"], finished.view()["rematch_id"]) == ("abandoned", None)
    assert types(finished.events())[-2:] == ["rematch", "rematch_withdrawn"]
    awaited = ["N"] if how == "in the old game" else ["N", "S"]
    assert finished.rematch("E").view("E")["awaited"] == awaited
    assert list(Check(finished.services)) == []


def test_the_offer_stays_while_someone_who_accepted_is_there(finished):
    again = finished.rematch("S")
    finished.rematch("N")
    again.put("S", "S", kind="open").expect()
    assert (again.view()["status"], again.view()["host"], finished.view()["rematch_id"]) == ("waiting", "N", again.id)


@pytest.mark.parametrize("by_request", [True, False])
def test_a_rematch_that_has_gone_is_replaced(client, by_request):
    table = Table(client)
    table.post("resign", "S").expect()
    gone = table.rematch("S")
    if by_request:
        assert (gone.delete(seat="S").status, table.view()["rematch_id"]) == (204, None)
    else:  # as a retention removes it
        table.services.games.delete(gone.id)
    again = table.rematch("S")
    assert (again.view("S")["status"], table.view()["rematch_id"]) == ("active", again.id)

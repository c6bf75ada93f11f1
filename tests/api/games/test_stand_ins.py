"""Patience, and the time that a person is given for animations and after an outage."""

from datetime import datetime

import pytest

from services.hosting import turns
from store.redis import outages
from tests.hosted import FRIENDS, HUMANS, Table, refused, skip_ahead

PARTNERS = {"N": "human", "S": "human"}


def seconds_between(start, end):
    return (datetime.fromisoformat(end) - datetime.fromisoformat(start)).total_seconds()


def have_outage(table, seconds):
    """The workers' pulse stopped that long ago, and has just come back."""
    outages.beat(table.services.redis)
    with table.services.redis.client() as redis:
        redis.hincrby("spades:pulse", "last", -1000 * seconds)
    turns.sweep(table.services)


def test_a_stand_in_can_be_called_for_the_mover_once_the_patience_is_over(client, monkeypatch):
    table = Table(client, seats=HUMANS, **FRIENDS)
    view = table.view("N")
    assert (view["waiting_for"], seconds_between(view["waiting_since"], view["overdue_at"])) == (["S"], 60)
    assert refused(table.post("seats/S/stand-in", "N"), 409, "not_overdue")["view"]["overdue_at"] == view["overdue_at"]
    skip_ahead(monkeypatch, 60)
    refused(table.post("seats/E/stand-in", "N"), 409, "not_overdue")
    refused(table.post("seats/S/stand-in", "S"), 403, "forbidden")
    refused(table.post("seats/S/stand-in"), 401, "unauthorized")

    view = table.post("seats/S/stand-in", "E").expect()["view"]
    assert (view["seats"]["S"]["away"], view["host"], view["overdue_at"]) == (True, "W", None)
    assert table.post("seats/S/stand-in", "N").expect()["events"] == []
    table.work()
    assert table.events()[-1]["stand_in"] is True
    assert table.post("return", "S").expect()["view"]["seats"]["S"]["away"] is False


def test_a_table_without_patience_calls_no_stand_ins(client, monkeypatch):
    table = Table(client, seats=PARTNERS)
    skip_ahead(monkeypatch, 3600)
    assert table.view()["overdue_at"] is None
    assert "patience_seconds" in refused(table.post("seats/S/stand-in", "N"), 403, "forbidden")["detail"]


@pytest.mark.parametrize("limit", ["patience_seconds", "turn_seconds"])
def test_a_guest_takes_over_from_a_host_who_has_stopped_showing_signs_of_life(client, monkeypatch, limit):
    table = Table(client, seats={"N": "open", "E": "open"}, host="S", **{limit: 60})
    table.join("N")
    skip_ahead(monkeypatch, 50)
    table.post("return", "S").expect()
    skip_ahead(monkeypatch, 50)
    table.post("return", "N").expect()  # a guest's sign of life does nothing for the host
    refused(table.post("seats/S/stand-in", "N"), 409, "not_overdue")
    skip_ahead(monkeypatch, 10)
    assert table.post("seats/S/stand-in", "N").expect()["view"]["host"] == "N"
    assert table.post("start", "N").expect()["view"]["status"] == "active"


def test_the_clock_starts_when_the_moves_before_the_turn_have_been_shown(client):
    table = Table(client, turn_seconds=10, animation_seconds=1, level="casual")
    assert seconds_between(table.events()[0]["at"], table.view()["deadline"]) == 10 + 2
    cost = {"bid": 1, "played": 1, "trick_won": 2, "dealt": 2, "hand_scored": 10}
    view = table.view("S")
    while not view["history"]:
        answer = table.post("actions", "S", action=view["legal_actions"][0], version=view["version"], wait=1).expect()
        view, events = answer["view"], answer["events"]
        assert seconds_between(events[0]["at"], view["deadline"]) == 10 + sum(cost[event["type"]] for event in events)


@pytest.mark.parametrize(("clock", "outage", "left"), [(20, 25, 20), (60, 5, 30), (600, 100, 100), (600, 9000, 600)])
def test_a_person_whose_clock_ran_out_in_an_outage_has_time_to_move(client, monkeypatch, clock, outage, left):
    table = Table(client, turn_seconds=clock)
    skip_ahead(monkeypatch, clock + 1)
    have_outage(table, outage)
    turns.advance(table.services, table.id, None)
    view = table.view()
    assert (view["version"], seconds_between(view["server_time"], view["deadline"])) == (1, pytest.approx(left, abs=4))


def test_the_time_after_an_outage_is_given_once(client, monkeypatch):
    table = Table(client, turn_seconds=20)
    skip_ahead(monkeypatch, 21)
    have_outage(table, 25)
    with table.services.redis.client() as redis:
        redis.hincrby("spades:pulse", "ended", -21_000)
        redis.hincrby("spades:pulse", "last", 60_000)  # however slow the machine, this test has no second outage
    turns.advance(table.services, table.id, None)
    assert table.events()[1]["stand_in"] is True


def test_patience_also_allows_for_an_outage(client, monkeypatch):
    table = Table(client, seats=PARTNERS, **FRIENDS)
    skip_ahead(monkeypatch, 100)
    have_outage(table, 90)
    view = refused(table.post("seats/S/stand-in", "N"), 409, "not_overdue")["view"]
    assert seconds_between(view["server_time"], view["overdue_at"]) == pytest.approx(60, abs=4)
    assert table.view()["overdue_at"] == view["overdue_at"]


def test_a_left_solo_game_says_when_it_will_be_abandoned(client, settings):
    table = Table(client)
    assert table.view()["abandons_at"] is None
    left = table.post("leave", "S").expect()
    assert seconds_between(left["events"][-1]["at"], left["view"]["abandons_at"]) == settings.abandon_seconds

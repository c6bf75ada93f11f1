"""`wait`: one request for each of a person's moves."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from services.hosting import moves
from tests.hosted import Table, app_with, refused
from tests.support.player import plain_move
from tests.support.waiting import wait_for


def move(table, view, wait=5):
    return table.post("actions", "S", action=plain_move(view), version=view["version"], wait=wait)


@pytest.fixture
def slow_cpus(monkeypatch):
    """Every CPU move is left to a worker, as a search is."""
    monkeypatch.setattr(moves, "play_quick_turns", lambda draft: None)


@pytest.mark.parametrize("rules", [{}, {"blind_nil": True, "blind_nil_behind": None, "nil_pass": 2}])
def test_a_solo_game_takes_one_request_a_move_and_misses_no_event(client, rules):
    table = Table(client, dealer="S", rules=rules | {"max_hands": 2, "losing_score": None}, level="casual", wait=5)
    view, events = table.created["view"], table.events("S")
    first_request = view
    while view["status"] != "finished":
        answer = move(table, view).expect()
        assert move(table, view).expect()["events"] == answer["events"]
        view, events = answer["view"], events + answer["events"]
    assert events == table.events("S")
    late = move(table, first_request).expect()["events"]
    assert late == events[first_request["version"] :][: len(late)]
    assert len(late) < 12
    assert table.post("rematch?wait=5", "S").expect(201)["view"]["legal_actions"]


def test_it_stops_at_another_persons_turn(client):
    table = Table(client, seats={"S": "human", "N": "human"})
    answer = table.post("actions?wait=30", "S", action={"type": "bid", "bid": 3}, version=1).expect()
    assert ([event["seat"] for event in answer["events"]], answer["view"]["turn"]) == (["S", "W"], "N")
    assert "wait" in refused(move(table, table.view("N"), 31), 422, "invalid_request")["errors"]


@pytest.mark.usefixtures("slow_cpus")
def test_the_answer_is_held_for_a_worker_or_until_the_time_is_up(app):
    table = Table(app.test_client())
    with ThreadPoolExecutor(1) as pool:
        held = pool.submit(move, table, table.created["view"], 30)
        wait_for(lambda: table.game().cpu_to_move)
        table.work()
        answer = held.result().expect()
    assert ([event["seat"] for event in answer["events"]], answer["view"]["turn"]) == (list("SWNE"), "S")
    assert move(table, answer["view"], 0.05).expect()["view"]["turn"] == "W"


@pytest.mark.usefixtures("slow_cpus")
def test_a_held_answer_is_a_stream_and_at_the_limit_a_move_is_answered_at_once(settings):
    app = app_with(settings, max_streams=1)
    first, second = (Table(app.test_client()) for _ in range(2))
    with ThreadPoolExecutor(1) as pool, first.services.redis.client() as redis:
        held = pool.submit(move, first, first.created["view"], 30)
        wait_for(lambda: redis.pubsub_channels(f"*{first.id}"))
        assert second.player().get("/events?after=1&wait=1").status in (429, 503)
        assert move(second, second.created["view"], 30).expect()["view"]["turn"] == "W"
        first.work()
        assert held.result().expect()["view"]["turn"] == "S"


@pytest.mark.usefixtures("slow_cpus")
def test_a_token_that_is_revoked_while_it_waits_learns_nothing_more(app):
    table = Table(app.test_client())
    elsewhere = app.test_client()
    with ThreadPoolExecutor(1) as pool:
        held = pool.submit(move, table, table.created["view"], 0.5)
        wait_for(lambda: table.game().cpu_to_move)
        elsewhere.put(
            f"{table.path}/seats/S", json={"kind": "cpu"}, headers={"Authorization": f"Bearer {table.tokens['S']}"}
        )
        table.work()
        assert held.result().expect()["view"]["version"] == 2

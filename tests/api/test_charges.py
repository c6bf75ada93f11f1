"""Long requests count for more against the rate, and give way to others."""

from types import SimpleNamespace

import pytest
from redis import Redis

from engine import bots
from tests.hosted import CPUS, Table, app_with, messages, refused
from tests.support.player import Api
from tests.support.waiting import wait_for

BOTS = dict.fromkeys("NESW", "regular")


@pytest.fixture
def limited(settings):
    return Api(app_with(settings, rate_limit=True, rate_limit_default="40/minute").test_client())


@pytest.fixture
def pauses(monkeypatch):
    counted = []
    # Replacing time.sleep itself would also count the sleeps of every other thread in the process.
    monkeypatch.setattr("services.runtime.fairness.time", SimpleNamespace(sleep=counted.append))
    return counted


@pytest.fixture
def long_game(client):
    table = Table(client, seats=CPUS, seed=1, rules={"target_score": 5000, "max_hands": 13})
    table.finish()
    assert 900 < table.view()["version"] < 1000
    return table


def requests_left(api):
    return next(count for count in range(100) if api.get("/v1/rules").status == 429)


@pytest.mark.parametrize(
    ("route", "cost"), [("stream", 10), ("events", 10), ("events?limit=250", 3), ("stream?after=900", 1)]
)
def test_reading_events_costs_a_request_for_each_hundred(long_game, limited, pauses, route, cost):
    assert limited.get(f"{long_game.path}/{route}").status == 200
    assert requests_left(limited) == 40 - cost
    assert len(pauses) >= cost - 1


def test_a_long_read_in_slices_misses_nothing(long_game):
    events = long_game.events()
    assert [event["seq"] for event in events] == list(range(1, long_game.view()["version"] + 1))
    assert list(messages([long_game.player().get("/stream").body])) == events


def test_the_bots_of_apply_cost_a_request_for_each_four_moves_and_build_no_reason(client, limited, pauses, monkeypatch):
    monkeypatch.delattr(bots, "decide")
    body = {"position": Api(client).post("/v1/deal").expect()["position"], "bots": BOTS}
    assert limited.post("/v1/apply", body).expect()["turn"] is None
    assert (requests_left(limited), len(pauses)) == (40 - 1 - 56 // 4, 56 // 4)
    refused(limited.post("/v1/apply", body), 429, "rate_limited")


@pytest.mark.parametrize(
    ("route", "effort", "cost"),
    [("evaluate", 0, 1), ("evaluate", None, 2), ("evaluate", 100, 20), ("bot-move", None, 1), ("bot-move", 91, 10)],
)
def test_a_search_costs_in_proportion_to_its_effort(client, settings, route, effort, cost):
    api = Api(app_with(settings, rate_limit=True, rate_limit_search="40/minute").test_client())
    body = {"position": Api(client).post("/v1/deal", {"seed": 1}).expect()["position"], "effort": effort}
    api.post(f"/v1/{route}", body | ({"level": "sharp"} if route == "bot-move" else {})).expect()
    with Redis.from_url(settings.jobs_url) as redis:
        (counter,) = wait_for(lambda: redis.keys("spades:rate:*search*"), 10)
        assert int(redis.get(counter)) == cost

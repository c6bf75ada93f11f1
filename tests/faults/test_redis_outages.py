"""One service lives through each way in which Redis can fail, and is never restarted."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import pytest

from tests.support.player import Api, Player, plain_move
from tests.support.redis_server import DURABLE, RedisServer, free_port
from tests.support.service import Service, local_settings
from tests.support.waiting import wait_for

PROMISED_SECONDS = 2
CROWD = 100  # more requests at once than the connection pool holds


@pytest.fixture(scope="module")
def redis():
    with RedisServer(*DURABLE) as server:
        yield server


@pytest.fixture(scope="module")
def service(redis, tmp_path_factory):
    """Rate limits are on, since their counters are in Redis too."""
    rates = dict.fromkeys(("rate_limit_default", "rate_limit_create"), "100000/minute")
    folder = tmp_path_factory.mktemp("outages")
    with Service(local_settings(folder, redis_url=redis.url, batch_workers=0, rate_limit=True, **rates)) as running:
        yield running


@contextmanager
def down(redis):
    redis.kill()
    try:
        yield
    finally:
        redis.start()


@contextmanager
def full(redis):
    redis.client().config_set("maxmemory", 1)
    try:
        yield
    finally:
        redis.client().config_set("maxmemory", 0)


@contextmanager
def read_only(redis):
    redis.client().replicaof("127.0.0.1", free_port())
    try:
        yield
    finally:
        redis.client().replicaof("NO", "ONE")


def refused_in_time(request):
    start = time.monotonic()
    answer = request()
    assert time.monotonic() - start < PROMISED_SECONDS
    assert answer.expect(503)["code"] == "storage_unavailable"
    assert int(answer.headers["Retry-After"]) >= 1


@pytest.mark.parametrize("outage", [down, RedisServer.stalled, full, read_only], ids=lambda outage: outage.__name__)
def test_hosted_routes_refuse_quickly_stateless_ones_work_and_all_recovers(outage, redis, service):
    api, player = Api(service.url), Player.create(service.url)
    view = player.wait_for_turn()
    processes = service.descendants()

    def move():
        return replace(player, api=Api(service.url)).act(plain_move(view), view["version"])

    with outage(redis):
        with ThreadPoolExecutor(CROWD) as pool:
            list(pool.map(refused_in_time, [move] * CROWD))
        refused_in_time(lambda: api.post("/v1/games"))
        refused_in_time(lambda: api.post("/v1/simulations", {"teams": {"NS": "casual", "EW": "casual"}, "games": 2}))
        if outage in (full, read_only):
            assert player.view()["version"] == view["version"]
        else:
            for route in ("", "/events?wait=30", "/stream", "/replay"):
                refused_in_time(lambda route=route: player.get(route))
        position = api.post("/v1/deal").expect()["position"]
        assert api.post("/v1/bot-move", {"position": position}).expect()["action"]["type"] == "bid"
        assert [api.get(path).status for path in ("/healthz", "/metrics")] == [200, 200]
        wait_for(lambda: api.get("/readyz").status == 503, what="/readyz to fail")

    wait_for(lambda: move().status == 200, what="the same move to be taken")
    assert player.wait_for_turn()["phase"] == "playing"
    assert sum(event["type"] == "bid" and event["seat"] == "S" for event in player.events()) == 1
    wait_for(lambda: api.get("/readyz").status == 200, what="/readyz to pass")
    assert set(service.descendants()) == set(processes)
    assert "Traceback" not in service.output()

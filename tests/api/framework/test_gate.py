import pytest

from services.runtime import rates
from tests.api.contract import OPERATIONS, problem
from tests.hosted import app_with
from tests.support.waiting import wait_for


@pytest.fixture
def limited(settings):
    """Each call makes one more API process, as far as the counts are concerned."""
    return lambda **changes: app_with(settings, rate_limit=True, **changes).test_client()


@pytest.fixture
def patient(monkeypatch):
    """On a busy machine Redis could be slow enough to be passed over."""
    monkeypatch.setattr(rates, "_PATIENCE_SECONDS", 30)


def deal(client, address="127.0.0.1", **headers):
    return client.post("/v1/deal", headers=headers, environ_base={"REMOTE_ADDR": address})


def statuses(clients, count):
    return [deal(clients[index % len(clients)]).status_code for index in range(count)]


def test_keys_guard_creating_importing_simulating_and_bot_moves(settings):
    client = app_with(settings, api_keys=("first-key", "second-key")).test_client()

    def refused(**headers):
        paths = [path for method, path in OPERATIONS if method == "POST" and "{" not in path]
        return {path for path in paths if client.post(path, headers=headers).status_code == 401}

    routes = ("games", "tickets", "replays", "simulations", "bot-move", "evaluate", "app/contests")
    guarded = {f"/v1/{route}" for route in routes}
    assert refused() == guarded
    assert refused(**{"X-API-Key": "first"}) == refused(**{"X-API-Key": "clé"}) > guarded
    assert refused(**{"X-API-Key": "second-key"}) == set()
    assert "X-API-Key" in problem(client.post("/v1/games"), 401, "unauthorized")["detail"]


def test_past_the_rate_a_client_is_told_how_long_to_wait(limited):
    client = limited(rate_limit_default="2/hour")
    assert statuses([client], 2) == [200, 200]
    refusal = deal(client)
    assert "2 per 1 hour" in problem(refusal, 429, "rate_limited")["detail"]
    assert 3000 < int(refusal.headers["Retry-After"]) <= 3600
    assert deal(client, "127.0.0.2").status_code == 200
    assert [client.get(path).status_code for path in ("/healthz", "/metrics", "/", "/docs")] == [200] * 4


def test_a_window_ends(limited):
    client = limited(rate_limit_default="1/second")
    wait_for(lambda: 429 in statuses([client], 2))
    assert wait_for(lambda: deal(client).status_code == 200)


def test_a_small_limit_is_shared_exactly(limited, patient):
    clients = [limited(rate_limit_default="7/hour") for _ in range(2)]
    assert statuses(clients, 12) == [200] * 7 + [429] * 5


def test_a_large_limit_is_shared_within_two_per_cent_a_process(limited, patient):
    clients = [limited(rate_limit_default="500/hour") for _ in range(2)]
    assert 500 <= statuses(clients, 540).count(200) <= 520


def test_creating_and_searching_have_stricter_limits(limited):
    client = limited(rate_limit_create="1/hour", rate_limit_search="1/hour")
    assert [client.post("/v1/games").status_code for _ in range(2)] == [201, 429]
    position = deal(client).json["position"]
    asked = [{"level": "sharp", "effort": 1}] * 2 + [{"level": "sharp", "effort": 0}, {"level": "regular"}]
    answers = [client.post("/v1/bot-move", json={"position": position, **options}) for options in asked]
    assert [answer.status_code for answer in answers] == [200, 429, 200, 200]


def test_with_redis_stalled_or_down_each_process_keeps_the_limit_and_sharing_resumes(limited, start_redis):
    redis = start_redis()
    first, second = (limited(redis_url=redis.url, rate_limit_default="3/hour") for _ in range(2))
    with redis.stalled():
        assert statuses([first], 4) == [200, 200, 200, 429]
    redis.kill()
    assert statuses([second], 4) == [200, 200, 200, 429]
    redis.start()
    addresses = (f"127.0.1.{number}" for number in range(10_000))
    assert wait_for(lambda: deal(first, next(addresses)) and redis.client().keys("spades:rate:*"))


def test_forwarded_addresses_count_only_behind_a_trusted_proxy(limited):
    direct, proxied = (limited(rate_limit_default="1/hour", trusted_proxies=hops) for hops in (0, 1))
    claims = ["192.0.2.1", "192.0.2.2", "192.0.2.9, 192.0.2.1"]
    assert [deal(direct, **{"X-Forwarded-For": claim}).status_code for claim in claims] == [200, 429, 429]
    assert [deal(proxied, **{"X-Forwarded-For": claim}).status_code for claim in claims] == [200, 200, 429]


def test_one_ipv6_network_is_one_client(limited):
    client = limited(rate_limit_default="1/hour")
    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "::ffff:192.0.2.1", "192.0.2.1:50123"]
    assert [deal(client, address).status_code for address in addresses] == [200, 429, 200, 200, 429]


def test_any_origin_may_call_and_read_errors(offline_client):
    asked = {"Origin": "https://app.example", "Access-Control-Request-Method": "POST"}
    preflight = offline_client.options("/v1/games/any/join", headers=asked)
    assert preflight.status_code == 200
    for header in ("Authorization", "Content-Type", "Idempotency-Key", "Last-Event-ID", "X-API-Key"):
        assert header in preflight.headers["Access-Control-Allow-Headers"]
    assert set(preflight.headers["Access-Control-Allow-Methods"].split(", ")) == {method for method, _ in OPERATIONS}
    error = offline_client.post("/v1/games", headers=asked)
    assert (error.status_code, error.headers["Access-Control-Allow-Origin"]) == (503, "*")
    assert "Retry-After" in error.headers["Access-Control-Expose-Headers"]


def test_listed_origins_shut_out_the_rest(settings):
    client = app_with(settings, cors_origins=("https://app.example",)).test_client()
    ours, other = (deal(client, Origin=origin).headers for origin in ("https://app.example", "https://app.example.org"))
    assert (ours["Access-Control-Allow-Origin"], ours["Vary"]) == ("https://app.example", "Origin")
    assert ("Access-Control-Allow-Origin" in other, other["Vary"]) == (False, "Origin")


@pytest.mark.parametrize("api_keys", [(), ("first-key",)])
@pytest.mark.parametrize("key", ["app_mistyped", ""])
def test_a_key_that_is_not_known_is_refused_even_where_none_is_needed(settings, api_keys, key):
    client = app_with(settings, api_keys=api_keys).test_client()
    client.environ_base["HTTP_X_API_KEY"] = key
    answers = [client.post("/v1/games"), client.get("/v1/games"), client.post("/v1/deal"), client.get("/healthz")]
    assert [answer.status_code for answer in answers] == [401, 401, 401, 200]

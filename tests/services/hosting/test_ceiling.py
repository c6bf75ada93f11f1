"""The ceiling on stored data."""

from dataclasses import replace

from redis import Redis

from services.runtime.callers import caller
from services.runtime.ceiling import ceiling_mb, warn_if_nearly_full
from services.runtime.settings import Settings
from tests.api.test_monitoring import reading
from tests.hosted import HUMANS, ONE_HAND, Table, app_with, refused
from tests.support.player import Api
from tests.support.service import local_settings
from tests.support.waiting import wait_for
from tests.support.webhooks import key_of, write_apps


def test_only_the_private_redis_has_a_ceiling_by_default():
    private, own = Settings(), Settings(redis_url="redis://games")
    assert 0 < ceiling_mb(private) <= 2048
    assert ceiling_mb(own) is None
    assert ceiling_mb(replace(private, max_stored_mb=9000)) == ceiling_mb(replace(own, max_stored_mb=9000)) == 9000


def test_in_a_container_the_default_ceiling_follows_its_memory_limit(tmp_path, monkeypatch):
    def ceiling_with(limit):
        (tmp_path / limit).write_text(f"{limit}\n")
        monkeypatch.setattr("services.runtime.ceiling._CONTAINER_LIMIT", tmp_path / limit)
        return ceiling_mb(Settings())

    assert ceiling_with(str(512 << 20)) == 128 < ceiling_with("max")


def test_past_the_ceiling_nothing_new_is_stored_and_a_running_game_finishes(start_redis, tmp_path):
    server = start_redis()
    client = app_with(local_settings(tmp_path, redis_url=server.url), max_stored_mb=20).test_client()
    table = Table(client, rules=ONE_HAND)
    api = table.api
    with server.client() as redis:
        redis.setrange("ballast", 20 << 20, "x")
        wait_for(lambda: api.post("/v1/games").status == 503)
        stored = set(table.services.games.ids())
        assert table.finish() and table.view()["status"] == "finished"
        for answer in (
            api.post("/v1/games"),
            api.post("/v1/replays", table.replay()),
            table.post("rematch", "S"),
            table.post("review"),
            api.post("/v1/simulations", {"teams": {"NS": "casual", "EW": "casual"}}),
        ):
            assert "SPADES_MAX_STORED_MB" in refused(answer, 503, "overloaded")["detail"]
        assert set(table.services.games.ids()) == stored
        redis.delete("ballast")
    wait_for(lambda: api.post("/v1/games").status == 201)


def test_the_operator_is_warned_well_before_the_ceiling(start_redis, tmp_path, caplog):
    server = start_redis()
    app = app_with(local_settings(tmp_path, redis_url=server.url), max_stored_mb=20)
    api, services = Api(app.test_client()), app.extensions["spades"]
    server.client().setrange("ballast", 14 << 20, "x")
    services.queues.announce_worker()
    warning = api.get("/readyz").expect()["detail"]
    assert "New games will be refused at the ceiling" in warning
    warn_if_nearly_full(services)
    assert caplog.messages[-1] in warning
    metrics = api.get("/metrics").body.decode()
    assert 15 << 20 <= reading(metrics, "spades_stored_bytes") < reading(metrics, "spades_ceiling_bytes") == 20 << 20
    api.post("/v1/games").expect(201)


def test_one_address_has_a_daily_allowance_that_every_process_enforces(settings, tmp_path):
    rates = dict.fromkeys(("rate_limit_default", "rate_limit_create"), "99999/minute")
    limited = {"rate_limit": True, "daily_stored_mb": 1, "apps": write_apps(tmp_path / "apps.toml", studio={}), **rates}
    client, another_process = (app_with(settings, **limited).test_client() for _ in range(2))
    table = Table(client, seats=HUMANS)
    services, redis = table.services, Redis.from_url(settings.redis_url)

    def counted():
        caller.set("127.0.0.1")
        return services.daily_storage._counts.spent(services.daily_storage._limit, "stored", "127.0.0.1")[0]

    def fill_to(size):
        services.daily_storage.add(size - counted())

    for _ in range(20):
        table.post("leave", "S").expect()
        table.post("return", "S").expect()
    game_bytes = sum(redis.memory_usage(key, 0) for key in redis.keys(f"*:{table.id}"))
    assert game_bytes / 2 < counted() < game_bytes * 2

    fill_to((1 << 20) - 100)
    table.api.post("/v1/games").expect(201)
    answer = table.api.post("/v1/games")
    assert "1 MB of games a day" in refused(answer, 429, "rate_limited")["detail"]
    wait_for(lambda: another_process.post("/v1/games").status_code == 429, 10)
    assert client.post("/v1/games", environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 201
    assert client.post("/v1/games", headers={"X-API-Key": key_of("studio")}).status_code == 201

    table.step()
    fill_to(3 << 19)  # this shares the count, and so brings in what the other process stored
    fill_to((2 << 20) - 1)
    table.post("leave", "S").expect()
    refused(table.post("return", "S"), 429, "rate_limited")
    assert table.view()["status"]

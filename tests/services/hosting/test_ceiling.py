"""The ceiling on stored data."""

from dataclasses import replace

from services.runtime.ceiling import ceiling_mb
from services.runtime.settings import Settings
from tests.hosted import ONE_HAND, Table, app_with, refused
from tests.support.service import local_settings
from tests.support.waiting import wait_for


def test_only_the_private_redis_has_a_ceiling_by_default():
    private, own = Settings(), Settings(redis_url="redis://games")
    assert 0 < ceiling_mb(private) <= 2048
    assert ceiling_mb(own) is None
    assert ceiling_mb(replace(private, max_stored_mb=9000)) == ceiling_mb(replace(own, max_stored_mb=9000)) == 9000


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

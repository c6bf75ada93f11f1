"""Servers that were not set up for this service."""

from dataclasses import replace

import pytest

from app import create_app
from store.redis import fitness
from tests.support.player import Api, Player
from tests.support.redis_groups import start_cluster, start_watched
from tests.support.redis_server import make_certificate
from tests.support.service import local_settings, run_spades
from tests.support.waiting import wait_for

DOCUMENTED = ("~spades:*", "~rq:*", "&spades:*", "+@all", "-@dangerous", "+info")


def as_user(server, *rules):
    server.client().execute_command("ACL", "SETUSER", "spades", "on", ">secret", *rules)
    return server.url.replace("://", "://spades:secret@")


def api_of(tmp_path, **settings):
    return Api(create_app(local_settings(tmp_path, **settings)).test_client())


def test_the_start_names_a_missing_channel_and_an_evicting_policy_and_play_begins_once_granted(
    start_redis, start_service
):
    redis = start_redis("--maxmemory-policy", "allkeys-lru")
    service = start_service(redis_url=as_user(redis, *DOCUMENTED, "resetchannels"), search_workers=0)
    api = Api(service.url)
    for text in (service.output(), api.get("/readyz").expect(503)["detail"]):
        assert "no permission for PUBLISH, SUBSCRIBE" in text
        assert "allkeys-lru" in text
    assert api.post("/v1/games").expect(503)["code"] == "storage_unavailable"
    assert redis.client().keys("spades:{*") == []
    assert "ready at" not in service.output()

    as_user(redis, *DOCUMENTED)
    service.wait_to_print("ready at")
    assert "DELETES GAMES" in api.get("/readyz").expect()["detail"]
    redis.client().acl_log_reset()
    Player.create(service.url, rules={"max_hands": 1}, public=True).play_to_end()
    assert redis.client().acl_log() == []
    redis.client().config_set("maxmemory-policy", "noeviction")
    assert api.get("/readyz").expect() == {"status": "ok"}


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        (["-zadd"], "ZADD"),
        (["-rpush"], "RPUSH"),
        (["-@scripting"], "eval"),
        (["resetkeys", "~spades:*"], "LLEN"),
        (["resetkeys", "~rq:*"], "GET"),
        (["resetpass", ">another"], "password"),
    ],
)
def test_whatever_is_denied_is_named_and_nothing_is_stored(start_redis, tmp_path, rules, named):
    redis = start_redis()
    api = api_of(tmp_path, redis_url=as_user(redis, *DOCUMENTED, *rules))
    assert named in api.get("/readyz").expect(503)["detail"]
    api.post("/v1/games", {"public": True}).expect(503)
    assert redis.client().keys() == []


def test_a_channel_that_is_taken_away_in_play_leaves_the_game_as_it_was(start_redis, tmp_path):
    redis = start_redis()
    client = create_app(local_settings(tmp_path, redis_url=as_user(redis, *DOCUMENTED))).test_client()
    player = Player.create(client)
    view = player.view()
    as_user(redis, "resetchannels")
    player.act(view["legal_actions"][0], view["version"]).expect(503)
    assert player.view()["version"] == view["version"]


def test_a_user_without_info_can_play_and_is_told_what_is_unchecked(start_redis, tmp_path):
    api = api_of(tmp_path, redis_url=as_user(start_redis(), *DOCUMENTED, "-info"))
    api.post("/v1/games").expect(201)
    assert "Grant +info" in api.get("/readyz").json["detail"]


def test_an_old_redis_is_named(client, monkeypatch):
    monkeypatch.setattr(fitness, "MINIMUM_VERSION", (99, 10))
    assert "is too old: the service needs 99.10 or later" in Api(client).get("/readyz").expect(503)["detail"]


def test_a_write_is_acknowledged_only_once_a_replica_has_it_even_when_it_is_repeated(start_redis, tmp_path):
    master = start_redis("--repl-diskless-sync-delay", "0", tcp=True)
    replica = start_redis("--replicaof", "127.0.0.1", str(master.port), tcp=True)
    api = api_of(tmp_path, redis_url=master.url, wait_for_replicas=1)
    created = wait_for(lambda: (answer := api.post("/v1/games")).status == 201 and answer.json)
    player, view = Player(api, created["id"], created["tokens"]["S"]), created["view"]

    def move():
        return player.act(view["legal_actions"][0], view["version"])

    with replica.stalled():
        assert [move().status, move().status] == [503, 503]
        assert player.get().status == 200
    wait_for(lambda: move().status == 200)
    (log,) = replica.client().keys(f"*:log:{player.game_id}")
    assert replica.client().llen(log) == view["version"] + 2
    replica.kill()
    wait_for(lambda: "has 0 replicas, and each move waits for 1" in api.get("/readyz").json["detail"])


@pytest.mark.parametrize("kind", ["server", "cluster", "sentinel"])
def test_tls_trusts_the_authority_that_the_url_names_and_no_other(kind, start_redis, tmp_path):
    tls = make_certificate(tmp_path)
    queue = start_redis(tcp=True, tls=tls)
    url = {
        "server": lambda: queue.url,
        "cluster": lambda: start_cluster(start_redis, 2, tls)[1],
        "sentinel": lambda: start_watched(start_redis, tls).url,
    }[kind]()
    api = api_of(tmp_path, redis_url=url, queue_url=queue.url)
    created = api.post("/v1/games").expect(201)
    assert Player(api, created["id"]).events()
    assert api.get("/readyz").json["detail"].startswith("No worker")

    untrusting = api_of(tmp_path, redis_url=url.partition("?")[0], queue_url=queue.url)
    untrusting.get(f"/v1/games/{created['id']}").expect(503)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("rediss+sentinel://127.0.0.1:1/games?ssl_ca_certs=/no/such.pem", "/no/such.pem, which does not exist"),
        ("redis+sentinel://127.0.0.1:1/games?ssl_cert_reqs=none", "start it with rediss"),
        ("redis://:secret@127.0.0.1:1?socket_timeot=2", "socket_timeot"),
    ],
)
def test_a_query_that_cannot_work_stops_the_start(settings, url, cause):
    result = run_spades(replace(settings, redis_url=url), "serve")
    assert (result.returncode, cause in result.stderr, "secret" in result.stderr) == (2, True, False)

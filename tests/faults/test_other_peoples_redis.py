"""Servers that were not set up for this service."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import pytest
from click.testing import CliRunner

from app import create_app
from cli.main import main
from services.runtime.wiring import wire
from store.redis import fitness
from tests.hosted import ONE_HAND, Table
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


def test_the_start_names_a_missing_channel_and_an_evicting_policy_and_play_begins_once_both_are_mended(
    start_redis, start_service
):
    redis = start_redis("--maxmemory-policy", "allkeys-lru")
    service = start_service(redis_url=as_user(redis, *DOCUMENTED, "resetchannels"), search_workers=0)
    api = Api(service.url)
    for text in (service.output(), api.get("/readyz").expect(503)["detail"]):
        assert "no permission for PUBLISH, SUBSCRIBE" in text
        assert "allkeys-lru" in text

    as_user(redis, *DOCUMENTED)
    assert "no new game is stored" in api.get("/readyz").expect(503)["detail"]
    assert api.post("/v1/games").expect(503)["code"] == "storage_unavailable"
    assert "allkeys-lru" in run_spades(service.settings, "import", input="").stderr
    assert redis.client().keys("spades:{*") == []
    assert "ready at" not in service.output()

    redis.client().config_set("maxmemory-policy", "noeviction")
    service.wait_to_print("ready at")
    wait_for(lambda: api.post("/v1/games").status == 201)
    redis.client().acl_log_reset()
    Player.create(service.url, rules={"max_hands": 1}, public=True).play_to_end()
    assert redis.client().acl_log() == []
    assert api.get("/readyz").expect() == {"status": "ok"}


def test_a_volatile_policy_can_evict_nothing_that_is_relied_on(start_redis, tmp_path):
    redis = start_redis("--maxmemory-policy", "volatile-lru")
    client = create_app(local_settings(tmp_path, redis_url=redis.url)).test_client()
    first = client.post("/v1/games", headers={"Idempotency-Key": "once"}).json
    simulation = client.post("/v1/simulations", json={"teams": {"NS": "casual", "EW": "casual"}}).json["id"]
    client.delete(f"/v1/simulations/{simulation}")
    control = redis.client()
    control.set("evictable", 1, ex=1000)
    control.config_set("maxmemory", 1)
    wait_for(lambda: not control.info("keyspace")["db0"]["expires"])
    control.config_set("maxmemory", 0)
    assert client.post("/v1/games", headers={"Idempotency-Key": "once"}).json["id"] == first["id"]
    assert client.get(f"/v1/simulations/{simulation}").json["status"] == "cancelled"


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        (["-zadd"], "ZADD"),
        (["-rpush"], "RPUSH"),
        (["-@scripting"], "eval"),
        (["resetkeys", "~spades:*"], "BLPOP"),
        (["resetkeys", "~rq:*"], "DEL"),
        (["resetpass", ">another"], "password"),
    ],
)
def test_whatever_is_denied_is_named_and_nothing_is_stored(start_redis, tmp_path, rules, named):
    redis = start_redis()
    api = api_of(tmp_path, redis_url=as_user(redis, *DOCUMENTED, *rules))
    assert named in api.get("/readyz").expect(503)["detail"]
    api.post("/v1/games", {"public": True}).expect(503)
    assert redis.client().keys() == []


def test_a_permission_that_is_taken_away_in_play_leaves_the_game_as_it_was(start_redis, tmp_path):
    redis = start_redis()
    client = create_app(local_settings(tmp_path, redis_url=as_user(redis, *DOCUMENTED))).test_client()
    player, control = Player.create(client), redis.client()
    view, stored = player.view(), {key: control.dump(key) for key in control.scan_iter()}
    for rules in ("resetchannels", "-rpush", "-zadd", "-set", "resetkeys ~spades:*:now:* ~spades:*:log:*"):
        as_user(redis, *DOCUMENTED, *rules.split())
        player.act(view["legal_actions"][0], view["version"]).expect(503)
        assert {key: control.dump(key) for key in control.scan_iter()} == stored
    as_user(redis, *DOCUMENTED)
    player.move(view)


def test_without_info_games_are_stored_unless_there_is_a_ceiling_to_enforce(start_redis, tmp_path):
    url = as_user(start_redis(), *DOCUMENTED, "-info")
    free, capped = api_of(tmp_path, redis_url=url), api_of(tmp_path, redis_url=url, max_stored_mb=100)
    wire(local_settings(tmp_path, redis_url=url)).queues.announce_worker()
    assert "unchecked. Grant +info" in free.get("/readyz").expect()["detail"]
    assert "no new game is stored. Grant +info" in capped.get("/readyz").expect(503)["detail"]
    free.post("/v1/games").expect(201)
    capped.post("/v1/games").expect(503)


@pytest.mark.parametrize("kind", ["server", "cluster"])
def test_the_oldest_supported_redis_works_with_the_documented_permissions(start_redis, tmp_path, oldest_redis, kind):
    start = partial(start_redis, program=oldest_redis)
    queue = start()
    assert queue.client().info()["redis_version"].startswith(fitness.MINIMUM_VERSION_TEXT)
    nodes, url = start_cluster(start, 2) if kind == "cluster" else ([queue], queue.url)
    for node in nodes:
        as_user(node, *DOCUMENTED)
    url = url.replace("://", "://spades:secret@")
    settings = local_settings(tmp_path, redis_url=url, queue_url=as_user(queue, *DOCUMENTED))
    table = Table(create_app(settings).test_client(), rules=ONE_HAND, public=True)
    table.services.queues.announce_worker()
    assert table.api.get("/readyz").expect() == {"status": "ok"}
    table.finish()
    for node in nodes:  # the private Redis's guard against a full disk
        node.client().config_set("min-replicas-to-write", 1)
    table.api.post("/v1/games").expect(503)
    assert table.view()["status"] == "finished"


def test_an_old_redis_is_named(client, monkeypatch):
    monkeypatch.setattr(fitness, "MINIMUM_VERSION", (99, 10))
    assert "is too old: the service needs" in Api(client).get("/readyz").expect(503)["detail"]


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
        ("redis://:secret@127.0.0.1:1?timeout=2", "option 'timeout'"),
        ("redis+cluster://127.0.0.1:1?decode_responses=true", "option 'decode_responses'"),
        ("unix:///nowhere.sock?protocol=3", "protocol must be 2"),
        ("redis://127.0.0.1:1?socket_timeout=0", "socket_timeout must be at least 1"),
        ("redis://127.0.0.1:1?max_connections=1", "max_connections must be at least 16"),
    ],
)
def test_a_query_that_cannot_work_stops_the_start(settings, url, cause):
    settings = replace(settings, redis_url=url, queue_url=settings.redis_url)
    result = CliRunner().invoke(main, ["check"], env=settings.to_env())
    assert (result.exit_code, cause in result.stderr, "secret" in result.stderr) == (2, True, False)
    with pytest.raises(ValueError, match=cause):
        create_app(settings)


@pytest.mark.parametrize("kind", ["server", "cluster", "sentinel"])
def test_the_options_that_a_url_may_have_all_work(kind, start_redis, tmp_path):
    queue = start_redis(tcp=True)
    url = {
        "server": lambda: queue.url,
        "cluster": lambda: start_cluster(start_redis, 1)[1],
        "sentinel": lambda: start_watched(start_redis).url,
    }[kind]()
    options = "?db=0&client_name=spades&protocol=2&max_connections=16&health_check_interval=1"
    options += "&socket_timeout=5&socket_connect_timeout=5&socket_keepalive=true"
    settings = local_settings(tmp_path, redis_url=url + options, queue_url=queue.url + options)
    player = Player.create(create_app(settings).test_client())
    view = player.view()
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(player.get, f"/events?after={view['version']}&wait=20")
        player.move(view)
        assert waiting.result().expect()["events"]

"""A change is acknowledged only once a replica has it, if its master has lately had one."""

import pytest

from app import create_app
from store.redis import replicas
from tests.support.player import Api, Player
from tests.support.redis_groups import start_cluster
from tests.support.redis_server import free_port
from tests.support.service import local_settings
from tests.support.waiting import wait_for

AT_ONCE = ("--repl-diskless-sync-delay", "0")


@pytest.fixture
def master(start_redis):
    return start_redis(*AT_ONCE, tcp=True)


@pytest.fixture
def replica(start_redis, master):
    replica = start_redis("--replicaof", "127.0.0.1", str(master.port), tcp=True)
    wait_for(lambda: (master.replication("slave0") or {}).get("state") == "online")
    return replica


@pytest.fixture
def new_process(tmp_path):
    return lambda **settings: Api(create_app(local_settings(tmp_path, **settings)).test_client())


def create(api):
    created = wait_for(lambda: (answer := api.post("/v1/games")).status == 201 and answer.json)
    return Player(api, created["id"], created["tokens"]["S"]), created["view"]


@pytest.mark.parametrize("setting", [None, 1])
def test_a_change_waits_for_a_stalled_replica_even_when_it_is_repeated(master, replica, new_process, setting):
    api = new_process(redis_url=master.url, wait_for_replicas=setting)
    player, view = create(api)

    def move():
        return player.act(view["legal_actions"][0], view["version"])

    with replica.stalled():
        assert [move().status, move().status] == [503, 503]
        api.post("/v1/simulations", {"teams": {"NS": "casual", "EW": "casual"}}).expect(503)
        assert player.get().status == 200
    wait_for(lambda: move().status == 200)
    (log,) = replica.client().keys(f"*:log:{player.game_id}")
    assert replica.client().llen(log) == view["version"] + 2


def test_a_master_that_has_lost_its_replica_refuses_changes_for_a_while(master, replica, new_process, monkeypatch):
    create(new_process(redis_url=master.url))
    replica.kill()
    wait_for(lambda: master.replication("connected_slaves") == 0)
    stored = sorted(master.client().keys())

    api = new_process(redis_url=master.url)  # which never saw the replica
    api.post("/v1/games").expect(503)
    assert "has 0 replicas, and each change waits for 1" in api.get("/readyz").expect(503)["detail"]
    assert sorted(master.client().keys()) == stored
    new_process(redis_url=master.url, wait_for_replicas=0).post("/v1/games").expect(201)

    monkeypatch.setattr(replicas, "GRACE_SECONDS", 0)
    api.post("/v1/games").expect(201)
    new_process(redis_url=master.url, wait_for_replicas=1).post("/v1/games").expect(503)


def test_a_promoted_replica_takes_changes_at_once(master, replica, new_process):
    player, view = create(new_process(redis_url=master.url))
    master.kill()
    replica.client().replicaof("NO", "ONE")
    Player(new_process(redis_url=replica.url), player.game_id, player.token).move(view)


def test_in_a_cluster_only_the_master_with_a_replica_waits(start_redis, new_process):
    nodes, url = start_cluster(lambda *options, **how: start_redis(*options, *AT_ONCE, **how), 2)
    replica = start_redis(tcp=True, config=f"cluster-enabled yes\ncluster-port {(bus := free_port())}")
    nodes[0].client().execute_command("CLUSTER", "MEET", "127.0.0.1", replica.port, bus)
    master_id = nodes[0].client().execute_command("CLUSTER", "MYID")
    wait_for(lambda: master_id in replica.client().execute_command("CLUSTER", "NODES"))
    replica.client().execute_command("CLUSTER", "REPLICATE", master_id)
    wait_for(lambda: (nodes[0].replication("slave0") or {}).get("state") == "online")

    api = new_process(redis_url=url, queue_url=start_redis().url)
    wait_for(lambda: create(api) and replica.client().keys("*:log:*"))
    logs = sorted(nodes[0].client().keys("*:log:*"))
    replica.kill()
    wait_for(lambda: api.post("/v1/games").status == 503, 20)
    wait_for(lambda: api.post("/v1/games").status == 201, 20)
    assert nodes[1].client().keys("*:log:*") and set(logs) <= set(nodes[0].client().keys("*:log:*"))

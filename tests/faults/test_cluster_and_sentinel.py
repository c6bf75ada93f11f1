from redis import Redis

from tests.support.player import Api, Player
from tests.support.redis_server import DURABLE, free_port
from tests.support.service import run_spades
from tests.support.tables import all_move, playing
from tests.support.waiting import wait_for

SLOTS = 16384
LIVELY = 0.1


def test_games_spread_over_a_three_node_cluster_and_outlast_a_node_restart(start_redis, start_service):
    buses = [free_port() for _ in range(3)]
    nodes = [start_redis(*DURABLE, tcp=True, config=f"cluster-enabled yes\ncluster-port {bus}") for bus in buses]
    for index, node in enumerate(nodes):
        node.client().execute_command("CLUSTER", "ADDSLOTS", *range(index * SLOTS // 3, (index + 1) * SLOTS // 3))
        node.client().execute_command("CLUSTER", "MEET", "127.0.0.1", nodes[0].port, buses[0])
    for node in nodes:
        wait_for(lambda node=node: b"cluster_state:ok" in node.client().execute_command("CLUSTER", "INFO"))
    queue = start_redis()
    addresses = ",".join(f"127.0.0.1:{node.port}" for node in nodes)
    service = start_service(redis_url=f"redis+cluster://{addresses}", queue_url=queue.url, batch_workers=1)

    public = {Player.create(service.url, public=True).game_id for _ in range(40)}
    assert all(node.client().keys("*:log:*") for node in nodes)
    assert not queue.client().keys("*:log:*")
    api = Api(service.url)
    assert {game["id"] for game in api.get("/v1/games?limit=50").expect()["games"]} == public

    player = Player.create(service.url, rules={"max_hands": 1})
    player.play_to_end()
    assert api.post("/v1/replays", player.get("/replay").expect()).status == 201
    assert player.api.post(f"{player.path}/rematch", token=player.token).status in (200, 201)
    assert run_spades(service.settings, "export").stderr == "Exported 43 games.\n"

    simulation = api.post("/v1/simulations", {"teams": {"NS": "casual", "EW": "casual"}, "games": 2}).expect(202)
    wait_for(lambda: api.get(f"/v1/simulations/{simulation['id']}").expect()["status"] == "finished")

    with playing([service.url], count=8, move_seconds=LIVELY) as tables:
        nodes[0].kill()
        nodes[0].start()
        all_move(tables)
    assert all(table.check() for table in tables)


def test_play_goes_on_after_a_sentinel_failover(start_redis, start_service):
    master = start_redis("--repl-diskless-sync-delay", "0", tcp=True)
    replica = start_redis("--replicaof", "127.0.0.1", str(master.port), tcp=True)
    wait_for(lambda: replica.client().info("replication")["master_link_status"] == "up")
    watching = f"sentinel monitor games 127.0.0.1 {master.port} 1\nsentinel down-after-milliseconds games 2000"
    sentinel = start_redis("--sentinel", tcp=True, config=watching)
    wait_for(lambda: any(found["flags"] == "slave" for found in sentinel.client().sentinel_slaves("games")))
    addresses = f"127.0.0.1:{free_port()},127.0.0.1:{sentinel.port}"  # the first Sentinel is down
    service = start_service(redis_url=f"redis+sentinel://{addresses}/games")

    with playing([service.url], count=6, move_seconds=LIVELY) as tables:
        # Replication is asynchronous, so a failover keeps only what the replica had. Here it has everything.
        control = master.client()
        control.client_pause(60_000, all=False)
        wait_for(lambda: _offset(replica.client()) == _offset(control))
        master.kill()
        all_move(tables)
    assert replica.client().info("replication")["role"] == "master"
    assert all(table.check() and table.retries for table in tables)


def _offset(redis: Redis):
    return redis.info("replication")["master_repl_offset"]

from redis import Redis

from tests.support.player import Api, Player
from tests.support.redis_groups import start_cluster, start_watched
from tests.support.service import run_spades
from tests.support.tables import all_move, playing
from tests.support.waiting import wait_for

LIVELY = 0.1


def test_games_spread_over_a_three_node_cluster_and_outlast_a_node_restart(start_redis, start_service):
    nodes, url = start_cluster(start_redis, 3)
    queue = start_redis()
    service = start_service(redis_url=url, queue_url=queue.url, batch_workers=1, search_workers=0)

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
    master, replica, _, url = start_watched(start_redis)
    service = start_service(redis_url=url, search_workers=0)

    with playing([service.url], count=6, move_seconds=LIVELY) as tables:
        # Replication is asynchronous, so a failover keeps only what the replica had. Here it has everything.
        control = master.client()
        control.client_pause(60_000, all=False)
        wait_for(lambda: _offset(replica.client()) == _offset(control))
        master.kill()
        all_move(tables)
    assert replica.replication("role") == "master"
    assert all(table.check() and table.retries for table in tables)


def test_a_planned_failover_is_followed_before_the_old_master_is_told_and_loses_nothing(start_redis, start_service):
    master, replica, sentinel, url = start_watched(start_redis)
    service = start_service(redis_url=url, search_workers=0)

    with playing([service.url], count=6, move_seconds=LIVELY) as tables:
        # Left to itself the old master would step down in ten seconds, and that would move the clients too.
        master.client().execute_command("ACL", "SETUSER", "default", "-slaveof", "-replicaof", "-client")
        sentinel.client().execute_command("SENTINEL", "FAILOVER", "games")
        wait_for(lambda: replica.replication("role") == "master")
        all_move(tables)
        before = _offset(replica.client())
        all_move(tables)
        assert _offset(replica.client()) > before
    master.kill()
    assert all(table.check() for table in tables)


def _offset(redis: Redis):
    return redis.info("replication")["master_repl_offset"]

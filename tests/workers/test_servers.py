"""One installation whose queues span two Redis servers."""

from rq import Worker

from tests.support.player import Api, Player
from tests.support.tables import all_move, playing
from tests.support.waiting import wait_for


def jobs_taken(server):
    with server.client() as redis:
        return redis.info("commandstats").get("cmdstat_hgetall", {"calls": 0})["calls"]


def test_play_goes_on_when_either_queue_server_is_lost(start_redis, start_service):
    first, second = start_redis(), start_redis()
    service = start_service(queue_url=f"{first.url} {second.url}", search_workers=0)
    with playing([service.url], count=12, move_seconds=0.3) as tables:
        wait_for(lambda: jobs_taken(first) and jobs_taken(second), what="jobs on both servers")
        first.kill()
        all_move(tables)
        assert Api(service.url).get("/readyz").status == 200
        assert Player.create(service.url, dealer="N").wait_for_turn()["turn"] == "S"

        first.start()
        wait_for(lambda: jobs_taken(first), what="jobs on the server that came back")
        with second.stalled():
            all_move(tables)
    assert all(table.check() for table in tables)
    with first.client() as redis:
        assert len(Worker.all(redis)) == 1
        assert service.stop() == 0
        assert Worker.all(redis) == []

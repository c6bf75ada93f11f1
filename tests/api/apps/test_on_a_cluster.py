from services.apps.webhooks import Sender
from services.archiving.archiver import work_off
from tests.hosted import Table
from tests.support.redis_groups import start_cluster


def test_listing_results_webhooks_and_removal_work_on_a_cluster(
    app_with_apps, client_of, start_redis, settings, receiver
):
    nodes, url = start_cluster(start_redis, 3)
    studio = client_of(app_with_apps(redis_url=url, queue_url=settings.redis_url), "studio")
    tables = [Table(studio, players={"S": "ada"}, names={"S": "Ada"}) for _ in range(40)]
    assert all(node.client().keys("*:app-games") for node in nodes)
    as_of = studio.get("/v1/app/games").json["as_of"]
    for table in tables[:7]:
        table.post("resign", "S").expect()

    def ids(query):
        return [game["id"] for game in studio.get(f"/v1/app/games?limit=100&{query}").json["games"]]

    assert ids("player=ada&status=active") == [table.id for table in tables[:6:-1]]
    assert ids(f"updated_since={as_of}") == [table.id for table in tables[6::-1]]
    assert studio.get("/v1/app/players/ada").json["games"] == 7
    services = tables[0].services
    for thread in Sender(services, services.apps.by_name["studio"]).start():
        thread.join()
    assert len({each.id for each in receiver.accepted}) == 47
    assert studio.delete("/v1/app/players/ada").json == {"games": 40}
    assert {studio.delete(table.path).status_code for table in tables} == {204}
    work_off(services)
    left = {key.rpartition(b":")[2] for node in nodes for key in node.client().scan_iter()}
    assert left == {b"archive", b"last-departure"}  # neither names a game or a player

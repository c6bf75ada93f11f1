from services.archiving.archiver import work_off
from tests.hosted import Table, messages, refused


def test_a_games_only_person_deletes_it_and_its_stream_ends(client):
    table = Table(client, public=True)
    refused(table.delete(), 401, "unauthorized")
    with table.stream("?after=1") as stream:
        assert table.delete(seat="S").status == 204
        assert list(messages(stream.response)) == []
    for answer in (table.player().get(), table.player().get("/replay"), table.delete(seat="S")):
        refused(answer, 404, "not_found")
    work_off(table.services)
    with table.services.redis.client() as redis:
        assert redis.keys("spades:{*") == redis.keys("spades:{*:last-departure")


def test_nobody_deletes_a_game_in_which_another_has_a_seat(client):
    table = Table(client, seats={"N": "human", "S": "human"}, host="S")
    table.post("leave", "N").expect()
    refused(table.delete(seat="S"), 403, "forbidden")
    assert table.view()["status"] == "active"

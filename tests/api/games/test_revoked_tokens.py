"""A revoked token stops working at once, wherever it could be used."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosted import FRIENDS, Table, messages, refused
from tests.support.waiting import wait_for

PARTNERS = {"N": "human", "S": "human"}


@pytest.fixture
def waiting(client):
    return Table(client, seats=PARTNERS | {"E": "open"}, public=True, **FRIENDS)


def assert_refused_everywhere(table, seat):
    for route in ("", "/events", "/stream", "/hint"):
        refused(table.player(seat).get(route), 401, "unauthorized")
    for route in ("return", "rematch", "resign"):
        refused(table.post(route, seat), 401, "unauthorized")


def replace_north_and_deal(table):
    invite = table.put("N", "S", kind="open").expect()["invites"]["N"]
    table.post("join", invite=invite).expect()
    table.post("start", "S").expect()


def test_an_open_stream_ends_without_the_next_persons_cards(waiting):
    with waiting.stream(f"?token={waiting.tokens['N']}") as stream:
        chunks = iter(stream.response)
        next(chunks)
        replace_north_and_deal(waiting)
        assert [event for event in messages(chunks) if event.get("hands")] == []
    assert_refused_everywhere(waiting, "N")


def test_a_long_poll_is_refused(waiting, app):
    headers = {"Authorization": f"Bearer {waiting.tokens['N']}"}
    with ThreadPoolExecutor(1) as pool, waiting.services.redis.client() as redis:
        poll = pool.submit(app.test_client().get, f"{waiting.path}/events?wait=20", headers=headers)
        wait_for(lambda: redis.pubsub_channels(f"*{waiting.id}"))
        replace_north_and_deal(waiting)
        assert poll.result().status_code == 401


def test_repeating_a_join_never_brings_a_token_back(waiting):
    def join():
        return waiting.client.post(f"{waiting.path}/join", json={}, headers={"Idempotency-Key": "k"}).json

    waiting.put("W", "S", kind="open").expect()
    waiting.put("N", "S", kind="open").expect()
    seen = []
    for _ in range(4):
        joined = join()
        assert (join()["token"], joined["token"] in seen) == (joined["token"], False)
        seen.append(joined["token"])
        waiting.put(joined["seat"], "S", kind="open").expect()
    assert {waiting.api.get(waiting.path, token).status for token in seen} == {401}


def test_the_first_token_of_a_repeated_join_survives_anothers_revocation(client):
    table = Table(client, seats=PARTNERS | {"E": "open", "W": "open"})
    request = {"json": {"invite": table.invites["E"]}, "headers": {"Idempotency-Key": "k"}}
    token = client.post(f"{table.path}/join", **request).json["token"]
    table.put("N", "N", kind="open").expect()
    assert client.post(f"{table.path}/join", **request).json["token"] == token
    table.tokens["E"] = token
    table.put("E", "E", kind="open").expect()
    assert client.post(f"{table.path}/join", **request).status_code == 409


@pytest.mark.parametrize("where", [0, 1, 2])
def test_giving_up_a_seat_revokes_it_from_that_game_onward(client, where):
    tables = [Table(client, seats={"S": "human", "E": "human"})]
    for _ in range(2):
        tables[-1].post("resign", "S").expect()
        tables.append(tables[-1].rematch("S"))
        tables[-1].post("return", "E").expect()
    tables[where].put("E", "E", kind="cpu").expect()
    for table in tables[where:]:
        assert_refused_everywhere(table, "E")
    assert [table.view("E")["seat"] for table in tables[:where]] == ["E"] * where
    assert [table.view("S")["seat"] for table in tables] == ["S"] * 3
    assert [table.view()["seats"]["E"]["kind"] for table in tables] == ["human", "human", "cpu"]

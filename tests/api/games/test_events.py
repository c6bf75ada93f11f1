import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from services.hosting import feed
from store.redis.keys import game_channel
from tests.hosted import CPUS, ONE_HAND, Table, app_with, messages, refused, remember, skip_ahead, types
from tests.support.player import Api
from tests.support.redis_server import DURABLE
from tests.support.service import local_settings
from tests.support.waiting import wait_for


@pytest.fixture(autouse=True)
def close_streams(app):
    yield
    app.extensions["spades"].close_streams()


def subscribers(table):
    with table.services.redis.client() as redis:
        return redis.pubsub_numsub(game_channel(table.id))[0][1]


def test_events_are_paged_without_gaps(client):
    table = Table(client, seats=CPUS, rules=ONE_HAND)
    table.finish()
    pages = [table.player().get(f"/events?after={after}&limit=36").expect() for after in (0, 36, 72, 500)]
    assert [(page["next_after"], page["has_more"]) for page in pages] == [
        (36, True),
        (72, False),
        (72, False),
        (72, False),
    ]
    assert [event["seq"] for page in pages for event in page["events"]] == list(range(1, 73))


@pytest.mark.parametrize("query", ["after=-1", "after=x", "wait=31", "wait=nan", "limit=0", "afetr=1"])
def test_a_bad_query_is_refused_by_name(client, query):
    problem = refused(Table(client).player().get(f"/events?{query}"), 422, "invalid_request")
    assert list(problem["errors"]) == [query.partition("=")[0]]


def test_a_long_poll_is_woken_by_a_move_through_another_app(client, settings):
    table, other = Table(client), app_with(settings)
    with ThreadPoolExecutor() as pool:
        started = time.monotonic()
        poll = pool.submit(Api(other.test_client()).get, f"{table.path}/events?after=1&wait=30")
        wait_for(lambda: subscribers(table))
        table.step()
        assert types(poll.result().expect()["events"]) == ["bid"]
    assert time.monotonic() - started < 30  # it did not merely find the move on giving up
    wait_for(lambda: not subscribers(table))
    other.extensions["spades"].close_streams()


def test_a_long_poll_gives_up_empty(client):
    started = time.monotonic()
    page = Table(client).player().get("/events?after=1&wait=0.2").expect()
    assert page == {"events": [], "next_after": 1, "has_more": False}
    assert time.monotonic() - started >= 0.2


@pytest.mark.parametrize("seat", ["S", None])
def test_a_stream_carries_the_viewers_own_events_as_they_happen(client, seat):
    table = Table(client)
    with table.stream(f"?token={table.tokens[seat]}" if seat else "") as stream:
        assert stream.mimetype == "text/event-stream"
        events = messages(stream.response)
        seen = [next(events)]
        table.play_to_step(4)
        seen += islice(events, 4)
    assert seen == table.events(seat)
    assert list(seen[0]["hands"]) == ([seat] if seat else [])


def test_a_stream_resumes_from_the_header_before_the_query(client):
    table = Table(client)
    table.play_to_step(4)
    for headers, first in (({}, 2), ({"Last-Event-ID": "3"}, 4)):
        with table.stream("?after=1", **headers) as stream:
            assert next(messages(stream.response))["seq"] == first
    with table.stream(**{"Last-Event-ID": "²"}) as stream:
        assert stream.json["code"] == "invalid_request"


def test_a_quiet_stream_has_heartbeats_and_ends_if_its_game_is_deleted(client, monkeypatch):
    monkeypatch.setattr(feed, "HEARTBEAT_SECONDS", 0.01)
    table = Table(client)
    with table.stream("?after=1") as stream:
        chunks = iter(stream.response)
        assert list(islice(chunks, 3))[1:] == [b": heartbeat\n\n"] * 2
        assert table.services.games.delete_if_untouched(table.id, 2**53)
        assert list(messages(chunks)) == []


def test_a_stream_outlives_the_game_until_its_rematch(client):
    table = Table(client, rules=ONE_HAND)
    table.finish()
    with table.stream("?after=71") as stream:
        events = messages(stream.response)
        assert next(events)["type"] == "game_over"
        table.post("rematch", "S").expect(201)
        assert types(events) == ["rematch"]
    with table.stream("?after=73") as stream:
        assert stream.status_code == 204


def test_a_stream_ends_with_an_exhibition_or_an_abandoned_game(client, monkeypatch):
    exhibition, waiting = (
        Table(client, seats=CPUS, rules={"max_hands": 8, "target_score": 5000}),
        Table(client, seats={"N": "open"}),
    )
    with exhibition.stream() as stream:
        exhibition.finish()
        assert list(messages(stream.response)) == exhibition.events()
    with waiting.stream() as stream:
        skip_ahead(monkeypatch, 24 * 3600)
        waiting.work()
        assert [event["status"] for event in messages(stream.response)] == ["abandoned"]


def test_streams_and_long_polls_share_a_limit_and_free_their_places(settings):
    table = Table(app_with(settings, max_streams=2).test_client())
    with table.stream(), table.stream():
        refused(table.player().get("/stream"), 503, "overloaded")
        refused(table.player().get("/events?after=1&wait=1"), 503, "overloaded")
        assert table.player().get("/events?wait=1").expect()["events"]  # no need to wait, so no place is needed
    table.client.head(f"{table.path}/stream").close()
    with table.stream() as first, table.stream() as second:
        assert first.status_code == second.status_code == 200
    table.services.close_streams()


def test_shutting_down_ends_streams_and_long_polls(client, app):
    table = Table(client)
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(Api(app.test_client()).get, f"{table.path}/events?after=1&wait=30")
        wait_for(lambda: subscribers(table))
        with table.stream("?after=1") as stream:
            table.services.close_streams()
            assert list(messages(stream.response)) == []
        assert poll.result(timeout=25).expect()["events"] == []


def test_a_stream_carries_on_across_a_restart_of_redis(start_redis, tmp_path, monkeypatch):
    monkeypatch.setattr(feed, "HEARTBEAT_SECONDS", 3600)
    server = start_redis(*DURABLE)
    table = Table(app_with(local_settings(tmp_path, redis_url=server.url)).test_client())
    with table.stream() as stream, ThreadPoolExecutor() as pool:
        try:
            heard = pool.submit(lambda: types(islice(messages(stream.response), 2)))
            wait_for(lambda: subscribers(table))
            server.kill()
            server.start()
            table.step()
            assert heard.result(timeout=60) == ["dealt", "bid"]
        finally:
            table.services.close_streams()


def test_one_address_cannot_take_every_stream(settings):
    table = Table(app_with(settings, max_streams=10, rate_limit=True).test_client())
    elsewhere = {"REMOTE_ADDR": "127.0.0.2"}
    with table.stream(), table.stream():
        refused(table.player().get("/stream"), 429, "rate_limited")
        refused(table.player().get("/events?after=1&wait=1"), 429, "rate_limited")
        assert table.client.get(f"{table.path}/events?wait=1", environ_base=elsewhere).status_code == 200
    with table.stream() as first, table.stream() as second:
        assert first.status_code == second.status_code == 200
    table.services.close_streams()


def test_readers_learn_that_a_game_was_set_back(client, monkeypatch):
    monkeypatch.setattr(feed, "HEARTBEAT_SECONDS", 0.05)
    table = Table(client, dealer="E")
    set_back = remember(table.services, table.id)
    table.play_to_step(4)
    with table.stream("?after=5") as stream:
        set_back()
        assert list(messages(islice(stream.response, 1000))) == []
        assert next(stream.response, "ended") == "ended"
    assert table.player().get("/events?after=5&wait=30").expect() == {"events": [], "next_after": 1, "has_more": False}
    with table.stream("?after=5") as stream:
        table.step()
        assert next(messages(stream.response))["seq"] == 2


def test_woken_readers_leave_connections_for_moves(client, monkeypatch):
    table, reading, most = Table(client, dealer="E"), [], []
    records = table.services.games.records

    def slow_records(*arguments):
        reading.append(1)
        most.append(len(reading))
        time.sleep(0.02)
        reading.pop()
        return records(*arguments)

    monkeypatch.setattr(table.services.games, "records", slow_records)
    game = table.game()
    with ThreadPoolExecutor(80) as pool:
        polls = [pool.submit(feed.poll, table.services, game, 1, 10, 30) for _ in range(80)]
        table.step()
    assert all(poll.result()[0] for poll in polls)
    assert max(most) <= 16


@pytest.mark.parametrize(("method", "route", "status"), [("DELETE", "", 404), ("PUT", "/seats/S", 401)])
def test_a_long_poll_ends_at_once_with_its_game_or_its_token(app, method, route, status):
    table = Table(app.test_client())
    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(Api(app.test_client()).get, f"{table.path}/events?after=1&wait=30", table.tokens["S"])
        wait_for(lambda: subscribers(table))
        body = b'{"kind": "cpu"}' if method == "PUT" else None
        assert table.api.request(method, table.path + route, body, table.tokens["S"]).status < 300
        assert poll.result(timeout=20).status == status

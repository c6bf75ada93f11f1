"""Requests that have all read the game before any of them writes."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from services.hosting import turns
from store.redis.games import GameStore
from tests.hosted import HUMANS, ONE_HAND, SEATS, Table


@pytest.fixture
def race(app, monkeypatch):
    def run(*calls):
        together, own, save = threading.Barrier(len(calls), timeout=60), threading.local(), GameStore.save

        def save_together(*arguments):
            if not hasattr(own, "waited"):
                own.waited = together.wait()
            return save(*arguments)

        with monkeypatch.context() as patch, ThreadPoolExecutor(len(calls)) as pool:
            patch.setattr(GameStore, "save", save_together)
            return list(pool.map(lambda call: call(app.test_client()), calls))

    return run


def post(table, route, seat=None, /, headers=(), **body):
    headers = dict(headers) | ({"Authorization": f"Bearer {table.tokens[seat]}"} if seat else {})
    return lambda client: client.post(f"{table.path}/{route}", json=body, headers=headers)


def statuses(answers):
    return Counter(answer.status_code for answer in answers)


def test_one_of_many_different_moves_is_applied(client, race):
    table = Table(client)
    bids = [post(table, "actions", "S", action={"type": "bid", "bid": bid}, version=1) for bid in range(14)]
    assert statuses(race(*bids)) == {200: 1, 409: 13}
    assert table.view()["version"] == 2


def test_copies_of_one_move_all_succeed_and_it_is_applied_once(client, race):
    table = Table(client)
    assert statuses(race(*[post(table, "actions", "S", action={"type": "bid", "bid": 2}, version=1)] * 5)) == {200: 5}
    assert table.view()["version"] == 2


def test_two_workers_play_a_turn_once(client, race):
    table = Table(client, dealer="S")
    race(*[lambda _: turns.advance(table.services, table.id, None)] * 2)
    assert [event.get("seat") for event in table.events()] == [None, "W", "N", "E"]


def test_an_invite_seats_one_of_those_who_race_for_it(client, race):
    table = Table(client, seats={"N": "open"})
    assert statuses(race(*[post(table, "join", invite=table.invites["N"])] * 5)) == {200: 1, 409: 4}


def test_copies_of_one_join_share_its_token(client, race):
    table = Table(client, seats={"N": "open"})
    answers = race(*[post(table, "join", headers={"Idempotency-Key": "k"}, invite=table.invites["N"])] * 3)
    assert len({answer.json["token"] for answer in answers}) == 1


def test_strangers_racing_for_a_public_table_each_get_a_seat_of_their_own(client, race):
    table = Table(client, public=True, seats=dict.fromkeys(SEATS, "open"))
    answers = race(*[post(table, "join")] * 6)
    assert statuses(answers) == {200: 4, 409: 2}
    seated = [table.api.get(table.path, answer.json["token"]).expect() for answer in answers if "token" in answer.json]
    assert sorted(view["seat"] for view in seated) == sorted(SEATS)


def test_fresh_invites_are_not_lost_to_a_join(client, race):
    table = Table(client, seats={"N": "open", "E": "open"}, public=True)
    renewed, _ = race(post(table, "invites", "S"), post(table, "join", seat="N"))
    assert table.post("join", invite=renewed.json["invites"]["E"]).expect()["seat"] == "E"


def test_everyone_asking_for_a_rematch_makes_one_game(client, race):
    table = Table(client, seats=HUMANS, rules=ONE_HAND)
    table.finish()
    answers = race(*(post(table, "rematch", seat) for seat in SEATS))
    (rematch_id,) = {answer.json["id"] for answer in answers}
    assert sorted(table.services.games.ids()) == sorted([table.id, rematch_id])
    assert [event["rematch_id"] for event in table.events() if event["type"] == "rematch"] == [rematch_id]
    assert table.rematch("S").view()["status"] == "active"

"""Idempotency-Key on creating a game and on importing a replay."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.hosted.clock import now
from store.errors import StorageUnavailable
from store.redis import repeats
from store.redis.expiry import delete_expired
from store.redis.games import GameStore
from tests.api.contract import problem
from tests.hosted import ONE_HAND, Table, app_with

BODY = {"seats": {"N": "open", "E": "casual"}, "names": {"S": "Ada"}}


def create(client, body=BODY, key="k", address="127.0.0.1", path="/v1/games", **headers):
    headers |= {"Idempotency-Key": key}
    return client.post(path, json=body, headers=headers, environ_base={"REMOTE_ADDR": address})


def timeless(answer):
    assert answer.status_code == 201, answer.text
    return answer.json | {"view": answer.json["view"] | {"server_time": None}}


def stored(app):
    return list(app.extensions["spades"].games.ids())


@pytest.mark.parametrize("body", [BODY, {"dealer": "S"}, {"rules": {"deck": "jokers"}, "seed": 2**63 - 1}])
def test_a_repeat_gets_the_first_answer_however_the_game_has_moved_on(client, app, body):
    first = timeless(create(client, body))
    client.post(f"/v1/games/{first['id']}/leave", headers={"Authorization": f"Bearer {first['tokens']['S']}"})
    assert timeless(create(client, dict(reversed(body.items())))) == first
    assert stored(app) == [first["id"]]


def test_another_body_under_the_key_is_refused(client, app):
    create(client)
    problem(create(client, BODY | {"hints": False}), 422, "idempotency_key_reused")
    problem(create(client, key="k" * 256), 422, "invalid_request")
    assert len(stored(app)) == 1


def test_a_key_is_one_callers_own(settings):
    client = app_with(settings, api_keys=("one", "two")).test_client()
    callers = [("10.0.0.1", "one"), ("10.0.0.2", "one"), ("10.0.0.1", "two")]
    answers = [create(client, address=address, **{"X-API-Key": key}).json for address, key in callers]
    assert len({answer["tokens"]["S"] for answer in answers}) == len({answer["id"] for answer in answers}) == 3


def test_it_is_kept_for_a_day_with_nothing_of_the_request_or_its_answer(client, app):
    first = create(client, key="a-key-of-my-own").json
    with app.extensions["spades"].redis.client() as redis:
        (key,) = redis.keys("spades:*:repeat:*")
        kept = str([key, redis.hgetall(key)])
        for seconds, left in ((86_300, 1), (86_400, 0)):
            delete_expired(app.extensions["spades"].redis, now() + 1000 * seconds)
            assert redis.exists(key) == left
    assert not any(secret in kept for secret in ("a-key-of-my-own", "Ada", first["id"], first["tokens"]["S"]))
    assert create(client, key="a-key-of-my-own").json["tokens"] != first["tokens"]


def test_racing_copies_make_one_game(app):
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: timeless(create(app.test_client(), {})), range(6)))
    assert answers == answers[:1] * 6
    assert len(stored(app)) == 1


@pytest.mark.parametrize(("owner", "step"), [(GameStore, "save"), (repeats, "mark_done")])
def test_a_request_that_was_cut_short_is_finished_by_its_repeat(client, app, monkeypatch, owner, step):
    def fail(*_):
        raise StorageUnavailable

    with monkeypatch.context() as patch:
        patch.setattr(owner, step, fail)
        assert create(client).status_code == 503
    created = create(client).json
    assert stored(app) == [created["id"]]
    assert (
        client.get(f"/v1/games/{created['id']}", headers={"Authorization": f"Bearer {created['tokens']['S']}"}).json[
            "seat"
        ]
        == "S"
    )


def test_a_repeat_brings_back_neither_a_revoked_seats_cards_nor_a_deleted_game(client, app):
    for key in ("revoked", "deleted"):
        created = create(client, {}, key).json
        path, headers = f"/v1/games/{created['id']}", {"Authorization": f"Bearer {created['tokens']['S']}"}
        if key == "revoked":
            client.put(f"{path}/seats/S", json={"kind": "cpu"}, headers=headers)
        else:
            client.delete(path, headers=headers)
    assert create(client, {}, "revoked").json["view"]["position"]["hands"] == {}
    problem(create(client, {}, "deleted"), 404, "not_found")
    assert len(stored(app)) == 1


def test_a_replay_is_imported_once_and_a_refused_one_does_not_use_up_the_key(client, app):
    table = Table(client, rules=ONE_HAND, level="casual")
    table.finish()
    replay = table.replay()
    problem(create(client, replay | {"scores": {"NS": 9999}}, path="/v1/replays"), 422, "invalid_replay")
    first, second = (create(client, replay, path="/v1/replays").json["id"] for _ in range(2))
    assert (first, set(stored(app))) == (second, {table.id, first})
    problem(create(client, replay | {"seats": {}}, path="/v1/replays"), 422, "idempotency_key_reused")

import time
from email.utils import formatdate
from itertools import pairwise
from types import SimpleNamespace

import pytest

from engine.hosted.clock import now
from services.apps import posting, webhooks
from services.hosting import turns
from store.redis.keys import bucket_of
from tests.hosted import HUMANS, ONE_HAND, Table, skip_ahead
from tests.support.waiting import wait_for
from tests.support.webhooks import SECRET, Receiver

DAY = 24 * 3600


def deliver(services, sender=None):
    """Does studio's job as a worker would, and waits for it. With no `sender`, the worker has just been started."""
    sender = sender or webhooks.Sender(services, services.apps.by_name["studio"])
    for thread in sender.start():
        thread.join()
    return sender


def announced(receiver):
    return sorted((each.message["data"]["version"], each.message["type"]) for each in receiver.accepted)


def test_each_turn_of_a_person_and_the_end_are_announced_with_the_game_as_listed(studio, services, receiver):
    table = Table(studio, rules=ONE_HAND, players={"S": "ada"}, metadata={"day": 1}, turn_seconds=600)
    wanted = []
    while True:
        (listed,) = studio.get("/v1/app/games").json["games"]
        if listed["turn"] in ("S", None):
            kind = "game.turn" if listed["turn"] else "game.finished"
            wanted.append({"type": kind, "timestamp": listed["updated_at"], "data": listed})
        if listed["turn"] is None:
            break
        table.step()
    table.post("rematch", "S").expect(201)
    deliver(services)
    messages = [each.message for each in receiver.accepted if each.message["data"]["id"] == table.id]
    assert sorted(messages, key=lambda message: message["data"]["version"]) == wanted
    assert len(wanted) == 15 and len({each.id for each in receiver.tried}) == len(receiver.tried)
    assert (receiver.badly_signed, services.outbox.backlog()) == (0, {})


def test_comings_and_goings_announce_a_turn_only_when_someone_is_newly_to_move(studio, services, receiver):
    table = Table(studio, seats=HUMANS | {"N": "open"})
    joined = table.join("N")["view"]["version"]
    table.post("leave", "E").expect()
    table.post("leave", "S").expect()
    back = table.post("return", "S").expect()["view"]["version"]
    deliver(services)
    assert announced(receiver) == [(joined, "game.turn"), (back, "game.turn")]


def test_a_look_and_a_bid_are_one_turn_and_so_is_a_whole_pass(studio, services, receiver):
    table = Table(studio, seats=HUMANS, rules={"blind_nil": True, "blind_nil_behind": None, "nil_pass": 4})
    for seat, bid in zip("SWNE", (3, 0, 3, 3), strict=True):
        for action in ({"type": "look"}, {"type": "bid", "bid": bid}):
            table.post("actions", seat, action=action, version=table.game().version).expect()
    table.play_until(lambda game: not game.hand.passing)
    deliver(services)
    turns_announced = sorted(
        (each.message["data"]["version"], each.message["data"]["turn"]) for each in receiver.accepted
    )
    assert "".join(seat for _, seat in turns_announced) == "SWNE" + "WE" + "S"


def test_undo_resignation_and_abandonment_are_announced(studio, services, receiver, monkeypatch):
    solo, waiting = Table(studio), Table(studio, seats={"N": "open"})
    solo.step()
    undone = solo.undo().expect()["view"]["version"]
    resigned = solo.post("resign", "S").expect()["view"]["version"]
    skip_ahead(monkeypatch, DAY + 1)
    turns.advance(services, waiting.id, None)
    deliver(services)
    ends = [(resigned, "game.finished"), (waiting.view()["version"], "game.abandoned")]
    assert announced(receiver) == sorted([(1, "game.turn"), (undone, "game.turn"), *ends])
    assert {each.message["data"]["winner"] for each in receiver.accepted} == {None, "EW"}


def test_nothing_is_recorded_with_no_url_or_for_an_imported_replay(client, studio, rival, services):
    table = Table(rival, rules=ONE_HAND)
    table.finish()
    Table(client)
    assert studio.post("/v1/replays", json=table.replay()).status_code == 201
    assert services.outbox.backlog() == {}


@pytest.mark.parametrize("status", [500, 404, 307])
def test_a_refused_webhook_is_tried_again_later_under_the_same_id(studio, services, receiver, monkeypatch, status):
    Table(studio)
    receiver.answer = lambda _delivery: status
    deliver(services)
    assert (len(receiver.tried), services.outbox.backlog()["studio"].waiting) == (1, 1)
    assert services.outbox.due(now()) == {}
    receiver.answer = lambda _delivery: 200
    skip_ahead(monkeypatch, 60)
    deliver(services)
    assert receiver.tried == receiver.accepted * 2 and services.outbox.backlog() == {}


def test_after_410_nothing_is_sent_or_lost_until_the_worker_restarts(studio, services, receiver, monkeypatch):
    Table(studio)
    receiver.answer = lambda _delivery: 410
    sender = deliver(services)
    receiver.answer = lambda _delivery: 200
    Table(studio)
    skip_ahead(monkeypatch, DAY)
    deliver(services, sender)
    assert len(receiver.tried) == 1
    deliver(services)
    assert len(receiver.accepted) == 2


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_holds_back_all_of_an_apps_webhooks(studio, services, receiver, monkeypatch, as_date):
    Table(studio)
    receiver.answer = lambda _delivery: 429
    receiver.retry_after = formatdate(time.time() + 600, usegmt=True) if as_date else "600"
    sender = deliver(services)
    assert services.outbox.due(now() + 500_000) == {}
    receiver.answer = lambda _delivery: 200
    Table(studio)
    deliver(services, sender)
    assert len(receiver.tried) == 1
    skip_ahead(monkeypatch, 601)
    deliver(services, sender)
    assert len(receiver.accepted) == 2


@pytest.mark.parametrize("header", ["soon", "-5", "Mon, 01 Jan 99999999999 00:00:00 GMT"])
def test_a_retry_after_that_makes_no_sense_is_ignored(studio, services, receiver, header):
    Table(studio)
    receiver.answer, receiver.retry_after = lambda _delivery: 503, header
    assert not deliver(services).paused
    assert "studio" in services.outbox.due(now() + 4000)


@pytest.mark.parametrize("order", [1, -1])
def test_a_receiver_that_has_any_one_of_the_secrets_can_verify(app_with_apps, client_of, receiver, order):
    app = app_with_apps({"webhook_secret": [SECRET, "whsec_" + "B" * 32][::order]})
    deliver(Table(client_of(app, "studio")).services)
    assert (len(receiver.accepted), receiver.badly_signed) == (1, 0)


def test_webhooks_that_fail_together_are_retried_apart():
    waits = {webhooks.next_try(0, 60_000) - 60_000 for _ in range(50)}
    assert len(waits) > 25 and min(waits) >= 48_000 and max(waits) <= 72_000


def test_waits_double_from_seconds_to_a_day_and_then_it_is_given_up(monkeypatch):
    monkeypatch.setattr(webhooks, "_JITTER", 0)
    tries = [0]
    while following := webhooks.next_try(0, tries[-1]):
        tries.append(following)
    waits = [(later - earlier) // 1000 for earlier, later in pairwise(tries)]
    assert waits[:5] == [3, 3, 6, 12, 24] and waits[-2:] == [DAY, DAY] and len(tries) == 19


def test_a_stalled_or_dead_receiver_is_a_failure_until_the_webhook_expires(studio, services, receiver, monkeypatch):
    monkeypatch.setattr(posting, "ANSWER_SECONDS", 0.05)
    receiver.answer = lambda _delivery: receiver.closing.wait(60) and 500
    Table(studio)
    deliver(services)
    assert services.outbox.backlog()["studio"].waiting == 1
    receiver.__exit__()
    skip_ahead(monkeypatch, 3 * DAY)
    deliver(services)
    assert services.outbox.backlog() == {}


def test_a_receiver_that_keeps_failing_is_tried_slowly(app_with_apps, client_of, receiver, monkeypatch):
    pauses = []
    monkeypatch.setattr(webhooks, "time", SimpleNamespace(sleep=lambda _seconds: pauses.append(len(receiver.tried))))
    monkeypatch.setattr(webhooks, "_FIRST_RETRY_MS", 600_000)
    receiver.answer = lambda _delivery: 200 if len(receiver.tried) == 23 else 503
    studio = client_of(app_with_apps({"webhook_connections": 1}), "studio")
    tables = [Table(studio) for _ in range(25)]
    deliver(tables[0].services)
    assert (len(receiver.tried), pauses) == (25, [21, 22])


def test_a_webhook_that_a_killed_worker_had_taken_is_sent_by_another(studio, services, receiver, monkeypatch):
    table = Table(studio)
    assert services.outbox.claim("studio", bucket_of(table.id), now(), now() + 10_000)
    deliver(services)
    assert receiver.tried == []
    skip_ahead(monkeypatch, 11)
    deliver(services)
    assert announced(receiver) == [(1, "game.turn")]


def test_a_waiting_webhook_loses_an_erased_id(studio, services, receiver):
    Table(studio, seats=HUMANS, players={"S": "ada", "N": "bo"})
    studio.delete("/v1/app/players/ada")
    deliver(services)
    assert [each.message["data"]["players"] for each in receiver.accepted] == [{"N": "bo"}]


def test_the_backlog_is_bounded_and_keeps_the_newest(app_with_apps, client_of, receiver):
    table = Table(client_of(app_with_apps({"webhook_backlog": 64}), "studio"), rules=ONE_HAND)
    table.finish()
    assert table.services.outbox.backlog() == {"studio": (2, 13)}
    metrics = table.client.get("/metrics").text
    assert 'spades_webhook_backlog{app="studio"} 2.0' in metrics
    deliver(table.services)
    assert announced(receiver)[-1] == (table.view()["version"], "game.finished")


def test_a_real_worker_serves_one_app_while_anothers_receiver_stalls(app_with_apps, client_of, receiver, start_worker):
    receiver.answer = lambda _delivery: receiver.closing.wait(120) and 500
    with Receiver() as prompt:
        app = app_with_apps({"webhook_connections": 2}, {"webhook_url": prompt.url})
        for _ in range(100):  # at two tries every 15 seconds, these outlast the wait below
            Table(client_of(app, "studio"))
        start_worker("webhooks", app.extensions["spades"].settings)
        wait_for(lambda: len(receiver.tried) >= 2)
        table = Table(client_of(app, "rival"), rules=ONE_HAND)
        table.finish()
        wait_for(lambda: len(prompt.accepted) >= 15)
    assert announced(prompt)[-1] == (table.view()["version"], "game.finished")
    assert len(receiver.tried) < 15 and not receiver.accepted

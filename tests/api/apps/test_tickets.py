import json
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from services.apps.webhooks import Sender
from services.ranking import matching, tickets
from store.errors import AtCapacity, StorageUnavailable
from store.redis.connections import Database
from tests.api.contract import CheckedClient, check
from tests.hosted import refused, skip_ahead
from tests.support.player import Api, Player
from tests.support.redis_groups import start_cluster


class Ticket:
    def __init__(self, client, key=None, **options):
        self.api = Api(client)
        self.created = post(client, key, **options).expect(201)
        self.token, self.path = self.created["token"], f"/v1/tickets/{self.created['id']}"

    def get(self, query=""):
        return self.api.get(self.path + query, self.token).expect()

    def cancel(self):
        return self.api.request("DELETE", self.path, token=self.token)

    def view(self):
        return Player(self.api, self.get()["game_id"], self.token).view()

    @property
    def status(self):
        return self.get()["status"]


def post(client, key=None, **options):
    body = json.dumps({"bots_after": None} | options).encode()
    return Api(client).request("POST", "/v1/tickets", body, None, {"Idempotency-Key": key} if key else None)


def seats_by_token(services):
    return Counter(token for each in services.games.ids() for token in services.games.load(each).access.tokens if token)


@pytest.mark.parametrize("rules", ["classic", "cutthroat"])
def test_four_tickets_make_a_table_and_their_tokens_play_it(app, rules):
    client = CheckedClient(app)
    four = [Ticket(client, name=name, rules=rules, turn_seconds=2) for name in "ABCD"]
    assert [each.created["status"] for each in four] == ["waiting"] * 3 + ["matched"]
    views = [each.view() for each in four]
    assert [view["seat"] for view in views] == [each.get()["seat"] for each in four]
    assert [view["seats"][view["seat"]]["name"] for view in views] == list("ABCD")
    game = app.extensions["spades"].games.load(views[0]["id"])
    assert (game.status, game.setup.hints, game.setup.undo) == ("active", False, False)
    assert game.setup.rules.partners == (rules == "classic")
    assert game.deadline == game.setup.created + 30_000
    refused(four[0].cancel(), 409, "game_started")


def test_tickets_meet_only_on_the_same_terms(client, studio, rival):
    three = [Ticket(studio, rules={"target_score": 500}) for _ in range(3)]
    others = [Ticket(client), Ticket(rival), Ticket(studio, rules="whiz"), Ticket(studio, turn_seconds=None)]
    others.append(Ticket(studio, player="ada", pool="ranked"))
    assert {each.status for each in three + others} == {"waiting"}
    assert Ticket(studio, level="sharp", turn_seconds=30).created["status"] == "matched"
    assert {each.status for each in others} == {"waiting"}


def test_cpus_fill_the_table_when_a_worker_or_a_waiting_request_finds_it_due(client, services, monkeypatch):
    held = Ticket(client, bots_after=0.2, level="casual")
    assert held.get("?wait=20")["status"] == "matched"
    assert [seat["level"] for seat in held.view()["seats"].values()] == ["casual", "casual", None, "casual"]
    swept = Ticket(client, bots_after=15)
    skip_ahead(monkeypatch, 15)
    matching.sweep(services)
    assert services.tickets.load(swept.created["id"]).status == "matched"


def test_a_long_poll_is_woken_by_a_match_or_a_cancellation(app):
    with ThreadPoolExecutor() as pool:
        for ending, status in (
            (Ticket.cancel, "cancelled"),
            (lambda _: [Ticket(app.test_client()) for _ in "abc"], "matched"),
        ):
            ticket = Ticket(app.test_client())
            assert ticket.get("?wait=0.05")["status"] == "waiting"
            poll = pool.submit(Api(app.test_client()).get, f"{ticket.path}?wait=30", ticket.token)
            with pytest.raises(TimeoutError):
                poll.result(0.2)
            ending(ticket)
            assert poll.result(20).json["status"] == status


def test_a_ticket_expires_unless_it_is_asked_about_and_leaves_nothing(client, studio, services, monkeypatch):
    asked, left, of_app = Ticket(client), Ticket(client), Ticket(studio, player="ada")
    skip_ahead(monkeypatch, 20)
    assert asked.status == "waiting"
    skip_ahead(monkeypatch, 20)
    assert [Ticket(client).created["status"] for _ in range(2)] == ["waiting"] * 2  # the expired one makes no fourth
    assert (asked.status, left.status, left.cancel().status) == ("waiting", "expired", 204)
    skip_ahead(monkeypatch, 550)
    matching.sweep(services)
    assert services.tickets.load(of_app.created["id"]).status == "waiting"
    for seconds in (11, 0, 24 * 3600):
        skip_ahead(monkeypatch, seconds)
        matching.sweep(services)
    refused(asked.api.get(asked.path, asked.token), 404, "not_found")
    with services.redis.client() as redis:
        assert redis.keys("*{tickets}*") == []


def test_only_its_token_or_its_app_reaches_a_ticket(client, studio, rival):
    ticket, other = Ticket(studio), Ticket(client)
    for method in ("GET", "DELETE"):
        refused(Api(client).request(method, ticket.path), 401, "unauthorized")
        refused(Api(client).request(method, ticket.path, token=other.token), 401, "unauthorized")
        refused(Api(rival).request(method, ticket.path), 403, "forbidden")
        refused(Api(studio).request(method, other.path), 403, "forbidden")
    assert [studio.delete(ticket.path).status_code for _ in range(2)] == [204, 204]
    assert studio.get(ticket.path).json["status"] == "cancelled"
    refused(post(client, player="ada"), 403, "forbidden")


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"pool": "ranked"}, "player"),
        ({"partner": "bo"}, "player"),
        ({"player": "bo", "partner": "bo"}, "partner"),
        ({"player": "ada", "partner": "bo", "rules": "cutthroat"}, "partner"),
        ({"player": "ada", "pool": "a/b"}, "pool"),
        ({"bots_after": -1}, "bots_after"),
    ],
)
def test_a_bad_ticket_is_refused_by_name(studio, options, field):
    assert refused(post(studio, **options), 422, "invalid_request")["detail"].startswith(field)


def test_an_idempotency_key_gives_its_caller_the_same_ticket(studio, rival):
    first = Ticket(studio, "k", player="ada")
    assert Ticket(studio, "k", player="ada").created == first.created
    assert Ticket(rival, "k", player="ada").token != first.token
    refused(post(studio, "k", player="bo"), 422, "idempotency_key_reused")
    second = Ticket(studio, player="ada", rules="whiz")
    assert Ticket(studio, "k", player="ada").created == first.created | {"status": "cancelled"}
    assert second.status == "waiting"


def test_partners_wait_for_each_other_and_the_app_hears_of_each_seat(studio, services, receiver):
    ada = Ticket(studio, player="ada", partner="bo", bots_after=0)
    Ticket(studio, player="bo", partner="ada").cancel()
    Ticket(studio, player="bo", partner="someone else")
    strangers = [Ticket(studio, player=name) for name in ("cy", "di", "ed")]
    assert ada.status == "waiting"
    bo = Ticket(studio, player="bo", partner="ada")
    assert {ada.get()["seat"], bo.get()["seat"]} in ({"N", "S"}, {"E", "W"})
    assert sorted(each.status for each in strangers) == ["matched", "matched", "waiting"]

    for thread in Sender(services, services.apps.by_name["studio"]).start():
        thread.join()
    told = {each.id: each.message for each in receiver.accepted if each.message["type"] == "ticket.matched"}
    assert len(told) == 4
    assert ada.get() | {"player": "ada", "pool": None} in [message["data"] for message in told.values()]
    check({"$ref": "#/components/schemas/TicketWebhook"}, told.popitem()[1])


def test_the_limits_count_only_waiting_tickets(app_with_apps, client_of, monkeypatch):
    monkeypatch.setattr(tickets, "MOST_PER_APP", 3)
    monkeypatch.setattr(tickets, "MOST_PER_ADDRESS", 2)
    app = app_with_apps(rate_limit=True)
    studio, here, there = client_of(app, "studio"), app.test_client(), app.test_client()
    there.environ_base["REMOTE_ADDR"] = "192.0.2.1"
    first, *_ = (Ticket(client) for client in (here, here, there))
    assert "2 tickets" in refused(post(here), 429, "rate_limited")["detail"]
    refused(post(there), 503, "overloaded")
    first.cancel()
    Ticket(there)
    for player in ("ada", "bo", "cy", "ada"):
        Ticket(studio, player=player)
    refused(post(studio), 429, "rate_limited")


def test_a_ticket_counts_toward_its_address_s_daily_storage(app_with_apps, monkeypatch):
    monkeypatch.setattr(tickets, "_BYTES_OF_A_TICKET", 1 << 20)
    client = app_with_apps(rate_limit=True, daily_stored_mb=1).test_client()
    Ticket(client)
    assert "1 MB" in refused(post(client), 429, "rate_limited")["detail"]


def test_only_a_table_outside_a_pool_has_a_rematch(studio):
    for pool, status in (("ranked", 403), (None, 201)):
        ticket = Ticket(studio, player="ada", pool=pool, bots_after=0)
        path = f"/v1/games/{ticket.created['game_id']}"
        ticket.api.post(f"{path}/resign", {}, ticket.token).expect()
        ticket.api.post(f"{path}/rematch", {}, ticket.token).expect(status)


def test_a_ticket_waits_while_there_is_no_room_for_its_game(client, services, monkeypatch):
    def full(*_arguments, **_options):
        raise AtCapacity

    with monkeypatch.context() as patched:
        patched.setattr(services.queues, "require_room", full)
        assert Ticket(client, bots_after=0).cancel().status == 204
    with monkeypatch.context() as patched:
        patched.setattr(matching, "open_table", full)  # the room runs out just after the seat is promised
        skip_ahead(monkeypatch, 2)
        late = Ticket(client, bots_after=0)
        assert [(each["status"], each["game_id"]) for each in (late.created, late.get())] == [("waiting", None)] * 2
        refused(late.cancel(), 409, "game_started")
    assert late.view()["status"] == "active"


def test_erasing_a_player_cancels_every_ticket_that_names_them(studio, rival, stored_bytes):
    own = Ticket(studio, player="user-ada", name="Ada Byron", partner="bo")
    named = [Ticket(studio, player=player, partner="user-ada") for player in ("bo", "cy")]
    others = [Ticket(studio, player="di", partner="user-ada2"), Ticket(rival, player="bo", partner="user-ada")]
    assert "Ada Byron" in stored_bytes()
    studio.delete("/v1/app/players/user-ada")
    assert [each.status for each in (own, *named, *others)] == ["cancelled"] * 3 + ["waiting"] * 2
    for each in others:
        each.cancel()
    assert "user-ada" not in stored_bytes()
    assert "Ada Byron" not in stored_bytes()


def test_wherever_a_process_dies_each_ticket_gets_one_seat_or_is_cancelled(studio, services, monkeypatch):
    """A script that fails just before or just after it runs stands for a kill, or for an answer that was lost."""
    chance, run = random.Random(1), Database.run

    def unreliable(*arguments, **options):
        if chance.random() < 0.15:
            if chance.random() < 0.5:
                run(*arguments, **options)
            raise StorageUnavailable("killed")
        return run(*arguments, **options)

    def insist(request):
        while (answer := request()).status == 503:
            pass
        return answer

    made, cancelled = [], set()
    with monkeypatch.context() as faults:
        faults.setattr(Database, "run", unreliable)
        for number in range(60):
            made.append(insist(lambda key=str(number): post(studio, key, bots_after=5)).expect(201))
            victim = chance.choice(made[-4:])["id"]
            if (
                number % 3 == 0
                and insist(lambda id=victim: Api(studio).request("DELETE", f"/v1/tickets/{id}")).status == 204
            ):
                cancelled.add(victim)
            with suppress(StorageUnavailable):
                matching.sweep(services)
    skip_ahead(monkeypatch, 30)
    matching.sweep(services)
    assert cancelled
    assert services.tickets.promised_tables() == []
    _check_seats(studio, services, made, cancelled)


def _check_seats(client, services, made, cancelled):
    assert list(seats_by_token(services).values()) == [1] * (len(made) - len(cancelled))
    for ticket in made:
        found = client.get(f"/v1/tickets/{ticket['id']}").json
        assert found["status"] == ("cancelled" if ticket["id"] in cancelled else "matched")
        if found["game_id"]:
            assert Player(Api(client), found["game_id"], ticket["token"]).view()["seat"] == found["seat"]


def test_racing_tickets_and_cancellations_on_a_cluster(app_with_apps, client_of, start_redis, settings, monkeypatch):
    app = app_with_apps(redis_url=start_cluster(start_redis, 3)[1], queue_url=settings.redis_url)
    cancelled = set()

    def queue(number):
        ticket = Ticket(client_of(app, "studio"), player=f"player-{number}", pool="ranked", bots_after=60)
        if number % 3 == 0 and ticket.cancel().status == 204:
            cancelled.add(ticket.created["id"])
        return ticket.created

    with ThreadPoolExecutor(8) as pool:
        made = list(pool.map(queue, range(40)))
    skip_ahead(monkeypatch, 90)
    matching.sweep(services := app.extensions["spades"])
    _check_seats(client_of(app, "studio"), services, made, cancelled)

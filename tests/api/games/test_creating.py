import pytest

from tests.hosted import CPUS, HUMANS, ONE_HAND, SEATS, Table, app_with, refused, skip_ahead, types
from tests.support.player import Api


def test_an_empty_body_is_the_solo_game(client):
    answer = Api(client).post("/v1/games", {})
    created = answer.expect(201)
    view = created["view"]
    assert answer.headers["Location"] == f"/v1/games/{created['id']}"
    assert (list(created["tokens"]), created["invites"]) == (["S"], {})
    assert (view["seat"], view["turn"], view["status"], view["version"], view["seeded"]) == (
        "S",
        "S",
        "active",
        1,
        False,
    )
    assert [seat["level"] for seat in view["seats"].values()] == ["regular", "regular", None, "regular"]
    assert {seat: len(cards) for seat, cards in view["position"]["hands"].items()} == {"S": 13}
    assert len(view["legal_actions"]) == 14


@pytest.mark.parametrize(
    ("seats", "kinds"),
    [
        ({"north": "OPEN"}, "open cpu human cpu"),
        ({"N": "human"}, "human cpu cpu cpu"),
        ({"S": "sharp"}, "cpu cpu cpu cpu"),
        ({"S": "open", "W": "open"}, "cpu cpu open open"),
    ],
)
def test_seats_that_are_left_out(client, seats, kinds):
    assert [seat["kind"] for seat in Table(client, seats=seats).view()["seats"].values()] == kinds.split()


def test_whoever_hands_out_several_tokens_sees_no_cards(client):
    assert Table(client, seats=HUMANS).created["view"]["position"]["hands"] == {}


def test_a_seed_fixes_the_whole_game_and_no_seed_does_not(client):
    def hands(**options):
        table = Table(client, seats=CPUS, rules={"max_hands": 2}, **options)
        table.finish()
        return table.replay()["hands"]

    assert hands(seed=-(2**63)) == hands(seed=-(2**63))
    assert hands()[0]["deal"] != hands()[0]["deal"]


def test_a_seeded_game_is_dealt_as_the_stateless_route_deals(client):
    dealt = Api(client).post("/v1/deal", {"seed": 5}).expect()["position"]["hands"]
    table = Table(client, seats=HUMANS, seed=5)
    assert {seat: table.view(seat)["position"]["hands"][seat] for seat in SEATS} == dealt


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"seats": {"N": "robot"}}, "seats.N"),
        ({"names": {"S": "two\nlines"}}, "names.S"),
        ({"turn_seconds": 0}, "turn_seconds"),
        ({"hints": "no"}, "hints"),
        ({"rules": {"target": 300}}, "rules.target"),
        ({"pubic": True}, "pubic"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_stored(client, app, body, field):
    assert field in refused(Api(client).post("/v1/games", body), 422, "invalid_request")["errors"]
    assert list(app.extensions["spades"].games.ids()) == []


def test_no_token_or_invite_is_stored(client):
    table = Table(client, seats={"N": "open"})
    table.join("N")
    with table.services.redis.client() as redis:
        stored = b"".join(redis.get(key) for key in redis.keys("*:now:*"))
    stored += "".join(table.stored_log()).encode()
    assert b"human" in stored
    assert not [code for code in (*table.tokens.values(), *table.invites.values()) if code.encode() in stored]


@pytest.mark.parametrize("game_id", ["unknown", "{g1}", "x" * 500, "é"])
def test_an_unknown_id_is_not_found(client, game_id):
    for route in ("", "/events", "/stream", "/replay", "/hint"):
        refused(Api(client).get(f"/v1/games/{game_id}{route}"), 404, "not_found")


def test_creating_is_refused_while_the_queue_is_full(settings):
    client = app_with(settings, max_queued_jobs=2).test_client()
    for _ in range(2):
        Table(client, seats=CPUS)
    answer = Api(client).post("/v1/games", {"seats": CPUS})
    refused(answer, 503, "overloaded")
    assert "Retry-After" in answer.headers
    assert Table(client).view()["status"] == "active"  # people's games have a queue of their own


def test_the_public_list_pages_newest_first_and_follows_status(client, monkeypatch):
    def listed(query):
        ids, cursor = [], ""
        while cursor is not None:
            page = Api(client).get(f"/v1/games?limit=2{query}{cursor and f'&cursor={cursor}'}").expect()
            ids, cursor = ids + [game["id"] for game in page["games"]], page["next_cursor"]
        return ids

    tables = []
    for _ in range(5):
        skip_ahead(monkeypatch, 1)
        tables.insert(0, Table(client, public=True, seats={"N": "open"}, rules=ONE_HAND))
        Table(client)
    ids = [table.id for table in tables]
    assert listed("") == listed("&status=waiting") == ids

    tables[1].join("N")
    tables[3].join("N")
    tables[3].finish()
    assert listed("&status=waiting") == ids[::2]
    assert (listed("&status=active"), listed("&status=finished"), listed("")) == ([ids[1]], [ids[3]], ids)
    refused(Api(client).get("/v1/games?cursor=nonsense"), 422, "invalid_request")


def test_a_rematch_is_the_same_table_without_its_seed(client):
    table = Table(client, seats={"N": "open"}, rules=ONE_HAND, seed=3, turn_seconds=60, hints=False)
    table.join("N", name="Bea")
    refused(table.post("rematch", "S"), 409, "game_not_finished")
    table.post("leave", "N").expect()
    table.finish()
    refused(table.post("rematch"), 401, "unauthorized")

    first, second = (table.post("rematch", seat).expect(201) for seat in "SN")
    assert first["view"]["seats"]["N"]["away"]  # until North asks too
    assert first["id"] == second["id"] == table.view()["rematch_id"] != table.id
    assert types(table.events())[-2:] == ["game_over", "rematch"]
    view = second["view"]
    assert (view["seat"], view["seeded"], view["turn_seconds"], view["hints"]) == ("N", False, 60, False)
    assert view["seats"]["N"] == {"kind": "human", "name": "Bea", "level": None, "away": False}
    assert (view["position"]["dealer"], view["position"]["rules"]["max_hands"]) == ("S", 1)
    assert table.api.get(f"/v1/games/{view['id']}", table.tokens["S"]).expect()["seat"] == "S"

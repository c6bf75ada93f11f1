"""Contests: everyone plays the same deals once, and nobody sees them early."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from app import create_app
from engine.hosted.clock import now
from schemas.views import time_json
from services.hosting import tables, turns
from services.ranking import contests
from services.replays.checking import Check
from services.replays.transfer import Importer, export_all
from store.errors import StorageUnavailable
from tests.api.games.test_fair_deals import verify
from tests.hosted import Table, refused, skip_ahead
from tests.support.player import Api
from tests.support.postgres_server import on_both_databases

HOUR = 3600


def create(client, **options):
    body = {"hands": 2, "closes_at": time_json(now() + 1000 * HOUR), "level": "casual"} | options
    return Api(client).post("/v1/app/contests", body)


@pytest.fixture
def contest(studio):
    return create(studio).expect(201)


def enter(client, contest, **players):
    return Table(client, contest=contest["id"], players=players, seats=dict.fromkeys(players, "human"))


def try_entry(client, contest, **options):
    return Api(client).post("/v1/games", {"contest": contest["id"], "players": {"S": "ada"}} | options)


def standings(client, contest, query=""):
    return Api(client).get(f"/v1/app/contests/{contest['id']}/standings{query}").expect()


def ranking(client, contest):
    return [(row["rank"], row["players"], row["matchpoints"]) for row in standings(client, contest)["standings"]]


def overbid(table):
    view = table.view("S")
    table.post("actions", "S", action={"type": "bid", "bid": 13}, version=view["version"]).expect()


@pytest.mark.parametrize("partners", [True, False])
def test_every_entry_plays_all_the_same_hands_and_is_scored_against_the_others(studio, partners):
    rules = {"partners": partners, "target_score": 50, "losing_score": -1}
    contest = create(studio, rules=rules, metadata={"day": 1}).expect(201)
    assert (contest["hands"], contest["level"], contest["metadata"]) == (2, "casual", {"day": 1})
    ada, bo, reckless = (enter(studio, contest, S=name) for name in ("ada", "bo", "cy"))
    overbid(reckless)
    for table in (ada, bo, reckless):
        table.finish()
    replay = ada.replay()
    verify(replay)
    assert replay["hands"] == bo.replay()["hands"]  # the CPUs answer the same moves in the same way
    assert [hand["deal"] for hand in reckless.replay()["hands"]] == [hand["deal"] for hand in replay["hands"]]
    assert (len(replay["hands"]), replay["end_reason"], replay["fixed_length"]) == (2, "max_hands", True)
    assert replay["deal_commitment"] == contest["deal_commitment"]
    copy = ada.api.post("/v1/replays", reckless.replay()).expect(201)["id"]
    assert ada.api.get(f"/v1/games/{copy}/replay").expect() == reckless.replay() | {"id": copy}
    assert list(Check(ada.services)) == []

    side = "NS" if partners else "S"

    def lead(by_side):
        return by_side[side] - (sum(by_side.values()) - by_side[side]) / (len(by_side) - 1)

    def leads(table):
        return [
            lead({name: lines["total"] for name, lines in hand["result"].items()}) for hand in table.replay()["hands"]
        ]

    won = sum((ours > theirs) + (ours == theirs) / 2 for ours, theirs in zip(leads(ada), leads(reckless), strict=True))
    rows = {row["game_id"]: row for row in standings(studio, contest)["standings"]}
    assert [rows[table.id]["matchpoints"] for table in (ada, bo, reckless)] == [25 + 25 * won] * 2 + [100 - 50 * won]
    assert rows[ada.id]["rank"] == rows[bo.id]["rank"]
    assert (rows[ada.id]["side"], rows[ada.id]["players"]) == (side, {"S": "ada"})
    assert rows[ada.id]["points"] == pytest.approx(lead(replay["scores"]))
    first = standings(studio, contest, "?limit=2")
    last = standings(studio, contest, f"?limit=2&cursor={first['next_cursor']}")
    assert (first["standings"] + last["standings"], last["next_cursor"]) == (list(rows.values()), None)


@on_both_databases
def test_a_player_enters_once_however_the_requests_race_or_fail(app, client_of, studio, contest, monkeypatch):
    def fail(*_arguments, **_options):
        raise StorageUnavailable

    with monkeypatch.context() as patched:
        patched.setattr(tables, "open_table", fail)
        assert try_entry(studio, contest).status == 503
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: try_entry(client_of(app, "studio"), contest), range(4)))
    accepted, *others = sorted(answers, key=lambda answer: answer.status)
    game_id = accepted.expect(201)["id"]
    assert [refused(answer, 409, "already_entered")["game_id"] for answer in others] == [game_id] * 3
    refused(try_entry(studio, contest, players={"S": "bo", "N": "ada"}, seats={"N": "open"}), 409, "already_entered")
    assert studio.delete(f"/v1/games/{game_id}").status_code == 204
    refused(try_entry(studio, contest), 409, "already_entered")

    for path, body in (
        ("/v1/games", {"contest": contest["id"], "players": {"S": "bo"}}),
        ("/v1/app/contests", {"hands": 1, "closes_at": contest["closes_at"]}),
    ):
        first, second = (studio.post(path, json=body, headers={"Idempotency-Key": "k"}) for _ in range(2))
        assert (first.status_code, second.status_code, first.json["id"]) == (201, 201, second.json["id"])


@pytest.mark.parametrize("meanwhile", ["nothing", "resign", "give up"])
def test_an_entry_counts_if_its_commit_fails_after_the_game_is_saved(studio, contest, monkeypatch, meanwhile):
    def save_and_fail(*arguments, open_table=tables.open_table, **options):
        open_table(*arguments, **options)
        raise StorageUnavailable

    with monkeypatch.context() as patched:
        patched.setattr(tables, "open_table", save_and_fail)
        assert try_entry(studio, contest).status == 503
    (listed,) = studio.get("/v1/app/games").json["games"]
    table = Table.stored(studio, listed["id"], {})
    table.tokens["S"] = table.post("seats/S/token").expect()["token"]
    if meanwhile != "nothing":
        (table.post("resign", "S") if meanwhile == "resign" else table.put("S", "S", kind="cpu")).expect()
    assert refused(try_entry(studio, contest), 409, "already_entered")["game_id"] == table.id


def test_what_would_make_an_entry_unlike_the_others_is_refused(app, studio, rival, contest):
    position = Api(studio).post("/v1/deal", {}).expect()["position"]
    for field, options in (
        *((name, {name: value}) for name, value in (("rules", {}), ("level", "casual"), ("dealer", "E"), ("seed", 0))),
        *((name, {name: value}) for name, value in (("position", position), ("pool", "a"), ("public", True))),
        ("seats.N", {"seats": {"N": "sharp"}}),
        ("seats", {"seats": {"S": "casual"}, "players": {}}),
        ("players.S", {"players": {}}),
        ("players.N", {"seats": {"N": "open"}}),
        ("players.S", {"seats": {"N": "open"}, "players": {"N": "a", "S": "a"}}),
    ):
        assert list(refused(try_entry(studio, contest, **options), 422, "invalid_request")["errors"]) == [field]
    refused(try_entry(app.test_client(), contest), 403, "forbidden")
    refused(try_entry(rival, contest), 404, "not_found")
    refused(Api(rival).get(f"/v1/app/contests/{contest['id']}/standings"), 404, "not_found")

    table = Table(studio, contest=contest["id"], players={"S": "ada", "N": "bo"}, seats={"N": "open"}, hints=True)
    refused(table.post("join", invite=table.invites["N"], player="cy"), 403, "forbidden")
    table.join("N")
    refused(table.api.request("PUT", f"{table.path}/seats/E", b'{"kind": "cpu", "level": "sharp"}'), 403, "forbidden")
    refused(table.post("cut", "S", text="a"), 403, "forbidden")
    refused(table.player("S").get("/hint"), 403, "hints_disabled")
    refused(table.undo(), 409, "cannot_undo")
    table.finish()
    refused(table.post("rematch", "S"), 403, "forbidden")


def test_limits(studio, contest, monkeypatch):
    for field, value in (("hands", 0), ("hands", 51), ("closes_at", "2020-01-01T00:00:00Z"), ("closes_at", "soon")):
        assert field in refused(create(studio, **{field: value}), 422, "invalid_request")["errors"]
    monkeypatch.setattr(contests, "MOST_OPEN_CONTESTS", 1)
    monkeypatch.setattr(contests, "MOST_ENTRANTS", 1)
    refused(create(studio), 403, "forbidden")
    enter(studio, contest, S="bo")
    refused(try_entry(studio, contest), 403, "forbidden")


def test_a_game_is_sealed_until_the_close_which_ends_those_in_play(app, studio, rival, contest, monkeypatch):
    done, idle, late = (enter(studio, contest, S=name) for name in ("ada", "bo", "cy"))
    done.finish()
    idle.play_until(lambda game: game.hands_finished == 1 and not game.cpu_to_move)
    stranger, routes = app.test_client(), ("", "/events", "/stream", "/replay", "/replay/text", "/replay/hands/1")
    for method, route in (*(("GET", route) for route in routes), ("GET", "/review"), ("POST", "/review")):

        def status(client, token=None, method=method, route=route):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            with client.open(done.path + route, method=method, headers=headers) as answer:
                return answer.json["code"] if answer.status_code == 403 else "shown"

        assert [status(stranger), status(rival), status(stranger, idle.tokens["S"])] == ["sealed"] * 3
        assert [status(stranger, done.tokens["S"]), status(studio)] == ["shown"] * 2
    assert stranger.get("/v1/games").json["games"] == []
    refused(Api(stranger).post(f"{done.path}/invites/check", {"invite": "any"}), 403, "sealed")

    view = late.view("S")
    skip_ahead(monkeypatch, HOUR)
    assert stranger.get(f"{done.path}/replay").status_code == 200
    assert late.post("actions", "S", action=view["legal_actions"][0], version=view["version"]).status == 409
    assert idle.id in idle.services.games.due(now(), 10)
    turns.advance(idle.services, idle.id, None)
    assert [table.view()["status"] for table in (idle, late)] == ["abandoned"] * 2
    refused(try_entry(studio, contest, players={"S": "di"}), 409, "game_over")
    assert ranking(studio, contest) == [(1, {"S": "ada"}, 50), (2, {"S": "bo"}, 25), (3, {"S": "cy"}, 0)]


def test_quitters_score_nothing_and_no_cpu_plays_the_deals_out_for_them(studio, contest):
    table = enter(studio, contest, S="ada", N="bo", E="cy")
    table.play_until(lambda game: game.hands_finished == 1)
    table.put("S", "S", kind="cpu").expect()
    table.put("E", "E", kind="cpu").expect()
    assert table.view()["status"] == "active"
    table.put("N", "N", kind="cpu").expect()
    assert (table.view()["status"], len(table.replay()["hands"])) == ("abandoned", 1)
    assert sorted((len(players), score) for _, players, score in ranking(studio, contest)) == [(1, 0), (2, 0)]
    refused(try_entry(studio, contest), 409, "already_entered")


def test_a_player_who_never_came_to_the_table_may_enter_again(studio, contest):
    table = Table(studio, contest=contest["id"], players={"S": "bo", "N": "ada"}, seats={"N": "open"})
    table.post("start", "S").expect()
    table.finish()
    assert ranking(studio, contest) == [(1, {"S": "bo"}, 50)]
    try_entry(studio, contest).expect(201)


@on_both_databases
def test_erasing_a_player_changes_no_other_score_and_deleting_a_game_removes_its_row(studio, contest):
    ada, bo, cy = (enter(studio, contest, S=name) for name in ("ada", "bo", "cy"))
    overbid(cy)
    for table in (ada, bo, cy):
        table.finish()
    scores = {players["S"]: score for _, players, score in ranking(studio, contest)}
    assert studio.delete("/v1/app/players/cy").status_code == 200
    del scores["cy"]
    assert {players["S"]: score for _, players, score in ranking(studio, contest)} == scores
    assert b'"cy"' not in b"".join(line for _, line in export_all(ada.services))
    assert studio.delete(bo.path).status_code == 204
    assert [players for _, players, _ in ranking(studio, contest)] == [{"S": "ada"}]


def test_a_contest_goes_on_from_an_export(services, studio, contest, client_of, tmp_path):
    done, playing = enter(studio, contest, S="ada"), enter(studio, contest, S="bo")
    done.finish()
    before, lines = standings(studio, contest), list(export_all(services))
    with services.redis.client() as redis:
        redis.flushdb()
    restored = create_app(replace(services.settings, database_url=f"sqlite:///{tmp_path}/new.sqlite"))
    importer = Importer(restored.extensions["spades"])
    for _, line in lines:
        importer.add(line)
    importer.finish()
    client = client_of(restored, "studio")
    assert standings(client, contest) == before
    refused(try_entry(client, contest, players={"S": "bo"}), 409, "already_entered")
    newcomer = enter(client, contest, S="cy")
    assert newcomer.view("S")["position"] == Api(client).get(playing.path, playing.tokens["S"]).expect()["position"]

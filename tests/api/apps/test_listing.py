import json
import time
from datetime import datetime, timedelta, timezone
from itertools import product

import pytest

from services.apps import listing
from services.archiving.archiver import work_off
from tests.api.contract import problem
from tests.hosted import HUMANS, ONE_HAND, Table, skip_ahead


def page(client, **query):
    answer = client.get("/v1/app/games", query_string=query)
    assert answer.status_code == 200, answer.text
    return answer.json


def pages(client, **query):
    yield (found := page(client, **query))
    while found["next_cursor"]:
        yield (found := page(client, **query, cursor=found["next_cursor"]))


def ids(client, **query):
    return [game["id"] for found in pages(client, **query) for game in found["games"]]


def test_a_game_is_listed_as_it_stands(studio):
    table = Table(studio, players={"S": "ada"}, metadata={"day": 3}, rules=ONE_HAND, seed=1)
    fixed = {"id": table.id, "players": {"S": "ada"}, "metadata": {"day": 3}}
    fixed |= dict.fromkeys(("previous_id", "pool", "contest"))
    for act in (table.view, table.step, table.finish):
        act()
        view = table.view()
        moving = {
            name: view[name] for name in ("status", "version", "turn", "scores", "winner", "end_reason", "deadline")
        }
        if view["winner"]:
            outcome = "win" if view["winner"] == "NS" else "loss"
            moving["results"] = {"S": {"player": "ada", "outcome": outcome, "quit": False, "stand_in_moves": 0}}
        assert page(studio)["games"] == [fixed | moving | {"updated_at": table.events()[-1]["at"]}]
    assert view["winner"] in ("NS", "EW")


def test_every_mix_of_filters_pages_through_the_right_games_in_order(studio):
    made = []
    for number in range(24):
        if number == 10:
            time.sleep(0.002)  # `updated_since` also finds a game saved earlier in the same millisecond
            midway = page(studio)["as_of"]
        player, waiting = ("ada", "bo", "ada2")[number % 3], number % 2
        table = Table(studio, players={"S": player}, seats={"N": "open"} if waiting else {})
        made.append((table.id, player, "waiting" if waiting else "active", number >= 10))
    for player, status, since in product((None, "ada", "nobody"), (None, "waiting", "finished"), (None, midway)):
        wanted = [
            game_id
            for game_id, its_player, its_status, late in reversed(made)
            if player in (None, its_player) and status in (None, its_status) and (late or not since)
        ]
        assert ids(studio, player=player, status=status, updated_since=since, limit=5) == wanted


def test_games_that_change_during_paging_are_never_repeated_and_are_found_with_as_of(studio):
    tables = [Table(studio) for _ in range(6)]
    walk = pages(studio, limit=2)
    seen = [next(walk)]
    tables[5].step()  # shown already
    tables[0].step()  # not yet shown
    seen += walk
    assert [game["id"] for found in seen for game in found["games"]] == [table.id for table in tables[:0:-1]]
    assert len({found["as_of"] for found in seen}) == 1
    assert ids(studio, updated_since=seen[-1]["as_of"]) == [tables[0].id, tables[5].id]


def test_a_save_from_a_machine_with_a_slow_clock_is_not_missed(studio, monkeypatch):
    as_of = page(studio)["as_of"]
    skip_ahead(monkeypatch, -60)
    table = Table(studio)
    assert ids(studio, updated_since=as_of) == [table.id]


def test_a_new_token_does_not_reorder_the_list(studio):
    first, second = Table(studio), Table(studio)
    studio.post(f"{first.path}/seats/S/token")
    assert ids(studio) == [second.id, first.id]


def test_a_page_reads_only_its_own_games_and_results_read_none(studio, services, monkeypatch):
    for _ in range(12):
        Table(studio, players={"S": "ada"}).post("resign", "S").expect()
    work_off(services)
    read, load_many = [], services.games.load_many
    monkeypatch.setattr(services.games, "load_many", lambda game_ids: load_many(read.extend(game_ids) or game_ids))
    monkeypatch.delattr(type(services.games), "load")
    assert len(page(studio, player="ada", status="finished", limit=3)["games"]) == 3
    assert studio.get("/v1/app/players/ada").json["games"] == 12
    assert len(read) == 4  # one more than the page, to tell whether another follows


def test_times_are_read_as_people_write_them(studio):
    table = Table(studio)
    for shift, wanted in ((-5, [table.id]), (5, [])):
        moment = datetime.now(timezone(timedelta(hours=2))) + timedelta(minutes=shift)
        for text in (moment.isoformat(), moment.isoformat(" ", "seconds"), moment.strftime("%Y-%m-%dt%H:%M:%S%z")):
            assert ids(studio, updated_since=text) == wanted
            unescaped = studio.get(f"/v1/app/games?updated_since={text.replace(' ', '%20')}").json
            assert [game["id"] for game in unescaped["games"]] == wanted
    assert ids(studio, updated_since="0001-01-01T00:00:00Z") == [table.id]
    for year in (2300, 9999):
        assert ids(studio, updated_since=f"{year}-12-31T23:59:59Z") == []


@pytest.mark.parametrize(
    "query",
    [
        "updated_since=2026-01-31T09:30:00",
        "updated_since=yesterday",
        "cursor=12",
        f"cursor={10**15 - 1}.1.a",
        "limit=101",
        "player=",
    ],
)
def test_a_bad_filter_is_named(studio, query):
    refusal = problem(studio.get(f"/v1/app/games?{query}"), 422, "invalid_request")
    assert list(refusal["errors"]) == [query.partition("=")[0]]


def test_replays_stream_under_the_same_filters_and_can_be_imported(studio):
    finished = Table(studio, players={"S": "ada"}, metadata={"day": 1}, rules=ONE_HAND)
    finished.finish()
    Table(studio, players={"S": "ada"}), Table(studio, players={"S": "bo"})
    assert len(studio.get("/v1/app/replays").text.splitlines()) == 3
    (line,) = studio.get("/v1/app/replays?player=ada&status=finished").text.splitlines()
    assert json.loads(line) == finished.replay() | {"players": {"S": "ada"}, "metadata": {"day": 1}}
    assert studio.post("/v1/replays", json=json.loads(line)).status_code == 201


def test_a_stream_of_replays_has_each_game_once_however_they_change(studio, monkeypatch):
    monkeypatch.setattr(listing, "_STREAMED_PAGE", 2)
    tables = [Table(studio) for _ in range(7)]
    lines = studio.get("/v1/app/replays", buffered=False).iter_encoded()
    first = next(lines)
    tables[0].step(), tables[6].step()
    assert studio.delete(tables[5].path).status_code == 204
    streamed = [json.loads(line)["id"] for line in (first, *lines)]
    assert sorted(streamed) == sorted(table.id for table in tables if table is not tables[5])


def test_a_players_results_are_their_teams_over_finished_games(studio):
    players = {"N": "ada", "E": "bo"}
    tables = [Table(studio, seats=HUMANS, players=players, rules={"max_hands": 2}, seed=seed) for seed in (1, 2)]
    Table(studio, players={"S": "ada"})
    for table in tables:
        table.finish()
    views = [table.view() for table in tables]
    for player, team in (("ada", "NS"), ("bo", "EW")):
        lines = [hand["result"][team] for view in views for hand in view["history"]]
        results = studio.get(f"/v1/app/players/{player}").json
        assert (results["games"], results["hands"]) == (2, len(lines))
        assert results["wins"] == sum(view["winner"] == team for view in views)
        assert results["points_per_hand"] == sum(line["total"] for line in lines) / len(lines)
        assert results["contract_made_rate"] == sum(line["contract"] > 0 for line in lines) / len(lines)
        assert results["bags_per_hand"] == sum(line["overtricks"] for line in lines) / len(lines)


def test_results_follow_resignations_and_deletions(studio):
    nothing = studio.get("/v1/app/players/bo").json
    assert nothing.pop("ratings") == {}
    assert {*nothing.pop("own").values(), *nothing.values()} == {0, None}
    tables = []
    for _ in range(3):
        tables.append(Table(studio, seats={"S": "human", "E": "human"}, players={"S": "ada", "E": "bo"}))
        tables[-1].post("resign", "S").expect()
        assert studio.get("/v1/app/players/bo").json["wins"] == len(tables)
    assert studio.get("/v1/app/players/ada").json["win_rate"] == 0
    while tables:
        studio.delete(tables.pop().path)
        assert studio.get("/v1/app/players/bo").json["wins"] == len(tables)

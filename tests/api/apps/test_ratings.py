import random

import pytest
from sqlalchemy import event

from engine.ranking.ratings import Rating, Record
from services.apps.webhooks import Sender
from services.archiving import writing
from services.ranking import pools
from services.replays.checking import Check
from services.replays.transfer import Importer, export_all
from store.archive import ratings as stored
from store.archive.urls import sqlite_url
from tests.api.contract import check
from tests.hosted import HUMANS, ONE_HAND, Table, refused, skip_ahead
from tests.support.player import Api
from tests.support.postgres_server import on_both_databases

FOUR = {"N": "ada", "E": "bo", "S": "cy", "W": "di"}


def rated(client, **options):
    return Table(client, **{"pool": "ranked", "seats": HUMANS, "players": FOUR, "rules": ONE_HAND} | options)


def forfeited(client, side, **options):
    table = rated(client, **options)
    table.post("resign", side=side).expect()
    return table


def board(client, query="limit=100"):
    page = Api(client).get(f"/v1/app/pools/ranked/players?{query}").expect()
    check({"$ref": "#/components/schemas/Leaderboard"}, page)
    following = board(client, f"{query.split('&')[0]}&cursor={page['next_cursor']}") if page["next_cursor"] else []
    return page["players"] + following


def results(table):
    game = next(game for game in table.api.get("/v1/app/games?limit=100").expect()["games"] if game["id"] == table.id)
    check({"$ref": "#/components/schemas/AppGame"}, game)
    return game["results"]


def import_into(services, lines):
    importer = Importer(services)
    for line in lines:
        importer.add(line)
    importer.finish()


@on_both_databases
def test_a_game_is_rated_once_and_shows_everywhere(studio, rival, services, receiver):
    table = forfeited(studio, "EW")
    for thread in Sender(services, services.apps.by_name["studio"]).start():
        thread.join()
    announced = next(each.message["data"] for each in receiver.accepted if each.message["type"] == "game.finished")
    shown = results(table)
    gain = shown["N"]["rating_change"]
    assert gain > 0
    assert announced["results"] == shown
    assert [(each["rating"], each["rating_change"]) for each in shown.values()] == [
        (1500 + change, change) for change in (gain, -gain, gain, -gain)
    ]
    table.post("seats/N/token").expect()  # the game changes, and so comes to the archive again
    writing.write(services, [table.id], leave_before=float("inf"))
    rows = board(studio)
    assert [(row["player"], row["rank"], row["games"], row["wins"]) for row in rows] == [
        ("ada", 1, 1, 1), ("cy", 1, 1, 1), ("bo", 3, 1, 0), ("di", 3, 1, 0)
    ]  # fmt: skip
    assert results(table) == shown
    assert {"player": "bo"} | studio.get("/v1/app/players/bo").json["ratings"]["ranked"] == rows[2]
    assert (board(rival), rival.get("/v1/app/players/bo").json["ratings"]) == ([], {})
    assert studio.delete(table.path).status_code == 204
    assert board(studio) == rows


def test_an_unrated_or_unfinished_game_changes_no_rating(studio):
    rated(studio)
    assert "rating" not in results(forfeited(studio, "NS", pool=None))["N"]
    assert board(studio) == []


def test_a_quitter_loses_rating_though_the_side_wins_and_the_partner_gains(studio):
    table = rated(studio)
    table.put("N", "N", kind="cpu").expect()
    table.post("resign", side="EW").expect()
    north, east, south, _ = (each["rating_change"] for each in results(table).values())
    assert north == east < 0 < south


def test_in_cutthroat_a_quitter_comes_last_and_cpus_count_by_level(studio):
    table = rated(studio, rules={"preset": "cutthroat", "max_hands": 1})
    table.post("resign", "N").expect()
    table.finish()
    changes = [each["rating_change"] for each in results(table).values()]
    assert changes[0] == min(changes) < 0 < max(changes)

    def loss_against(level):
        alone = rated(studio, seats={}, players={"S": level}, level=level, rules="cutthroat")
        alone.post("resign", "S").expect()
        return results(alone)["S"]["rating_change"]

    assert loss_against("casual") < loss_against("regular") < loss_against("sharp") < 0


def test_a_rated_game_has_no_help_no_chosen_cards_and_a_clock(studio, client):
    table = rated(studio, seats={}, players={"S": "ada"}, hints=True, undo=True, turn_seconds=None)
    assert [table.view()[name] for name in ("hints", "undo", "turn_seconds")] == [False, False, 30]
    table.post("resign", "S").expect()
    refused(table.post("rematch", "S"), 403, "forbidden")
    refused(
        Api(client).post("/v1/games", {"pool": "ranked", "seats": dict.fromkeys("NESW", "casual")}), 403, "forbidden"
    )
    for options, field in [
        ({"seed": 0, "players": {"S": "ada"}}, "seed"),
        ({}, "players.S"),
        ({"seats": {"N": "open"}, "players": {"N": "ada", "S": "ada"}}, "players.N"),
    ]:
        problem = refused(table.api.post("/v1/games", {"pool": "ranked"} | options), 422, "invalid_request")
        assert problem["detail"].startswith(field)


def test_leaving_and_returning_does_not_put_off_a_loss(studio, services, monkeypatch):
    table = rated(studio, seats={}, players={"S": "ada"})
    deadline = table.view()["deadline"]
    for _ in range(3):
        table.post("leave", "S").expect()
        skip_ahead(monkeypatch, services.settings.abandon_seconds / 3)
        assert table.post("return", "S").expect()["view"]["deadline"] == deadline
    table.post("leave", "S").expect()
    table.work()
    assert results(table)["S"]["quit"]
    assert results(table)["S"]["rating_change"] < 0


def test_moving_between_pauses_does_not_put_off_a_loss(studio, services, monkeypatch):
    table = rated(studio, seats={}, players={"S": "ada"})
    for status in ("paused", "abandoned"):
        table.step()
        table.play_to_step(0)
        table.post("leave", "S").expect()
        skip_ahead(monkeypatch, 0.6 * services.settings.abandon_seconds)
        table.work()
        assert table.view()["status"] == status
        table.post("return", "S")
    assert results(table)["S"]["quit"]
    assert list(Check(services)) == []


def test_a_deleted_game_that_an_import_brings_back_is_not_rated_again(studio, services):
    table = forfeited(studio, "NS")
    lines = [line for _, line in export_all(services)]  # it is not yet rated
    assert studio.delete(table.path).status_code == 204
    before = board(studio)
    import_into(services, lines)
    assert results(table)["N"]["rating_change"] < 0
    assert (board(studio), {row["games"] for row in before}) == (before, {1})


def test_whoever_joins_a_rated_game_needs_a_player_of_their_own(studio):
    table = rated(studio, seats={"N": "open", "E": "open"}, players={"S": "ada", "E": "bo"})
    for body in ({}, {"player": "ada"}, {"player": "bo"}):
        refused(table.post("join", invite=table.invites["N"], **body), 422, "invalid_request")
    table.join("N", player="cy")
    assert table.join("E")["view"]["status"] == "active"


def test_an_app_may_use_only_so_many_pools_at_a_time(studio, monkeypatch):
    monkeypatch.setattr(pools, "MOST_POOLS", 2)
    api = Api(studio)
    statuses = [api.post("/v1/tickets", {"player": "ada", "pool": pool}).status for pool in "abac"]
    assert statuses == [201, 201, 201, 422]
    monkeypatch.setattr(pools, "POOL_IN_USE_DAYS", 0)
    api.post("/v1/tickets", {"player": "ada", "pool": "c"}).expect(201)


def test_tickets_are_paired_by_their_players_ratings(studio, services):
    records = {f"{name}{n}": Record(Rating(mean, 60)) for name, mean in (("low", 1100), ("high", 1900)) for n in "1234"}
    with services.archive.writing() as db:
        stored.save_records(db, "studio", "ranked", {}, records)
    for player in sorted(records, key=lambda name: name[-1]):
        Api(studio).post("/v1/tickets", {"player": player, "pool": "ranked"}).expect(201)
    games = studio.get("/v1/app/games").json["games"]
    assert [({name[:-1] for name in game["players"].values()}, game["pool"]) for game in games] == [
        ({"high"}, "ranked"), ({"low"}, "ranked")
    ]  # fmt: skip


@on_both_databases
def test_ranks_and_pages_stay_exact_through_games_and_erasures(studio):
    chance, players = random.Random(1), [f"{name} ü/{number}" for name in ("a", "B") for number in range(6)]
    for _ in range(12):
        forfeited(
            studio, chance.choice(("NS", "EW")), players=dict(zip("NESW", chance.sample(players, 4), strict=True))
        )
    before = board(studio)
    studio.delete(f"/v1/app/players/{before[0]['player']}")
    after = board(studio, "limit=3")
    assert [row | {"rank": 0} for row in after] == [row | {"rank": 0} for row in before[1:]]
    for rows in (before, after):
        scores = [row["rating"] - 2 * row["deviation"] for row in rows]
        assert scores == sorted(scores, reverse=True)
        assert [row["rank"] for row in rows] == [scores.index(score) + 1 for score in scores]


def test_a_page_and_a_rank_read_only_through_indexes(services):
    with services.archive.writing() as db:
        stored.save_records(db, "studio", "ranked", {}, {str(mean): Record(Rating(mean, 60)) for mean in range(50)})
        queries = []
        event.listen(db, "before_cursor_execute", lambda _db, _cursor, *query: queries.append(query[:2]))
        assert [row.rank for row in stored.leaderboard(db, "studio", "ranked", (-80, "~"), 3)] == [11, 12, 13]
        assert [row.rank for row in stored.ranks_of(db, "studio", "0", None)] == [50]
        plans = [db.exec_driver_sql(f"EXPLAIN QUERY PLAN {text}", values).one().detail for text, values in queries[:]]
    assert plans == [
        "SEARCH ratings USING INDEX ix_ratings_leaderboard (app=? AND pool=? AND (sort_key,player)>(?,?))",
        *[sum_of_counts := "SEARCH rating_counts USING PRIMARY KEY (app=? AND pool=? AND sort_key<?)"] * 2,
        "SEARCH ratings USING PRIMARY KEY (app=? AND player=?)",
        sum_of_counts,
    ]


@pytest.mark.parametrize("cursor", ["x", "1.!", "1.AA", "99999999999.YQ", "1.é"])
def test_a_bad_cursor_is_refused(studio, cursor):
    refused(Api(studio).get(f"/v1/app/pools/ranked/players?cursor={cursor}"), 422, "invalid_request")


def test_an_export_carries_ratings_and_no_import_counts_a_game_twice(
    studio, services, app_with_apps, client_of, start_redis, tmp_path
):
    deleted, kept = forfeited(studio, "NS"), forfeited(studio, "NS")
    board(studio)
    studio.delete(deleted.path)
    writing.write_owed(services)
    forfeited(studio, "EW")  # it is not yet rated
    lines = [line for _, line in export_all(services)]
    other = app_with_apps(redis_url=start_redis().url, database_url=sqlite_url(tmp_path / "other.sqlite"))
    for _ in range(2):
        import_into(other.extensions["spades"], lines)
        assert board(client_of(other, "studio")) == board(studio)
    assert {row["games"] for row in board(studio)} == {3}
    shown, kept.api = results(kept), Api(client_of(other, "studio"))
    assert results(kept) == shown

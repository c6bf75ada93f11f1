"""A player's games and figures."""

from statistics import mean

import pytest

from services.archiving.archiver import work_off
from services.archiving.writing import write
from tests.archive.games import ADA, figures, finished, listed, resigned, table_of
from tests.hosted import HUMANS, skip_ahead
from tests.support.postgres_server import on_both_databases


@on_both_databases
def test_a_players_own_figures_are_those_of_their_seat_in_the_replays(studio, services):
    rules = ({"max_hands": 3}, {"preset": "cutthroat", "max_hands": 2})
    tables = [finished(studio, seats=HUMANS, rules=each, seed=1, **ADA) for each in rules]
    hands = [hand for table in tables for hand in table.replay()["hands"]]
    found = figures(studio)
    assert (found["games"], found["hands"], found["quits"]) == (2, 5, 0)
    assert found["own"] == pytest.approx(
        {
            "hands": 5,
            "mean_bid": 3,
            "mean_tricks": mean(hand["tricks"]["S"] for hand in hands),
            "nil_bid_rate": 0,
            "nil_made_rate": None,
            "mean_spades": mean(sum(card[1] == "S" for card in hand["deal"]["S"]) for hand in hands),
            "mean_aces": mean(sum(card[0] == "A" for card in hand["deal"]["S"]) for hand in hands),
        }
    )
    write(services, [table.id for table in tables])
    work_off(services)
    assert figures(studio) == found


def test_figures_are_narrowed_by_pool_and_by_when_the_game_ended(studio, monkeypatch):
    early = resigned(studio, **ADA)
    skip_ahead(monkeypatch, 100)
    resigned(studio, pool="ranked", **ADA)
    since = listed(studio)[0]["updated_at"]
    early.rematch("S")  # which is an event of the early game
    queries = ("", "pool=ranked", "pool=other", f"since={since}", "since=9999-01-01T00:00:00Z")
    assert [figures(studio, query=query)["games"] for query in queries] == [2, 1, 0, 1, 0]


@on_both_databases
def test_listings_find_games_that_a_player_quit_or_left_or_must_move_in(studio, services):
    pair = {"seats": {"N": "human", "S": "human"}, "players": {"N": "bo", "S": "ada"}}
    quit, to_move = table_of(studio, **pair), table_of(studio, **pair)
    left_early = table_of(studio, seats={"N": "human", "S": "human", "E": "open"}, players=pair["players"])
    for table in (quit, left_early):
        assert studio.put(f"{table.path}/seats/S", json={"kind": "cpu"}).status_code == 200
    quit.post("resign", "N").expect()
    expected = {
        "player=ada": [quit, to_move],
        "player=ada&status=finished": [quit],
        "player=ada&former=true": [quit, left_early, to_move],
        "player=ada&former=true&status=waiting": [left_early],
        "turn=ada": [to_move],
        "turn=ada&player=bo": [to_move],
        "turn=ada&status=finished": [],
        "turn=bo": [],
    }
    for _ in ("in Redis", "archived"):
        for query, tables in expected.items():
            assert [game["id"] for game in listed(studio, query)] == [table.id for table in tables], query
        assert [figures(studio, "ada")[name] for name in ("games", "wins", "quits")] == [1, 0, 1]
        work_off(services)

"""Which worker makes which move, and with what effort."""

import pytest

from engine import bots
from services.hosting import turns
from services.hosting.drafts import Draft
from services.runtime import metrics
from store.redis.queues import EXHIBITION_SEARCHES, SEARCHES, TURNS
from tests.hosted import ONE_HAND, SEATS, Table, skip_ahead

SHARP = {"level": "sharp", "dealer": "S"}  # three CPUs bid before South


@pytest.fixture
def services(app):
    return app.extensions["spades"]


@pytest.fixture
def efforts(monkeypatch, services):
    """The effort of each choice that Sharp is asked for. Regular answers, and a search worker seems alive."""
    choose, asked = bots.choose, []

    def noting(view, level, seed, effort):
        if bots.will_search(view, level):
            asked.append(effort)
        return choose(view, "regular", seed)

    monkeypatch.setattr(bots, "choose", noting)
    monkeypatch.setattr("store.redis.queues._ALIVE_SECONDS", 600)
    services.queues.announce_worker("search")
    return asked


@pytest.fixture
def lowered(monkeypatch):
    counted = []
    monkeypatch.setattr(metrics, "effort_lowered", lambda: counted.append(1))
    return counted


def test_a_search_job_searches_once_and_a_turns_job_never(client, services, efforts):
    table = Table(client, seed=1, **SHARP)
    assert (services.queues.waiting(SEARCHES), services.queues.depth(TURNS)) == ({table.id}, 0)
    table.work()
    assert (efforts, services.queues.depth(SEARCHES)) == ([], 1)
    turns.search(services, table.id)
    assert (efforts, table.view()["turn"]) == ([None], "N")


def test_cheap_moves_are_made_up_to_the_first_search(client, services, efforts):
    table = Table(client, dealer="S", seats={"E": "sharp"})
    draft = Draft(table.game())
    turns.play_quick_turns(draft)
    table.work()
    assert SEATS[draft.game.turn] == table.view()["turn"] == "E"
    assert (efforts, services.queues.waiting(SEARCHES)) == ([], {table.id})


def test_sharps_forced_cards_need_no_search_job(client, services, efforts):
    table, searches = Table(client, rules=ONE_HAND, seed=1, **SHARP), 0
    while not (game := table.game()).over:
        table.step()
        if table.game().revision == game.revision:
            turns.search(services, table.id)
            searches += 1
    assert 0 < searches <= len(efforts) < 3 * 14


def test_a_stand_ins_search_is_a_search_job_too(client, services, efforts, monkeypatch):
    table = Table(client, level="sharp", turn_seconds=1)
    skip_ahead(monkeypatch, 2)
    turns.advance(services, table.id, None)
    assert (efforts, services.queues.waiting(SEARCHES)) == ([], {table.id})
    turns.search(services, table.id)
    assert table.events()[1]["stand_in"]


def test_moving_and_undoing_in_a_loop_queues_one_search(client, services, efforts):
    table = Table(client, level="sharp")
    for _ in range(5):
        table.step()
        table.undo().expect()
    assert (services.queues.depth(SEARCHES), services.queues.depth(TURNS)) == (1, 0)


def test_a_game_of_four_sharps_searches_in_a_queue_of_its_own(client, services, efforts):
    table = Table(client, seats=dict.fromkeys(SEATS, "sharp"))
    assert (services.queues.waiting(EXHIBITION_SEARCHES), services.queues.depth(SEARCHES)) == ({table.id}, 0)


def test_under_a_backlog_effort_falls_with_the_wait_except_in_seeded_games(
    client, services, efforts, lowered, monkeypatch
):
    unseeded, seeded = Table(client, **SHARP), Table(client, seed=1, **SHARP)
    skip_ahead(monkeypatch, 1)
    turns.search(services, seeded.id)
    assert (efforts, lowered) == ([None], [])
    turns.search(services, unseeded.id)
    assert (efforts[1:], lowered, unseeded.view()["turn"]) == ([0, 0, 0], [1], "S")


def test_a_late_search_with_nobody_behind_it_has_its_full_effort(client, services, efforts, lowered, monkeypatch):
    table = Table(client, **SHARP)
    with services.redis.client() as redis:
        redis.delete(f"rq:queue:{SEARCHES}")
    skip_ahead(monkeypatch, 60)
    turns.search(services, table.id)
    assert (efforts, lowered) == ([None], [])


def test_with_the_search_worker_gone_the_turns_worker_takes_over(client, services, efforts, monkeypatch):
    table = Table(client, **SHARP)
    skip_ahead(monkeypatch, 5)
    turns.sweep(services)
    assert services.queues.depth(TURNS) == 0
    with services.redis.client() as redis:
        redis.delete("spades:search-worker-alive")
    turns.sweep(services)
    assert services.queues.waiting(TURNS) == {table.id}
    turns.advance(services, table.id, None)
    assert (len(efforts), table.view()["turn"]) == (3, "S")

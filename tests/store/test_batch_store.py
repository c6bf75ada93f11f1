import pytest

from engine.hosted.clock import now
from store.redis import batches
from store.redis.batches import MAX_ATTEMPTS, Batch, BatchStore
from store.redis.connections import Database
from store.redis.expiry import delete_expired
from store.redis.keys import game_key

REQUEST = {"size": 2**62}


@pytest.fixture
def database(settings):
    return Database(settings.store_url)


@pytest.fixture
def store(database):
    with database.client() as redis:
        redis.set(game_key("a", "now"), "the game that is reviewed")
    store = BatchStore(database, "review", 0)
    store.start("a", REQUEST, 2)
    return store


@pytest.fixture
def leases_end_at_once(monkeypatch):
    monkeypatch.setattr(batches, "LEASE_SECONDS", -1)


def test_each_part_is_handed_out_once_and_results_come_back_in_order(store):
    assert store.load("a") == Batch(REQUEST, "queued", 0, None)
    assert [store.claim("a"), store.claim("a")] == [(0, REQUEST), (1, REQUEST)]
    store.complete("a", 1, "second")
    assert store.load("a") == Batch(REQUEST, "running", 0.5, None)
    assert store.unfinished() == ["a"]
    store.complete("a", 0, "first")
    assert store.load("a") == Batch(REQUEST, "finished", 1, ["first", "second"])
    assert (store.claim("a"), store.unfinished()) == (None, [])


def test_a_part_done_twice_counts_once(store, leases_end_at_once):
    assert store.claim("a") == store.claim("a") == (0, REQUEST)
    store.complete("a", 0, "early")
    assert not store.renew("a", 0)
    store.complete("a", 0, "late")
    assert store.load("a").progress == 0.5
    store.complete("a", store.claim("a")[0], "other")
    assert store.load("a").results == ["early", "other"]


def test_a_part_that_kills_every_worker_fails_its_batch_until_it_is_started_again(store, leases_end_at_once):
    store.complete("a", store.claim("a")[0], "kept")
    assert [store.claim("a") for _ in range(MAX_ATTEMPTS + 1)] == [(1, REQUEST)] * MAX_ATTEMPTS + [None]
    assert (store.load("a").status, store.unfinished()) == ("failed", [])
    store.start("a", REQUEST, 2)
    store.complete("a", store.claim("a")[0], "at last")
    assert store.load("a").results == ["kept", "at last"]


def test_a_cancelled_batch_takes_no_more_work(store):
    store.claim("a")
    store.stop("a", "cancelled")
    store.complete("a", 0, "too late")
    store.start("a", REQUEST, 2)
    assert (store.renew("a", 0), store.claim("a"), store.unfinished()) == (False, None, [])
    assert store.load("a") == Batch(REQUEST, "cancelled", 0, None)


def test_a_review_deleted_with_its_game_leaves_nothing(store, database):
    store.claim("a")
    with database.client() as redis:
        assert redis.delete(game_key("a", "review"), game_key("a", "now")) == 2
        store.start("a", REQUEST, 2)
        store.complete("a", 0, "too late")
        assert (store.claim("a"), store.load("a"), redis.keys()) == (None, None, [])


def test_the_time_to_keep_a_batch_runs_from_its_end(database):
    store = BatchStore(database, "simulation", 1000)
    store.start("a", REQUEST, 1)
    delete_expired(database, now() + 2_000_000)
    store.stop("a", "cancelled")
    delete_expired(database, now() + 990_000)
    assert store.load("a").status == "cancelled"
    delete_expired(database, now() + 1_001_000)
    with database.client() as redis:
        assert redis.keys() == []

import random
from collections import Counter

import pytest

from store.errors import AtCapacity, StorageUnavailable
from store.redis.keys import bucket_of
from store.redis.queues import SEARCHES, TURNS, Queues, has_room


@pytest.fixture
def queues(settings):
    return Queues(settings.jobs_urls, max_jobs=4)


@pytest.fixture
def take(redis_server, settings):
    """Takes the next search, as a worker would, and gives its label."""
    redis = redis_server.client(int(settings.redis_url.rpartition("=")[2]))
    return lambda: redis.lpop(f"rq:queue:{SEARCHES}").decode().rpartition("-")[0]


def add(queues, *labels):
    """A label's first letter is its caller."""
    for label in labels:
        queues.enqueue_in_turn(SEARCHES, "job", label=label, caller=label[0])


def test_callers_take_turns_and_each_keeps_its_own_order(queues, take):
    add(queues, "a1", "a2", "a3", "a4", "b1", "b2", "c1")
    assert [take() for _ in range(7)] == ["a1", "b1", "c1", "a2", "b2", "a3", "a4"]


def test_a_caller_with_one_job_waits_for_at_most_one_of_each_other_caller(queues, take):
    draw, numbers = random.Random(1), iter(range(1000))
    for _ in range(30):
        add(queues, *(f"{draw.choice('aab')}{next(numbers)}" for _ in range(draw.randrange(5))), "z")
        ahead = [label[0] for label in iter(take, "z")]
        assert len(ahead) == len(set(ahead))


def test_a_label_that_is_waiting_is_not_queued_again(queues, take):
    add(queues, "a1", "a1")
    assert (queues.depth(SEARCHES), take()) == (1, "a1")
    add(queues, "a1")
    assert queues.waiting(SEARCHES) == {"a1"}


def test_a_job_is_kept_when_the_one_it_should_precede_has_just_been_taken(queues, take, monkeypatch):
    add(queues, "a1")
    monkeypatch.setattr("store.redis.queues._first_of_next_round", lambda *_: "taken")
    add(queues, "b1")
    assert [take(), take()] == ["b1", "a1"]


def test_whoever_filled_the_queue_is_refused_and_others_are_not(queues):
    add(queues, "a1", "a2", "a3", "a4")
    with pytest.raises(AtCapacity):
        queues.require_room(TURNS, caller="a")
    queues.require_room(TURNS, caller="b")


@pytest.mark.parametrize(
    ("held", "admitted"), [("aaa", "abc"), ("aaaa", "bc"), ("aaaab", "bc"), ("aaaabb", "c"), ("defghijk", "")]
)
def test_room_past_a_limit_of_four(held, admitted):
    assert "".join(caller for caller in "abc" if has_room(Counter(held), caller, 4)) == admitted


def test_a_job_goes_to_its_buckets_server_or_else_to_one_that_is_up(start_redis):
    servers, labels = [start_redis(), start_redis()], {f"game{number}" for number in range(12)}
    queues = Queues([server.url for server in servers], 100)
    for label in labels:
        queues.enqueue(TURNS, "job", label=label)
    shares = [Queues([server.url], 100).waiting(TURNS) for server in servers]
    assert all(shares)
    assert shares == [{label for label in labels if bucket_of(label) % 2 == index} for index in range(2)]
    assert (queues.depth(TURNS), queues.unreachable()) == (12, 0)

    servers[0].kill()
    assert (queues.waiting(TURNS), queues.unreachable()) == (shares[1], 1)
    for label in shares[0]:
        queues.enqueue(TURNS, "job", label=label)
    assert queues.waiting(TURNS) == labels

    servers[1].kill()
    assert queues.unreachable() == 2
    with pytest.raises(StorageUnavailable):
        queues.enqueue(TURNS, "job")
    servers[0].start()
    queues.enqueue(TURNS, "job")
    assert queues.waiting(TURNS) == {"job"}

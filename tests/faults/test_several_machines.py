"""Two API services and two `spades worker`s, which share nothing but one Redis."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from urllib.request import urlopen

import pytest

from tests.support.player import Api, Player
from tests.support.redis_server import RedisServer
from tests.support.service import SPADES, WORKER_READY, Running, Service, alive, local_settings
from tests.support.tables import all_move, playing

AT_ONCE = 20


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with RedisServer(tcp=True) as redis:
        yield local_settings(tmp_path_factory.mktemp("machines"), redis_url=redis.url, batch_workers=0)


@pytest.fixture(scope="module")
def urls(shared):
    with ExitStack() as stack:
        yield [stack.enter_context(Service(replace(shared, workers=0))).url for _ in range(2)]


@pytest.mark.parametrize("seed", range(3))
def test_of_twenty_simultaneous_moves_exactly_one_is_applied(urls, seed):
    player = Player.create(urls[0], seats=dict.fromkeys("NESW", "human"), dealer="W", seed=seed)
    view = player.view()
    bids = [{"type": "bid", "bid": index % 14} for index in range(AT_ONCE)]
    start = threading.Barrier(AT_ONCE)

    def send(index):
        twin = replace(player, api=Api(urls[(index + index // 14) % 2]))
        twin.view()  # connects beforehand
        start.wait(60)
        return twin.act(bids[index], view["version"])

    with ThreadPoolExecutor(AT_ONCE) as pool:
        answers = list(pool.map(send, range(AT_ONCE)))
    (applied,) = player.events()[view["version"] :]
    # There are only 14 bids, and a twin of the one applied is a repeated request, which answers 200 as well.
    expected = [200 if bid["bid"] == applied["bid"] else 409 for bid in bids]
    assert [answer.status for answer in answers] == expected
    assert Counter(answer.json["code"] for answer in answers if answer.status == 409).keys() == {"stale_version"}


def test_a_stream_on_one_service_carries_a_move_made_on_the_other(urls):
    player = Player.create(urls[0], seats=dict.fromkeys("NESW", "human"), dealer="W")
    view = player.view()
    with urlopen(f"{urls[1]}{player.path}/stream?after={view['version']}", timeout=60) as stream:
        player.move(view)
        assert next(line for line in stream if line.startswith(b"id:")).split()[1] == b"%d" % (view["version"] + 1)


def test_either_worker_keeps_the_tables_moving(shared, urls, cleanup):
    first, second = (cleanup.enter_context(Running([*SPADES, "worker"], shared)) for _ in range(2))
    for worker in (first, second):
        worker.wait_to_print(WORKER_READY)
    with playing(urls, count=8, move_seconds=0.05) as tables:
        for _ in range(10):
            all_move(tables)
        family = first.descendants()
        assert first.stop() == 0
        assert not any(map(alive, family))
        all_move(tables)
    assert all(table.check() > 10 and table.retries == 0 for table in tables)


def test_a_worker_on_its_own_serves_its_metrics(shared, urls):
    with Running([*SPADES, "worker", "--metrics-port", "0"], shared) as worker:
        port = worker.wait_to_print(r"Metrics are on port (\d+)")[1]
        worker.wait_to_print(WORKER_READY)
        Player.create(urls[0], level="casual", dealer="S").wait_for_turn()
        for query in ("", "?name[]=spades_think_seconds_count"):
            with urlopen(f"http://127.0.0.1:{port}/metrics{query}", timeout=60) as scrape:
                text = scrape.read().decode()
            assert 'spades_think_seconds_count{level="casual"}' in text
            assert ("spades_think_seconds_sum" in text) == (not query)

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial

import pytest

from engine import bots
from engine.bots.sharp.plans import SCREENED_TRICKS
from engine.rules import DEFAULT_RULES
from engine.view import movers_view
from schemas.states import position_json
from services.analysis.thinking import Thinker
from services.errors import Overloaded
from services.runtime import metrics
from services.runtime.callers import caller
from tests.engine.helpers import random_hand
from tests.support.player import Api
from tests.support.waiting import wait_for

# Late enough for Sharp to search.
VIEW = movers_view(random_hand(random.Random(0), DEFAULT_RULES)[4 + 4 * SCREENED_TRICKS])


def test_past_the_backlog_a_search_is_refused_and_other_levels_still_answer(monkeypatch):
    thinker, release, decide = Thinker(threads=1, backlog=2), threading.Event(), bots.decide

    def held_up(view, level, *options):
        assert level != "sharp" or release.wait(60)
        return decide(view, "casual")

    monkeypatch.setattr(bots, "decide", held_up)
    with ThreadPoolExecutor(4) as pool:
        searches = as_completed([pool.submit(thinker.decide, VIEW, "sharp") for _ in range(4)])
        assert isinstance(next(searches).exception(), Overloaded)
        assert thinker.decide(VIEW, "regular")
        release.set()
        assert [search.exception() for search in searches] == [None] * 3
    assert thinker.decide(VIEW, "sharp")


@pytest.mark.parametrize(("broken", "answering"), [({"sharp"}, "regular"), ({"sharp", "regular"}, "casual")])
def test_a_bot_that_raises_is_logged_counted_and_replaced(monkeypatch, caplog, broken, answering):
    decide, failed = bots.decide, []
    monkeypatch.setattr(bots, "decide", lambda view, level, *rest: 1 / 0 if level in broken else decide(view, level))
    monkeypatch.setattr(metrics, "bot_failed", failed.append)
    assert Thinker(1, 0).decide(VIEW, "sharp").level == answering
    assert set(failed) == {record.bot for record in caplog.records} == broken


def test_under_gevent_requests_are_answered_while_a_search_runs(start_service):
    url = start_service(workers=0, search_backlog=0).url
    body = {"position": position_json(VIEW.table), "level": "sharp", "effort": bots.MAX_EFFORT}
    with ThreadPoolExecutor(2) as pool:
        # The first search also loads Sharp, so it cannot end before the second arrives.
        searches = as_completed([pool.submit(Api(url, timeout=300).post, "/v1/bot-move", body) for _ in range(2)])
        refused = next(searches).result()
        assert (refused.expect(503)["code"], refused.headers["Retry-After"]) == ("overloaded", "1")
        searched = next(searches).result().expect()
    assert searched["bot"]["level"] == "sharp"
    assert searched != Api(url).post("/v1/bot-move", body | {"effort": 0}).expect()


class Searchers:
    """Starts searches one by one, each for a caller, behind a first that goes on until the block ends."""

    def __init__(self, backlog):
        self.thinker, self.done = Thinker(threads=1, backlog=backlog), []
        self._release, self._threads = threading.Event(), ThreadPoolExecutor(10)

    def __enter__(self):
        started = threading.Event()
        self._threads.submit(self._as, "a", self.thinker.search, lambda: started.set() or self._release.wait(60))
        assert started.wait(60)
        return self

    def __exit__(self, *_):
        self._release.set()
        self._threads.shutdown()

    def add(self, name):
        return self.call(name[0], self.thinker.search, lambda: self.done.append(name))

    def call(self, name, function, *arguments):
        def tickets():
            return [ticket for each in list(self.thinker._searches._waiting.values()) for ticket in list(each)]

        before, future = tickets(), self._threads.submit(self._as, name, function, *arguments)
        wait_for(lambda: future.done() or tickets() != before)
        return future

    @staticmethod
    def _as(name, function, *arguments):
        caller.set(name)
        return function(*arguments)


def test_callers_take_turns_and_a_full_line_turns_away_whoever_has_most_in_it():
    with Searchers(backlog=5) as searchers:
        searches = {name: searchers.add(name) for name in ("a1", "a2", "a3", "a4", "b1", "b2", "c1", "a5")}
    assert searchers.done == ["b1", "c1", "a1", "b2", "a2"]
    assert [name for name, search in searches.items() if isinstance(search.exception(), Overloaded)] == [
        "a3",
        "a4",
        "a5",
    ]


def test_sharp_answers_at_once_when_it_need_not_search():
    forced = movers_view(random_hand(random.Random(0), DEFAULT_RULES)[55])
    with Searchers(backlog=0) as searchers:
        assert searchers.thinker.decide(forced, "sharp").level == "sharp"
        assert searchers.thinker.choose(VIEW, "sharp", effort=0)[1] == "sharp"
        with pytest.raises(Overloaded):
            searchers.thinker.choose(VIEW, "sharp")


def test_only_a_search_that_may_hurry_loses_effort_by_waiting(monkeypatch):
    efforts, lowered, decide = [], [], bots.decide
    monkeypatch.setattr(bots, "decide", lambda view, *options: efforts.append(options[-1]) or decide(view, "casual"))
    monkeypatch.setattr(metrics, "effort_lowered", lambda: lowered.append(1))
    with Searchers(backlog=2) as searchers:
        for may_hurry in (True, False):
            searchers.call("b", partial(searchers.thinker.decide, VIEW, "sharp", may_hurry=may_hurry))
        time.sleep(0.5)
    assert (efforts, lowered) == ([0, None], [1])


def test_the_api_process_loads_sharp_before_it_is_asked_for(start_service):
    (process,) = start_service(workers=0).api_processes()
    wait_for(lambda: any("llvmlite" in mapped.path for mapped in process.memory_maps()), what="Numba to be loaded")

import random
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from engine import bots
from engine.rules import DEFAULT_RULES
from engine.view import movers_view
from schemas.states import position_json
from services.analysis.thinking import Thinker
from services.errors import Overloaded
from services.runtime import metrics
from tests.engine.helpers import random_hand
from tests.support.player import Api

VIEW = movers_view(random_hand(random.Random(0), DEFAULT_RULES)[20])  # late enough for Sharp to search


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

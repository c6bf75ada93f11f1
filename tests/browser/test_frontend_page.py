"""The code on the page for frontend authors, run in a browser from another origin."""

import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs/frontend.md"

# What the page leaves to its reader.
THE_READERS_PART = """
const seen = [];
const animate = (event) => new Promise((done) => setTimeout(done, 10, seen.push(event.seq)));
const draw = () => {};
const choose = (view) => view.legal_actions[1] ?? view.legal_actions[0];
"""


def test_the_pages_code_plays_a_game_and_fetches_its_replay(visit, served):
    code = "".join(re.findall(r"```js\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL))
    code = code.replace("http://127.0.0.1:8000", served.url)
    elsewhere = served.url.replace("127.0.0.1", "localhost")
    me = visit(url="http://")
    me.tolerate("404")  # the icon of a page that names none
    me.page.goto(f"{elsewhere}/healthz")

    view, replay, state, seen = me.page.evaluate(
        f"async () => {{ {THE_READERS_PART} {code} return [view, replay, afterFirstTrick, seen]; }}"
    )
    assert (view["status"], view["scores"]) == ("finished", replay["scores"])
    assert len(replay["hands"]) == 2
    assert state["position"]["plays"] == replay["hands"][0]["plays"][:4]
    assert seen == list(range(2, view["version"] + 1))
    assert len(seen) > 100

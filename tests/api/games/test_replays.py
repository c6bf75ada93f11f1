import json
import re

import pytest

from store.redis.keys import game_key
from tests.hosted import CPUS, ONE_HAND, Table, app_with, refused, skip_ahead
from tests.support.player import Api


@pytest.fixture
def table(client):
    table = Table(client, seats=CPUS, rules={"max_hands": 2, "bag_limit": None}, names={"N": "Zoë"}, seed=11)
    table.finish()
    return table


def imported(client, replay):
    answer = Api(client).post("/v1/replays", replay)
    game_id = answer.expect(201)["id"]
    assert answer.headers["Location"] == f"/v1/games/{game_id}"
    return Api(client).get(f"/v1/games/{game_id}/replay").expect()


def without_id(replay):
    return replay | {"id": None}


def test_a_replay_holds_finished_hands_only(client):
    table = Table(client)
    assert table.replay()["hands"] == []
    refused(table.player().get("/replay/hands/1"), 404, "not_found")
    table.play_until(lambda game: game.history)
    replay = table.replay()
    assert (len(replay["hands"]), replay["winner"], replay["end_reason"]) == (1, None, None)
    assert replay["scores"] == table.view()["scores"]
    for number in (0, 2, 10**30):
        refused(table.player().get(f"/replay/hands/{number}"), 404, "not_found")


def test_each_step_is_the_state_that_the_stateless_routes_reach(table):
    hand = table.replay()["hands"][1]
    state = table.player().get("/replay/hands/2").expect()
    assert state["position"]["hands"] == hand["deal"]
    for step in range(1, 57):
        action = (
            {"type": "bid", "bid": hand["bids"][state["turn"]]}
            if step < 5
            else {"type": "play", "card": hand["plays"][step - 5]}
        )
        state = table.api.post("/v1/apply", {"position": state["position"], "action": action}).expect()
        del state["events"]
        assert table.player().get(f"/replay/hands/2?step={step}").expect() == state
    assert state["result"] == hand["result"]
    refused(table.player().get("/replay/hands/2?step=57"), 422, "invalid_request")


def test_a_replay_imports_as_the_same_game_marks_and_all(client, monkeypatch):
    table = Table(client, rules=ONE_HAND, turn_seconds=5, names={"S": "Ada"})
    skip_ahead(monkeypatch, 5)
    table.work()
    table.play_to_step(20)
    table.undo().expect()
    table.finish()
    replay = table.replay()
    replay["hands"][0]["marks"].append({"step": 55, "type": "fallback", "level": "casual"})
    assert len(replay["hands"][0]["marks"]) == 3
    assert without_id(imported(client, replay)) == without_id(replay)


def test_an_imported_game_is_finished_and_nobody_holds_a_seat(table):
    game_id = table.api.post("/v1/replays", table.replay()).expect(201)["id"]
    view = table.api.get(f"/v1/games/{game_id}").expect()
    assert (view["status"], view["history"]) == ("finished", table.view()["history"])
    assert game_id != table.id
    refused(table.api.post(f"/v1/games/{game_id}/rematch", token="any"), 401, "unauthorized")


def test_the_replay_of_an_unfinished_game_imports_as_abandoned(client):
    table = Table(client, seats=CPUS)
    table.work()
    copy = imported(client, table.replay())
    assert without_id(copy) == without_id(table.replay())
    assert table.api.get(f"/v1/games/{copy['id']}").expect()["status"] == "abandoned"


def test_a_replay_saved_by_an_editor_imports_the_same(client, table):
    replay = table.replay()
    symbols = dict(zip("SHDC", "♠♡♦♧", strict=True))
    text = json.dumps(replay, indent="\t", sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    text = re.sub(
        r'"([2-9TJQKA])([SHDC])"', lambda card: f'" {symbols[card[2]]}{card[1].replace("T", "10").lower()}"', text
    )
    assert without_id(imported(client, text.replace('"W"', '"west"').encode("utf-8-sig"))) == without_id(replay)


def test_scores_may_be_left_out(client, table):
    replay = table.replay()
    hands = [{name: hand[name] for name in ("dealer", "deal", "bids", "plays")} for hand in replay["hands"]]
    bare = {name: replay[name] for name in ("format", "format_version", "rules", "seats")} | {"hands": hands}
    assert without_id(imported(client, bare)) == without_id(replay)


def swap(values, one, other):
    values[one], values[other] = values[other], values[one]


DOCTORED = {
    "out of turn": (lambda r, h: swap(h["plays"], 4, 5), r"Hand 2, move 9 \(card 5, in trick 2\): \w+ cannot play"),
    "no such card": (lambda r, h: h["plays"].__setitem__(0, "1X"), r"Hand 2, move 5 .*'1X' is not a card"),
    "a card short": (lambda r, h: h["plays"].pop(), r"Hand 2, move 56 .* is missing"),
    "a card over": (lambda r, h: h["plays"].append("AS"), r"Hand 2, move 57 .* one too many"),
    "bid too high": (lambda r, h: h["bids"].update(N=14), r"Hand 2 \(hands.1.bids.N\)"),
    "illegal bid": (
        lambda r, h: (r["rules"].update(max_team_bid=13), h["bids"].update(W=13, E=1)),
        r"Hand 2, move 3 \(bid 3\): East cannot bid 1",
    ),
    "dealt twice": (lambda r, h: h["deal"].update(N=h["deal"]["S"]), r"Hand 2: \w\w is dealt more than once"),
    "short deal": (lambda r, h: h["deal"]["E"].pop(), "Hand 2: East is dealt 12 cards"),
    "wrong dealer": (lambda r, h: h.update(dealer="N"), "Hand 2: .* South deals"),
    "wrong result": (lambda r, h: h["result"]["EW"].update(total=999), "Hand 2: .* EW `total` 999"),
    "wrong score": (lambda r, h: r["scores"].update(NS=999), r"hand 2.* `scores.NS` .* 999"),
    "wrong winner": (lambda r, h: r.update(winner="NS" if r["winner"] == "EW" else "EW"), "hand 2.* `winner`"),
    "wrong ending": (lambda r, h: r.update(end_reason=None), "hand 2.* `end_reason` is max_hands"),
    "past the end": (lambda r, h: r["hands"].append(h), "Hand 3 cannot be played"),
    "hand removed": (lambda r, h: r["hands"].pop(), "After hand 1"),
    "no hands": (lambda r, h: r["hands"].clear(), "no hands"),
    "later format": (lambda r, h: r.update(format_version=3), "format_version"),
}


@pytest.mark.parametrize(("doctor", "detail"), DOCTORED.values(), ids=DOCTORED)
def test_a_doctored_replay_is_refused_naming_the_place(table, doctor, detail):
    replay = table.replay()
    doctor(replay, replay["hands"][1])
    problem = refused(table.api.post("/v1/replays", replay), 422, "invalid_replay")
    assert re.search(detail, problem["detail"])
    assert problem["errors"]
    assert list(table.services.games.ids()) == [table.id]


def test_the_text_replay_has_every_card_bid_and_score(table):
    replay, answer = table.replay(), table.player().get("/replay?format=text")
    text = answer.body.decode()
    assert answer.headers["Content-Type"] == "text/plain; charset=utf-8"
    assert table.client.get(f"{table.path}/replay", headers={"Accept": "text/plain"}).text == text
    assert "House rules: max_hands 2, bag_limit null" in text
    tricks = "".join(line for line in text.splitlines() if "won by" in line)
    assert re.findall(r"[NESW] (\w\w) ", tricks) == [card for hand in replay["hands"] for card in hand["plays"]]
    assert f"NS {replay['scores']['NS']}, EW {replay['scores']['EW']}. {replay['winner']} win" in text


def test_a_name_stays_text_in_the_text_replay(client):
    name = '<script>" NS win \\ {0} %s'
    answer = Table(client, names={"S": name}).player().get("/replay?format=text")
    (line,) = (line for line in answer.body.decode().splitlines() if "script" in line)
    assert json.loads(line.removeprefix("South  human ")) == name
    assert answer.headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("path", ["/replay", "/replay/hands/1"])
def test_a_long_replay_counts_as_several_requests(client, settings, path):
    table = Table(client, seats=CPUS, rules={"max_hands": 8, "target_score": 5000})
    table.finish()
    assert table.game().version // 250 == 2
    limited = app_with(settings, rate_limit=True, rate_limit_default="9/minute").test_client()
    assert [limited.get(table.path + path).status_code for _ in range(4)] == [200, 200, 200, 429]


def test_a_log_that_cannot_be_read_is_reported_as_such(client):
    table = Table(client, seats=CPUS, rules=ONE_HAND)
    table.finish()
    with table.services.redis.client() as redis:
        redis.lset(game_key(table.id, "log"), 3, '5kP[2,"ab"]')
    for path in ("/replay", "/events"):
        assert "damaged" in refused(table.player().get(path), 500, "internal_error")["detail"]

import base64
import json
from pathlib import Path

import pytest

from engine import bots
from engine.coach.grades import GRADES
from engine.hosted.finished import hands_in
from engine.rules import PRESETS
from schemas.reviews import review_result_json
from services.analysis import batches, reviews
from services.analysis.batches import REVIEW
from store.redis.games import GameStore
from store.redis.queues import REVIEWS
from tests.hosted import CPUS, ONE_HAND, Table, app_with, refused
from tests.support.player import Api, Player
from tests.support.service import START_SECONDS
from tests.support.waiting import wait_for

# Written by the last release: the keys of two games, and its answers for their reviews. Never write it again.
RELEASED = json.loads((Path(__file__).parents[1] / "fixtures/coach/released-reviews.json").read_bytes())
NEW_FIELDS = ("points_lost", "win_probability_lost", "why")


def finished(client, **options):
    table = Table(client, **{"rules": ONE_HAND, "level": "casual", "seed": 1, **options})
    table.finish()
    return table


def work(table):
    batches.do_part(table.services, REVIEW, table.id, reviews.grade_part)
    return table.player().get("/review").expect()


def test_a_worker_grades_every_move_of_an_imported_replay(client, live_client):
    replay = finished(client, rules={"max_hands": 2}).replay()
    api = Api(live_client)
    spectator = Player(api, api.post("/v1/replays", replay).expect(201)["id"])
    started = api.post(f"{spectator.path}/review")
    assert started.expect(202)["result"] is None
    assert started.headers["Location"] == f"{spectator.path}/review"
    review = wait_for(lambda: (seen := spectator.get("/review").expect())["result"] and seen, START_SECONDS)

    assert (review["status"], review["progress"]) == ("finished", 1)
    assert review["result"]["bot"] == {"level": "sharp", "version": bots.version("sharp")}
    moves = review["result"]["moves"]
    assert [move["hand_number"] for move in moves] == [1] * 14 + [2] * 14
    for move in moves:
        route = f"/replay/hands/{move['hand_number']}?step="
        before, after = (spectator.get(route + str(move["step"] + ahead)).expect() for ahead in (0, 1))
        assert before["turn"] == move["seat"] == "S"
        assert move["best"] in before["legal_actions"]
        made = after["position"]["plays"][-1:] or [after["position"]["bids"]["S"]]
        assert made == [move["action"].get("card", move["action"].get("bid"))]
        assert (move["grade"] == "best") == (move["action"] == move["best"]) == (move["why"] is None)
        assert move["grade"] != "best" or move["points_lost"] == move["win_probability_lost"] == 0
    chances = review["result"]["win_probability"]
    assert [(each["hand_number"], each["trick"], each["step"]) for each in chances] == [
        (hand, trick, 4 + 4 * trick) for hand in (1, 2) for trick in range(1, 14)
    ]
    assert chances[-1]["probability"] == {"NS": 1, "EW": 0}[replay["winner"]]
    assert list(review["result"]["players"]) == ["S"]
    assert sum(review["result"]["players"]["S"]["grades"].values()) == 28
    assert api.post(f"{spectator.path}/review").expect(202) == review


def test_moves_that_a_cpu_made_for_a_person_are_not_graded(client):
    replay = finished(client).replay()
    replay["hands"][0]["marks"] = [{"step": 0, "type": "stand_in"}]
    api = Api(client)
    game_id = api.post("/v1/replays", replay).expect(201)["id"]
    api.post(f"/v1/games/{game_id}/review").expect(202)
    batches.do_part(client.application.extensions["spades"], REVIEW, game_id, reviews.grade_part)
    moves = api.get(f"/v1/games/{game_id}/review").expect()["result"]["moves"]
    assert [move["action"]["type"] for move in moves] == ["play"] * 13


def test_a_game_has_one_review_and_a_job_for_each_hand(client):
    table = finished(client, seats=CPUS, rules={"max_hands": 2})
    assert "POST" in refused(table.player().get("/review"), 404, "not_found")["detail"]
    for _ in range(2):
        assert table.post("review").expect(202) == {"status": "queued", "progress": 0, "result": None}
    assert table.services.queues.depth(REVIEWS) == 1
    assert work(table) == table.post("review").expect(202) == {"status": "running", "progress": 0.5, "result": None}
    result = work(table)["result"]
    assert (result["moves"], result["players"]) == ([], {})


def test_only_a_finished_game_is_reviewed(client):
    table = Table(client)
    refused(table.post("review"), 409, "game_not_finished")
    refused(table.player().get("/review"), 409, "game_not_finished")
    refused(table.api.post(f"/v1/games/{'a' * 24}/review"), 404, "not_found")


def test_a_resigned_game_is_reviewed_as_far_as_its_finished_hands(client):
    table = Table(client, level="casual", seed=1)
    table.play_until(lambda game: game.hands_finished and game.hand.step > 9)
    table.post("resign", "S").expect()
    table.post("review").expect(202)
    result = work(table)["result"]
    assert [move["hand_number"] for move in result["moves"]] == [1] * 14
    assert 0 < result["win_probability"][-1]["probability"] < 1


def test_a_replay_that_stops_after_one_hand_is_reviewed(client):
    hand = finished(client).replay()["hands"][0]
    api = Api(client)
    game_id = api.post("/v1/replays", {"format": "spades-replay", "format_version": 1, "hands": [hand]}).expect(201)[
        "id"
    ]
    assert api.get(f"/v1/games/{game_id}").expect()["status"] == "abandoned"
    api.post(f"/v1/games/{game_id}/review").expect(202)
    batches.do_part(client.application.extensions["spades"], REVIEW, game_id, reviews.grade_part)
    result = api.get(f"/v1/games/{game_id}/review").expect()["result"]
    assert (len(result["moves"]), len(result["win_probability"])) == (56, 13)


def test_a_game_resigned_in_its_first_hand_says_why_it_has_no_review(client):
    table = Table(client)
    table.post("resign", "S").expect()
    assert "resigned before its first hand" in refused(table.post("review"), 409, "game_not_finished")["detail"]


def test_moves_that_came_with_a_position_are_not_graded(client):
    standing = {"scores": {"NS": 90, "EW": 120}, "bags": {"NS": 3, "EW": 8}, "hand_number": 7}
    state = Api(client).post("/v1/deal", standing | {"rules": {"max_hands": 8}, "seed": 1}).expect()
    for _ in range(24):
        move = {
            "position": state["position"],
            "action": state["legal_actions"][-1 if state["position"]["plays"] else 2],
        }
        state = Api(client).post("/v1/apply", move).expect()
    table = Table(client, position=state["position"], level="casual")
    table.finish()
    table.post("review").expect(202)
    work(table)
    result = work(table)["result"]
    assert [move["hand_number"] for move in result["moves"]] == [7] * 8 + [8] * 14
    assert result["moves"][0]["step"] >= 24
    assert [each["hand_number"] for each in result["win_probability"]] == [7] * 13 + [8] * 13


@pytest.mark.parametrize(
    ("rules", "kinds"),
    [
        (
            {"blind_nil": True, "blind_nil_behind": None, "nil_pass": 2, "deck": "jokers"},
            {"look", "bid", "pass", "play"},
        ),
        (PRESETS["jokers"], {"play"}),
    ],
)
def test_a_variants_moves_are_graded(client, rules, kinds):
    table = Table(client, rules=rules | ONE_HAND, level="casual", seed=1)
    for action in [{"type": "look"}, {"type": "bid", "bid": 0}] if "look" in kinds else []:
        table.play_until(lambda game: not game.cpu_to_move)
        table.post("actions", "S", action=action, version=table.view()["version"]).expect()
    table.finish()
    table.post("review").expect(202)
    result = work(table)["result"]
    assert {move["action"]["type"] for move in result["moves"]} == kinds
    assert len(result["win_probability"]) == 13


def test_each_part_reads_only_its_own_hand(client, monkeypatch):
    table = finished(client, seats=CPUS, rules={"max_hands": 12, "target_score": 5000})
    whole = list(hands_in(table.game(), table.services.games.all_records(table.game())))
    read, seen, records = [], [], GameStore.records
    monkeypatch.setattr(GameStore, "records", lambda *args: read.append(found := records(*args)) or found)
    monkeypatch.setattr(reviews, "chances_in", lambda hand: seen.append(hand) or [])
    table.post("review").expect(202)
    assert [work(table)["status"] for _ in whole][-1] == "finished"
    assert seen == [hand.state for hand in whole]
    # Once to find where the hands end, and once more among all the parts.
    assert sum(map(len, read)) <= 2 * table.game().version + len(whole)


def stored_in_format_1(app, name):
    game = RELEASED[name]
    with app.extensions["spades"].redis.client() as redis:
        for key, value in game["redis"].items():
            if isinstance(value, dict):
                redis.hset(key, mapping={field: base64.b64decode(data) for field, data in value.items()})
            else:
                redis.rpush(key, *value) if isinstance(value, list) else redis.set(key, value)
    return game["id"], game["answer"]


def test_a_review_stored_in_format_1_opens_whole(app, client):
    game_id, then = stored_in_format_1(app, "finished")
    result = Api(client).get(f"/v1/games/{game_id}/review").expect()["result"]
    costliest = result["players"]["S"]["costliest"]
    assert costliest
    for move in result["moves"] + costliest:
        assert [move.pop(name) for name in NEW_FIELDS] == [None] * 3
    assert result == then["result"] | {"win_probability": []}


def test_a_review_left_half_done_in_format_1_is_finished(app, client):
    game_id, then = stored_in_format_1(app, "half_done")
    assert Api(client).get(f"/v1/games/{game_id}/review").expect() == then
    batches.do_part(app.extensions["spades"], REVIEW, game_id, reviews.grade_part)
    result = Api(client).get(f"/v1/games/{game_id}/review").expect()["result"]
    assert [move["points_lost"] is None for move in result["moves"]] == [True] * 14 + [False] * 14
    assert [each["hand_number"] for each in result["win_probability"]] == [2] * 13


def test_a_failed_review_is_resumed_by_asking_again(client, monkeypatch):
    table = finished(client, seats=CPUS)
    table.post("review").expect(202)
    with monkeypatch.context() as broken:
        broken.setattr(reviews, "review_hand", lambda *_: 1 / 0)
        assert work(table)["status"] == "failed"
    assert table.post("review").expect(202)["status"] == "queued"
    assert work(table)["status"] == "finished"


def test_a_full_backlog_refuses_only_new_reviews(settings):
    client = app_with(settings, max_queued_jobs=2).test_client()
    replay, api = finished(client, seats=CPUS).replay(), Api(client)
    first, second, third = (f"/v1/games/{api.post('/v1/replays', replay).expect(201)['id']}/review" for _ in range(3))
    assert [api.post(path).status for path in (first, second, third, first)] == [202, 202, 503, 202]


def test_a_players_summary_counts_faults_and_leaves_out_noise():
    graded = [("best", 0), ("fine", 9), ("inaccuracy", 4), ("blunder", 60), ("mistake", 15), ("mistake", 12.1)]
    moves = [{"seat": "E", "grade": grade, "cost": cost} for grade, cost in graded]
    players = review_result_json({}, moves, [1, 2])["players"]
    assert players["E"]["grades"] == {"best": 1, "fine": 1, "inaccuracy": 1, "mistake": 2, "blunder": 1}
    assert players["E"]["total_cost"] == pytest.approx(91.1)
    assert [move["cost"] for move in players["E"]["costliest"]] == [60, 15, 12.1]
    assert players["S"] == {"grades": dict.fromkeys(GRADES, 0), "total_cost": 0, "costliest": []}

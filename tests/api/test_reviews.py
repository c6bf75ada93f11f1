import pytest

from engine import bots
from engine.review import GRADES
from schemas.reviews import review_result_json
from services.analysis import batches, reviews
from services.analysis.batches import REVIEW
from store.queues import REVIEWS
from tests.hosted import CPUS, ONE_HAND, Table, app_with, refused
from tests.support.player import Api, Player
from tests.support.service import START_SECONDS
from tests.support.waiting import wait_for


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
        assert (move["grade"] == "best") == (move["action"] == move["best"])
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

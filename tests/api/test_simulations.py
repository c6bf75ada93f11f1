import logging
from itertools import cycle
from math import ceil

import pytest
from click.testing import CliRunner

from cli.main import main
from engine import arena, bots
from engine.rules import PRESETS, Rules
from services.analysis import batches, simulations
from services.analysis.batches import SIMULATION
from store.redis.queues import BATCH
from tests.hosted import ONE_HAND, Table, app_with, refused
from tests.support.player import Api
from tests.support.service import START_SECONDS
from tests.support.waiting import wait_for

QUICK = {"teams": {"NS": "regular", "EW": "casual"}, "games": 45, "rules": {"max_hands": 2}, "seed": -7}
# One part, which would keep a worker busy for many minutes.
ENDLESS = {
    "teams": {"NS": "sharp", "EW": "sharp"},
    "games": 1,
    "rules": {"target_score": 5000, "max_hands": 200, "bag_limit": 2, "bag_penalty": 500},
}


@pytest.fixture
def api(client):
    return Api(client)


@pytest.fixture
def services(app):
    return app.extensions["spades"]


def start(api, order):
    answer = api.post("/v1/simulations", order)
    assert answer.headers["Location"] == f"/v1/simulations/{answer.expect(202)['id']}"
    return answer.headers["Location"]


def work(services, path):
    batches.do_part(services, SIMULATION, path.rpartition("/")[2], simulations.play_part)


def wait_until(api, path, status):
    return wait_for(lambda: (seen := api.get(path).expect())["status"] == status and seen, START_SECONDS, status)


def test_progress_and_the_result(api, services):
    path, seen = start(api, QUICK), []
    for _ in range(4):
        seen.append(api.get(path).expect())
        work(services, path)
    assert [(each["status"], each["progress"]) for each in seen] == [
        ("queued", 0),
        ("running", 1 / 3),
        ("running", 2 / 3),
        ("finished", 1),
    ]
    assert [each["result"] for each in seen[:3]] == [None] * 3

    teams = [(lambda view, level=level: bots.choose(view, level),) * 2 for level in ("regular", "casual")]
    ns, ew = arena.add_by_team([arena.play(teams, Rules(max_hands=2), -7, n, whole_game=True) for n in range(45)])
    result = seen[-1]["result"]
    assert (result["games"], result["hands"], result["draws"]) == (45, 90, 45 - ns.wins - ew.wins)
    for figures, tally, level in zip(result["teams"].values(), (ns, ew), ("regular", "casual"), strict=True):
        assert figures["bot"] == {"level": level, "version": bots.version(level)}
        assert figures["wins"] == tally.wins
        assert figures["win_rate_interval"]["low"] < figures["win_rate"] < figures["win_rate_interval"]["high"]
        assert figures["points_per_hand"] == pytest.approx(tally.points / 90, abs=1e-4)
        assert figures["bags_per_hand"] == pytest.approx(tally.bags / 90, abs=1e-4)
    assert api.request("DELETE", path).expect() == seen[-1]


def test_a_drawn_seed_is_shown_and_repeats_the_result(api, services):
    order = {"teams": {"ns": "Casual", "EW": " CASUAL"}, "games": 2, "rules": {"nil_allowed": False, "max_hands": 3}}
    work(services, path := start(api, order))
    first = api.get(path).expect()
    work(services, path := start(api, order | {"seed": first["seed"]}))
    assert api.get(path).expect()["result"] == first["result"]
    assert first["result"]["teams"]["NS"]["nil_made_rate"] is None


@pytest.mark.parametrize(
    ("change", "field", "detail"),
    [
        ({"games": 0}, "games", "from 1 to 10000"),
        ({"games": 10_001}, "games", "from 1 to 10000"),
        ({"games": 1001, "teams": {"NS": "sharp", "EW": "casual"}}, "games", "at most 1000 "),
        ({"games": 1001, "rules": {"target_score": 5000}}, "games", "at most 1000 "),
        ({"games": 501, "rules": {"max_hands": 200, "bag_limit": 2}}, "games", "at most 500 "),
        ({"games": 1001, "rules": {"min_team_bid": 7}}, "games", "at most 1000 "),
        ({"games": 1001, "rules": {"bidding": "suicide"}}, "games", "at most 1000 "),
        ({"teams": {"NS": "regular"}}, "teams.EW", "Required"),
        ({"teams": {"NS": "regular", "EW": "human"}}, "teams.EW", "casual, regular, sharp"),
        ({"game": 1}, "game", "Did you mean games"),
    ],
)
def test_a_bad_order_starts_nothing(api, services, change, field, detail):
    problem = refused(api.post("/v1/simulations", QUICK | change), 422, "invalid_request")
    assert detail in problem["errors"][field][0]
    assert SIMULATION.store(services).unfinished() == []


@pytest.mark.parametrize("method", ["GET", "DELETE"])
@pytest.mark.parametrize("unknown", ["a" * 24, "%7Bg1%7D", "%00"])
def test_an_unknown_id(api, method, unknown):
    refused(api.request(method, f"/v1/simulations/{unknown}"), 404, "not_found")


def test_the_backlog_is_bounded_and_cancelling_makes_room(settings):
    api = Api(app_with(settings, max_queued_jobs=2).test_client())
    path, _ = start(api, QUICK), start(api, QUICK)
    answer = api.post("/v1/simulations", QUICK)
    refused(answer, 503, "overloaded")
    assert answer.headers["Retry-After"]
    assert api.request("DELETE", path).expect()["status"] == "cancelled"
    start(api, QUICK)


def test_the_queue_holds_one_job_for_a_simulation_and_a_lost_one_is_replaced(api, services):
    path = start(api, QUICK | {"games": 10_000})
    work(services, path)
    batches.sweep(services)
    assert services.queues.depth(BATCH) == 1
    with services.redis.client() as redis:
        redis.delete(f"rq:queue:{BATCH}")
    batches.sweep(services)
    assert services.queues.waiting(BATCH) == {path.rpartition("/")[2]}


def test_a_bot_that_raises_fails_the_simulation_and_is_logged(api, services, monkeypatch, caplog):
    monkeypatch.setattr(bots, "choose", lambda *_: 1 / 0)
    path = start(api, QUICK)
    with caplog.at_level(logging.ERROR):
        work(services, path)
    assert api.get(path).expect()["status"] == "failed"
    assert "ZeroDivisionError" in caplog.text


def test_with_redis_down(offline_client):
    refused(Api(offline_client).post("/v1/simulations", QUICK), 503, "storage_unavailable")


def test_cancelling_frees_a_worker_in_the_middle_of_a_game(live_client):
    api = Api(live_client)
    endless = start(api, ENDLESS)
    wait_until(api, endless, "running")
    quick = start(api, QUICK | {"games": 1})
    assert api.request("DELETE", endless).expect()["status"] == "cancelled"
    wait_for(lambda: api.get(quick).expect()["status"] == "finished", 60, "the next simulation")
    assert api.get(endless).expect()["status"] == "cancelled"


def test_two_workers_and_a_killed_one_give_the_result_of_one(api, services, settings, start_worker):
    order = QUICK | {"games": 100, "rules": {"max_hands": 4}}
    alone = start(api, order)
    while api.get(alone).expect()["status"] != "finished":
        work(services, alone)

    shared, doomed = start(api, order), start_worker("batch", settings)
    wait_until(api, shared, "running")
    doomed.kill()
    assert api.get(shared).expect()["status"] == "running"
    for _ in range(2):
        start_worker("batch", settings)
    assert wait_until(api, shared, "finished")["result"] == api.get(alone).expect()["result"]


def from_address(client, address):
    other = client.application.test_client()
    other.environ_base["REMOTE_ADDR"] = address
    return Api(other)


def work_next(services):
    """Does the job at the head of the queue, as a worker would, and gives its simulation's id."""
    with services.redis.client() as redis:
        simulation_id = redis.lpop(f"rq:queue:{BATCH}").decode().rpartition("-")[0]
    work(services, simulation_id)
    return simulation_id


def test_one_caller_with_fifty_neither_shuts_out_another_nor_takes_its_turns(client, api, services):
    order = QUICK | {"rules": {"max_hands": 1}}
    for _ in range(50):
        start(api, order | {"games": 10_000})
    assert "50 unfinished simulations" in refused(api.post("/v1/simulations", order), 503, "overloaded")["detail"]
    path = start(from_address(client, "192.0.2.9"), order)
    assert [work_next(services) in path for _ in range(6)] == [False, True] * 3
    assert api.get(path).expect()["status"] == "finished"


def test_a_caller_gets_a_share_of_a_limit_that_another_has_filled(settings):
    client = app_with(settings, max_queued_jobs=2).test_client()
    greedy, other = Api(client), from_address(client, "192.0.2.9")
    answers = [api.post("/v1/simulations", QUICK).status for api in (greedy, greedy, greedy, other, other)]
    assert answers == [202, 202, 503, 202, 503]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_is_simulated_and_pausing_changes_no_result(api, services, monkeypatch, preset):
    teams = dict(zip(Rules(**PRESETS[preset]).sides.names, cycle(("regular", "casual"))))
    order = QUICK | {"teams": teams, "games": 2, "rules": PRESETS[preset] | {"max_hands": 3}}
    work(services, path := start(api, order))
    unbroken = api.get(path).expect()
    assert (unbroken["status"], unbroken["result"]["games"]) == ("finished", 2)

    choose, thoughts = bots.choose, []

    def interrupted(wired, part):
        def noting(view, level):
            thoughts.append(level)
            if len(thoughts) % 50 == 0:
                part.others_waiting.set()
            return choose(view, level)

        monkeypatch.setattr(bots, "choose", noting)
        return simulations.play_part(wired, part)

    monkeypatch.setattr(simulations, "_SECONDS_A_TURN", 0)
    path, jobs = start(api, order), 0
    while (broken := api.get(path).expect())["status"] in ("queued", "running"):
        batches.do_part(services, SIMULATION, broken["id"], interrupted)
        jobs += 1
    assert broken["result"] == unbroken["result"]
    assert jobs == ceil(len(thoughts) / 50) > 1


def test_a_review_and_another_simulation_do_not_wait_for_a_long_game(live_client):
    api, table = Api(live_client), Table(live_client, rules=ONE_HAND)
    table.player("S").play_to_end()
    endless = start(api, ENDLESS)
    try:
        wait_until(api, endless, "running")
        table.post("review").expect(202)
        for path in (f"{table.path}/review", start(api, QUICK | {"games": 1})):
            wait_until(api, path, "finished")
        assert api.get(endless).expect()["status"] == "running"
    finally:
        api.request("DELETE", endless)


def test_the_operator_lists_and_cancels(client, api, settings):
    def spades(*arguments):
        return CliRunner().invoke(main, ["simulations", *arguments, "--redis-url", settings.redis_url])

    first, second = (start(api, QUICK).rpartition("/")[2] for _ in range(2))
    others = [start(from_address(client, f"192.0.2.{n}"), QUICK).rpartition("/")[2] for n in (8, 9)]
    listed = spades("list").stdout.splitlines()
    assert len(listed) == 4
    assert f"{others[1]}\t192.0.2.9\tqueued\t0%\t45 games, regular against casual" in listed

    assert spades("cancel").exit_code == 2
    partly = spades("cancel", "nosuch", first)
    assert (partly.exit_code, partly.stdout) == (1, f"{first}\tcancelled\n")
    assert "'nosuch'" in partly.stderr
    assert spades("cancel", "--caller", "192.0.2.9").stdout == f"{others[1]}\tcancelled\n"
    assert spades("cancel", "--all").stdout == f"{second}\tcancelled\n{others[0]}\tcancelled\n"
    assert (spades("list").stdout, api.get(f"/v1/simulations/{second}").expect()["status"]) == ("", "cancelled")

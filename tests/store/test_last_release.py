"""This code and the last release share one Redis, as they do during an upgrade or after going back."""

import json
from dataclasses import replace

import pytest

from cli.process import child_environment
from services.replays import backup
from tests.hosted import HUMANS, SEATS, Table
from tests.store.test_format_1 import includes
from tests.support.player import Api, Player
from tests.support.release import release_variables, released_service
from tests.support.service import run_spades

TWO_HANDS = {"max_hands": 2, "nil_value": 50}


@pytest.fixture
def release(settings, cleanup):
    """The release's API, with no workers."""
    return Api(cleanup.enter_context(released_service(replace(settings, workers=0, batch_workers=0))).url)


def run_released(settings, *arguments):
    return run_spades(settings, *arguments, env=child_environment(settings, **release_variables()))


def timeless(view):
    return view | {"server_time": None}


def test_either_plays_on_in_a_classic_game_that_the_other_stored(client, release):
    current = Api(client)
    assert release.get("/v1/rules").status == 404  # it really is the release
    for creator in (current, release):
        created = creator.post("/v1/games", {"seats": HUMANS, "rules": TWO_HANDS, "public": True}).expect(201)
        new, old = (
            {seat: Player(api, created["id"], created["tokens"][seat]) for seat in SEATS} for api in (current, release)
        )
        while turn := new["N"].view()["turn"]:
            view = new[turn].view()
            assert includes(timeless(view), timeless(old[turn].view()))
            (new if view["version"] % 7 < 3 else old)[turn].move(view)

        replay = new["N"].get("/replay").expect()
        assert (len(replay["hands"]), replay) == (2, old["N"].get("/replay").expect())
        assert includes(new["S"].events(), old["S"].events())
        release.post("/v1/replays", replay).expect(201)
        for api in (current, release):
            assert created["id"] in [game["id"] for game in api.get("/v1/games").expect()["games"]]


def test_exports_of_classic_games_pass_both_ways(client, settings, tmp_path):
    table = Table(client, rules=TWO_HANDS)
    table.play_to_step(20)
    ours, theirs = tmp_path / "ours.jsonl", tmp_path / "theirs.jsonl"
    ours.write_bytes(b"".join(backup.export_games(table.services)))
    assert run_released(settings, "export", str(theirs)).returncode == 0
    assert json.loads(ours.read_text())["log"] == json.loads(theirs.read_text())["log"]
    assert not backup.import_game(table.services, theirs.read_bytes())  # known as the same game

    before = table.view("S")
    with table.services.redis.client() as redis:
        redis.flushdb()
    imported = run_released(settings, "import", str(ours))
    assert imported.returncode == 0, imported.stderr
    assert timeless(table.view("S")) == timeless(before)


def test_the_release_neither_lists_nor_changes_a_variant_game(client, release):
    table = Table(client, seats=HUMANS, rules={"bidding": "whiz"}, public=True)
    before = table.game()
    assert release.get("/v1/games").expect()["games"] == []
    assert Player(release, table.id, table.tokens["S"]).act({"type": "bid", "bid": 0}, 1).status == 500
    assert table.game() == before

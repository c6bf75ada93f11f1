"""Deleting a game, and erasing a player."""

import pytest

from engine.hosted.game import new_game
from services.archiving.archiver import work_off
from services.hosting import rematches, turns
from services.replays.audit import audit
from store.codec import decode_setup
from store.redis.inventory import Inventory
from store.redis.keys import game_key
from store.redis.saves import Save
from tests.hosted import ONE_HAND, Table, skip_ahead
from tests.support.waiting import wait_for

ADA = {"players": {"S": "user-7731"}, "names": {"S": "Ada Lovelace"}}


def reviewed_table(studio):
    table = Table(studio, rules=ONE_HAND, public=True, metadata={"league": "hush"}, **ADA)
    table.finish()
    table.post("review").expect(202)
    assert studio.get("/v1/app/players/user-7731").json["games"] == 1
    return table


def leftovers(services):
    """A batch worker clears the set of unfinished reviews, and each bucket keeps the time of its last departure."""
    work_off(services)
    with services.redis.client() as redis:
        return [key for key in redis.keys("spades:{*") if b":unfinished:" not in key and b":last-departure" not in key]


def test_deleting_leaves_nothing_of_a_game(studio, services):
    table = reviewed_table(studio)
    assert services.outbox.backlog()["studio"].waiting == 15
    assert studio.delete(table.path).status_code == 204
    assert leftovers(services) == []
    assert not services.games.delete(table.id)


def test_deleting_leaves_the_other_games_whole(studio, services, stored_bytes):
    for _ in range(40):
        Table(studio, public=True, **ADA)
    before = stored_bytes()
    doomed = [Table(studio, public=True, **ADA) for _ in range(10)]
    assert services.games.count_active() == 50
    assert all(services.games.delete(table.id) for table in doomed)
    assert not services.games.delete("*")
    work_off(services)
    assert sorted(stored_bytes()) == sorted(before)


@pytest.mark.parametrize("lost", ["now", "log", "app"])
def test_a_damaged_game_is_deleted_whole(studio, services, lost):
    table = reviewed_table(studio)
    with services.redis.client() as redis:
        redis.delete(game_key(table.id, lost))
    assert services.games.delete(table.id)
    assert leftovers(services) == []


def test_retention_deletes_an_apps_indexes_and_webhooks(app_with_apps, client_of, monkeypatch):
    table = reviewed_table(client_of(app_with_apps(retention_seconds=60), "studio"))
    work_off(table.services)
    skip_ahead(monkeypatch, 61)
    turns.delete_expired(table.services)
    assert leftovers(table.services) == []


def test_restoring_rebuilds_an_apps_indexes_and_announces_nothing(studio, services):
    table = reviewed_table(studio)
    game, before = table.game(), [studio.get(f"/v1/app/{path}").json for path in ("games", "players/user-7731")]
    records = list(services.games.all_records(game))
    for lost in ("*:app-games", "*:app:*", "*:public:all", "*"):
        assert not services.games.misindexed(game)
        with services.redis.client() as redis:
            redis.delete(*redis.keys(f"spades:{lost}"))
        assert services.games.misindexed(game)
        assert not services.games.restore(game, records, None, b"[1,")
        assert services.games.restore(game, records, None, services.games.raw_snapshot(game.id))
        assert studio.get("/v1/app/games").json["games"] == before[0]["games"]
        assert studio.get("/v1/app/players/user-7731").json == before[1]
    assert services.outbox.backlog() == {}


@pytest.mark.parametrize("path", ["/v1/app/players/user-7731", "/v1/games/{}"])
def test_deleting_and_erasing_end_open_streams(studio, path):
    table = Table(studio, **ADA)
    with table.stream() as stream:
        chunks = stream.iter_encoded()
        assert b"retry" in next(chunks) and b"dealt" in next(chunks)
        with table.services.redis.client() as redis:
            wait_for(lambda: redis.pubsub_numsub(f"spades:game:{table.id}")[0][1])
        assert studio.delete(path.format(table.id)).status_code < 300
        assert next(chunks, None) is None


def test_an_imported_copy_of_a_replay_keeps_no_players_name(studio):
    Table(studio, rules=ONE_HAND, players={"S": "ada"}, names={"S": "Lovelace", "N": "Robo"}).finish()
    copy = studio.post("/v1/replays", data=studio.get("/v1/app/replays").data, content_type="application/json").json
    seats = studio.get(f"/v1/games/{copy['id']}").json["seats"]
    assert (seats["S"]["name"], seats["N"]["name"]) == (None, "Robo")


def test_erasing_removes_the_id_and_the_names_everywhere_and_the_games_still_replay(studio, services, stored_bytes):
    pair = {"players": ADA["players"] | {"N": "bo"}, "names": ADA["names"] | {"N": "Bo"}}
    finished = Table(studio, rules=ONE_HAND, seats={"N": "human", "S": "human"}, **pair)
    finished.post("leave", "S").expect()
    finished.post("return", "S").expect()
    finished.finish()
    rematch_id = finished.post("rematch", "N").expect(201)["id"]
    left = Table(studio, seats={"N": "open", "E": "open"}, public=True)
    left.join("N", player="user-7731", name="Countess")
    studio.put(f"{left.path}/seats/N", json={"kind": "open"})
    left.post("join", seat="N", player="cy", name="Cyril").expect()
    replay = finished.replay()
    assert all(trace in stored_bytes() for trace in ("user-7731", "Lovelace", "Countess"))

    assert studio.delete("/v1/app/players/user-7731").json == {"games": 3}

    assert not any(trace in stored_bytes() for trace in ("user-7731", "Lovelace", "Countess"))
    assert studio.get("/v1/app/games?player=user-7731").json["games"] == []
    assert studio.get("/v1/app/players/user-7731").json["games"] == 0
    assert studio.delete("/v1/app/players/user-7731").json == {"games": 0}
    replay["seats"]["S"]["name"] = None
    assert finished.replay() == replay
    assert (replay["seats"]["N"]["name"], left.view()["seats"]["N"]["name"]) == ("Bo", "Cyril")
    assert studio.get("/v1/app/players/bo").json["games"] == 1
    for game in services.games.load_many([finished.id, rematch_id, left.id]):
        blank = new_game(game.id, decode_setup(Inventory(services.redis).read(game.id).log[0]), game.access)
        replayed = audit(blank, list(services.games.all_records(game)))
        assert (replayed.setup, replayed.seats, services.games.misindexed(game)) == (game.setup, game.seats, False)


def test_a_game_goes_on_after_an_erasure_even_with_a_cpu_to_move(studio, stored_bytes):
    table = Table(studio, rules=ONE_HAND, **ADA)
    table.step()
    stale = table.game()
    studio.delete("/v1/app/players/user-7731")
    assert not table.services.games.save(Save(stale, stale._replace(revision=stale.revision + 1), [], None))
    assert table.id in table.services.games.due(2**53, 10)
    table.finish()
    assert "Lovelace" not in stored_bytes()


def test_a_rematch_that_races_with_an_erasure_does_not_bring_the_player_back(studio, stored_bytes, monkeypatch):
    table = Table(studio, rules=ONE_HAND, **ADA)
    table.finish()
    opening = rematches.opening

    def erase_first(*arguments, **options):
        monkeypatch.undo()
        assert studio.delete("/v1/app/players/user-7731").json == {"games": 1}
        return opening(*arguments, **options)

    monkeypatch.setattr(rematches, "opening", erase_first)
    rematches.rematch(table.services, table.id, table.tokens["S"])
    assert len(studio.get("/v1/app/games").json["games"]) == 2
    assert "user-7731" not in stored_bytes() and "Lovelace" not in stored_bytes()


def test_a_damaged_game_fails_an_erasure_after_the_others_are_done(studio, services):
    sound, damaged = Table(studio, **ADA), Table(studio, **ADA)
    with services.redis.client() as redis:
        redis.set(game_key(damaged.id, "now"), "garbled")
    assert studio.delete("/v1/app/players/user-7731").status_code == 500
    assert sound.view()["seats"]["S"]["name"] is None

"""Deals can be checked afterwards, by the verifier in the docs, and no secret is shown early."""

import json
import re
from copy import deepcopy
from pathlib import Path

import pytest

from engine.hosted.fair_deals import CHAIN_LENGTH
from engine.rules import RANGES
from services.replays import backup
from services.replays.checking import Check
from services.replays.export_lines import BadExport
from store.redis.keys import game_key
from tests.hosted import ONE_HAND, Table, refused, skip_ahead
from tests.support.backups import import_game

_documented = {}
exec(
    re.search(r"```python\n(.*?)```", (Path(__file__).parents[3] / "docs/fair-deals.md").read_text(), re.S)[1],
    _documented,
)
verify = _documented["verify"]


def cut(table, seat, text):
    return table.post("cut", seat, text=text)


def play_hands(table, count):
    table.play_until(lambda game: game.hands_finished == count)


@pytest.fixture
def cut_game(client):
    """Two finished hands, of which the second was cut."""
    table = Table(client, rules={"max_hands": 2}, level="casual")
    assert cut(table, "S", "abc123").expect() == {"from_hand": 2, "cuts": {"S": "abc123"}}
    table.finish()
    return table


@pytest.mark.parametrize("rules", [{}, {"deck": "jokers_deuces_diamond"}, {"partners": False}], ids=str)
def test_each_deal_follows_from_its_secret_and_the_cuts_in_force(client, rules):
    seats = {"S": "human", "W": "human", "N": "open"}
    table = Table(client, seats=seats, rules=rules | {"max_hands": 3}, level="casual")
    before = table.view()
    assert cut(table, "W", "west").expect()["from_hand"] == 1
    for _ in range(2):
        assert cut(table, "S", "South1").expect() == {"from_hand": 1, "cuts": {"S": "South1", "W": "west"}}
    assert (table.view()["version"], table.events()) == (before["version"], [])
    table.join("N")
    assert cut(table, "S", "South2").expect()["from_hand"] == 2
    play_hands(table, 1)
    table.put("W", "W", kind="cpu").expect()
    table.finish()

    replay = table.replay()
    verify(replay)
    assert replay["deal_commitment"] == before["deal_commitment"] == table.view("S")["deal_commitment"]
    cuts = [{"S": "South1", "W": "west"}, {"S": "South2", "W": "west"}, {"S": "South2"}]
    assert [hand["cuts"] for hand in replay["hands"]] == cuts
    assert list(Check(table.services)) == []
    refused(cut(table, "S", "late"), 409, "game_over")


@pytest.mark.parametrize("ending", ["undo", "resign", "abandon"])
def test_no_answer_has_the_secret_of_an_unfinished_or_later_hand(client, monkeypatch, ending):
    table = Table(client, level="casual", public=True)
    play_hands(table, 1)
    table.play_to_step(12)
    if ending == "abandon":
        table.post("leave", "S").expect()
        skip_ahead(monkeypatch, table.services.settings.abandon_seconds + 1)
        table.work()
        assert table.view()["status"] == "abandoned"
    else:
        (table.undo() if ending == "undo" else table.post("resign", "S")).expect()
    routes = ("", "/events", "/replay", "/replay/text", "/replay/hands/1", "/replay/hands/2", "/hint")
    token = {"Authorization": f"Bearer {table.tokens['S']}"}
    shown = "".join(client.get(table.path + route, headers=token).text for route in routes)
    shown += client.get("/v1/games").text + repr(table.game())
    chain = table.game().setup.deals
    assert [number for number in range(CHAIN_LENGTH + 1) if chain.secret_of(number) in shown] == [0, 1]
    assert RANGES["max_hands"][1] == CHAIN_LENGTH


def test_a_rematch_has_a_new_secret_and_no_cuts(cut_game):
    rematch = cut_game.rematch("S")
    assert rematch.view()["deal_commitment"] not in (None, cut_game.view()["deal_commitment"])
    play_hands(rematch, 1)
    verify(rematch.replay())
    assert rematch.replay()["hands"][0]["cuts"] == {}


def test_a_cut_needs_a_seat_a_commitment_and_plain_text(client):
    table, seeded = Table(client), Table(client, seed=1, rules=ONE_HAND)
    for text in ("", "a|b", "a b", "é", "a\n", "x" * 65, 7, None):
        assert "text" in refused(cut(table, "S", text), 422, "invalid_request")["errors"]
    refused(cut(table, None, "a"), 401, "unauthorized")
    refused(cut(seeded, "S", "a"), 403, "forbidden")
    seeded.finish()
    assert seeded.view()["deal_commitment"] is seeded.replay()["deal_commitment"] is None
    assert seeded.rematch("S").view()["deal_commitment"]


def test_import_keeps_the_secrets_and_refuses_those_that_do_not_fit(cut_game):
    api, replay = cut_game.api, cut_game.replay()

    def imported(edit):
        edited = deepcopy(replay)
        edit(edited, edited["hands"])
        return api.post("/v1/replays", edited)

    def again(edit):
        return api.get(f"/v1/games/{imported(edit).expect(201)['id']}/replay").expect()

    assert again(lambda *_: None) | {"id": replay["id"]} == replay
    assert [hand["secret"] for hand in again(lambda _, hands: hands[0].pop("secret"))["hands"]] == [None, None]
    assert again(lambda whole, _: whole.pop("deal_commitment"))["deal_commitment"] is None
    for edit, field in (
        (lambda whole, _: whole.update(deal_commitment="0" * 64), "hands.0.secret"),
        (lambda _, hands: hands[1].update(secret=hands[0]["secret"]), "hands.1.secret"),
        (lambda _, hands: hands[1].update(secret="xyz"), "hands.1.secret"),
        (lambda _, hands: hands[1].update(cuts={"S": "abc124"}), "hands.1.deal"),
        (lambda _, hands: hands[0].update(cuts={"N": "a"}), "hands.0.deal"),
    ):
        assert list(refused(imported(edit), 422, "invalid_replay")["errors"]) == [field]
    assert list(Check(cut_game.services)) == []


def test_check_and_import_find_a_deal_that_its_secret_does_not_give(cut_game):
    services = cut_game.services
    (line,) = backup.export_games(services)
    secret = cut_game.game().setup.deals.last_secret.encode()
    for old, new, fault in ((b"S=abc123", b"S=abc124", "its secret and cuts"), (secret, secret[::-1], "The setup")):
        with pytest.raises(BadExport, match=fault):
            import_game(services, line.replace(old, new), replace=True)
    seq, entry = next((seq, entry) for seq, entry in enumerate(json.loads(line)["log"]) if "S=abc123" in entry)
    with services.redis.client() as redis:
        redis.lset(game_key(cut_game.id, "log"), seq, entry.removesuffix(" S=abc123"))
    assert ["its secret and cuts" in finding.damage for finding in Check(services)] == [True]


def test_a_cut_that_no_deal_has_used_yet_is_sound_and_survives_a_backup(client):
    table = Table(client, level="casual")
    cut(table, "S", "kept").expect()
    assert list(Check(table.services)) == []
    (line,) = backup.export_games(table.services)
    with table.services.redis.client() as redis:
        redis.flushdb()
    assert [import_game(table.services, line) for _ in range(2)] == [True, False]
    play_hands(table, 2)
    assert table.replay()["hands"][1]["cuts"] == {"S": "kept"}

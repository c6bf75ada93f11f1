import json
import random
import re
from itertools import islice
from unittest.mock import ANY

import pytest

from engine.reducer import apply
from engine.rules import PRESETS, Rules
from schemas.actions import action_json
from schemas.states import position_json
from services.replays import backup
from store.codec import decode_records
from tests.engine.helpers import random_action, random_hand, random_variant_rules
from tests.hosted import HUMANS, SEATS, Table, messages, refused, skip_ahead
from tests.support.backups import import_game

ALWAYS_BLIND = {"blind_nil": True, "blind_nil_behind": None, "max_hands": 1}
BLIND, LOOK = {"type": "bid", "bid": 0, "blind": True}, {"type": "look"}


def act(table, seat, action):
    return table.post("actions", seat, action=action, version=table.game().version)


def cards_in(*answers):
    text = json.dumps(answers, ensure_ascii=False).translate(str.maketrans("♠♥♦♣", "SHDC")).replace("10", "T")
    return set(re.findall(r"(?<![\w-])(?:[2-9TJQKA][SHDC]|BJ|LJ)\b", text))


def test_nothing_shows_a_face_down_card(client):
    table = Table(client, rules=ALWAYS_BLIND, seed=1)
    for _ in range(2):
        with table.stream(f"?token={table.tokens['S']}") as stream:
            streamed = list(islice(messages(stream.response), 1))
        hint = table.player("S").get("/hint").expect()
        assert cards_in(table.created, table.view("S"), table.events("S"), streamed, hint) == set()
    assert table.view("S")["legal_actions"] == [BLIND, LOOK]


def test_a_look_cannot_be_taken_back(client):
    table = Table(client, rules=ALWAYS_BLIND, seed=1)
    (event,) = act(table, "S", LOOK).expect()["events"]
    assert table.view("S")["position"]["hands"]["S"] == event["cards"]
    assert len(event["cards"]) == 13
    refused(table.undo(), 409, "cannot_undo")
    refused(act(table, "S", BLIND), 422, "illegal_bid")

    act(table, "S", {"type": "bid", "bid": 3}).expect()
    assert table.undo().expect()["view"]["position"]["looked"] == ["S"]
    refused(table.undo(), 409, "cannot_undo")


def test_a_blind_nil_stands_but_its_pass_can_be_undone_and_repeated(client):
    table = Table(client, rules=ALWAYS_BLIND | {"deck": "jokers_deuces"}, seed=1)
    first = act(table, "S", BLIND).expect()
    assert table.post("actions", "S", action=BLIND, version=1).expect()["events"] == first["events"]
    refused(table.undo(), 409, "cannot_undo")
    table.work()
    before = table.view("S")
    act(table, "S", before["legal_actions"][0]).expect()
    assert table.undo().expect()["view"]["position"] == before["position"]


def test_a_pass_is_one_move_to_the_hint_and_to_undo(client):
    table = Table(client, rules=ALWAYS_BLIND, seed=1)
    act(table, "S", BLIND).expect()
    table.work()
    before, hint = table.view("S"), table.player("S").get("/hint").expect()
    assert (hint["actions"][0], len({action["card"] for action in hint["actions"]})) == (hint["action"], 2)
    act(table, "S", hint["actions"][0]).expect()
    assert table.player("S").get("/hint").expect()["actions"] == hint["actions"][1:]
    act(table, "S", hint["actions"][1]).expect()
    table.work()
    passed = table.view("S")
    act(table, "S", passed["legal_actions"][0]).expect()
    assert table.undo().expect()["view"]["position"] == passed["position"]
    assert table.undo().expect()["view"]["position"] == before["position"]


@pytest.mark.parametrize("level", ["casual", "regular", "sharp"])
def test_a_stand_in_looks_however_far_behind(client, post, monkeypatch, level):
    position = post("deal", seed=1, rules={"blind_nil": True}, dealer="E").json["position"]
    table = Table(client, position=position | {"scores": {"NS": -150, "EW": 480}}, level=level, turn_seconds=5)
    skip_ahead(monkeypatch, 5)
    table.work()
    assert (table.events()[-1]["type"], table.events()[-1]["stand_in"], table.view()["turn"]) == ("looked", True, "S")


def test_a_repeated_move_with_a_promoted_deuce_is_known_again(client, post):
    position = post("deal", seed=1, rules={"deck": "jokers_deuces", "spade_lead": "any_time"}).json["position"]
    seat = next(seat for seat in SEATS if "2D" in position["hands"][seat])
    position |= {"dealer": SEATS[SEATS.index(seat) - 1], "bids": dict.fromkeys(SEATS, 3)}
    table = Table(client, seats=HUMANS, position=position)
    request = {"action": {"type": "play", "card": "2d"}, "version": table.game().version}
    assert table.post("actions", seat, **request).expect()["events"][0]["card"] == "2D"
    assert table.post("actions", seat, **request).expect()["view"]["version"] == request["version"] + 1


def test_variant_games_are_listed_unless_the_caller_leaves_them_out(client):
    classic, whiz = Table(client, public=True), Table(client, public=True, rules=PRESETS["whiz"])

    def listed(query):
        return {game["id"] for game in client.get(f"/v1/games{query}").json["games"]}

    assert listed("?variants=false") == listed("?variants=false&status=active") == {classic.id}
    assert listed("") == listed("?variants=true") == listed("?status=active") == {classic.id, whiz.id}


def check_secrets(table):
    """Each viewer has been shown only its own face-up cards, its team's passes, and the cards played."""
    hand = table.game().hand
    full = position_json(hand)
    for seat, name in [*enumerate(SEATS), (None, None)]:
        allowed = set(full["plays"])
        if name and not hand.is_face_down(seat):
            passes = zip(hand.passers, full.get("passes", ()), strict=False)
            allowed |= {*full["hands"][name], *(card for passer, card in passes if passer % 2 == seat % 2)}
        shown = [table.view(name) | {"trumps": None}, table.events(name)]
        assert cards_in(shown) <= allowed


def check_round_trips(table):
    replay = table.replay()
    copy = table.api.post("/v1/replays", replay).expect(201)["id"]
    assert table.api.get(f"/v1/games/{copy}/replay").expect() == replay | {"id": copy}
    assert table.player().get("/replay?format=text").status == 200

    game, log = table.game(), table.stored_log()
    assert len(decode_records(log[1:], 1, game.setup)) == game.version
    (line,) = [line for line in backup.export_games(table.services) if json.loads(line)["id"] == table.id]
    with table.services.redis.client() as redis:
        redis.flushdb()
    assert import_game(table.services, line)
    assert table.game()._replace(revision=0) == game._replace(revision=0)


@pytest.mark.parametrize("seed", range(10))
def test_a_game_from_any_position_keeps_its_secrets_and_round_trips(client, seed):
    rng = random.Random(seed)
    rules = random_variant_rules(rng)
    while seed % 2 and not rules.blind_nil:
        rules = random_variant_rules(rng)
    start = rng.choice(random_hand(rng, rules)[: 12 if seed % 3 == 0 else 1])
    table = Table(client, seats=HUMANS, position=position_json(start))
    assert (table.game().hand, table.view()["seeded"]) == (start, True)

    states = [start]
    while not states[-1].over:
        if len(states[-1].plays) < 2:
            check_secrets(table)
        action = random_action(rng, states[-1])
        act(table, SEATS[states[-1].turn], action_json(action)).expect()
        states.append(apply(states[-1], action))
    last = states[-1]
    assert table.game().standing == last.result.after
    (played,) = table.replay()["hands"]
    (remembered,) = table.view()["history"]
    assert all(remembered.get(field) == played.get(field) for field in ("bids", "blind", "result"))
    for state in (start, last):
        shown = table.player().get(f"/replay/hands/{last.standing.hand_number}?step={state.step}").expect()
        assert shown["position"] == position_json(state)
    check_round_trips(table)


@pytest.mark.parametrize("preset", PRESETS)
def test_cpus_stand_ins_and_a_rematch_play_each_preset(client, preset):
    table = Table(client, rules=PRESETS[preset] | {"max_hands": 2, "blind_nil_behind": None}, seed=4)
    table.finish()
    assert not any(hand["marks"] for hand in table.replay()["hands"])
    again = table.post("rematch", "S").expect(201)["view"]
    assert again["position"]["rules"] == table.view()["position"]["rules"]
    check_round_trips(table)


def test_a_game_from_a_position_waits_for_its_people_and_keeps_the_given_moves(client):
    state = random_hand(random.Random(1), Rules(max_hands=3))[20]
    state = state._replace(standing=state.standing._replace(hand_number=3, scores=(120, -40)))
    table = Table(client, seats={"N": "open"}, position=position_json(state))
    assert (table.view("S")["scores"], table.view("S")["position"]["hands"]) == ({"NS": 120, "EW": -40}, {})
    table.post("start", "S").expect()
    assert table.game().hand == state
    table.finish()
    assert table.replay()["start"] == {"scores": {"NS": 120, "EW": -40}, "bags": ANY, "hand_number": 3, "step": 20}
    again = table.post("rematch", "S").expect(201)["view"]
    assert (again["scores"], again["seeded"]) == ({"NS": 0, "EW": 0}, False)
    check_round_trips(table)


def test_the_moves_that_came_with_a_position_cannot_be_undone(client):
    state = random_hand(random.Random(1), Rules())[20]
    refused(Table(client, position=position_json(state)).undo(), 409, "cannot_undo")


def test_a_position_that_cannot_start_a_game_says_why(client):
    states = random_hand(random.Random(1), Rules())
    position = position_json(states[8])
    for body, path in (
        ({"position": position | {"hands": {"S": position["hands"]["S"]}}}, "position.hands"),
        ({"position": position_json(states[-1])}, "position.plays"),
        ({"position": position, "rules": {"nil_value": 50}}, "rules"),
    ):
        assert list(client.post("/v1/games", json=body).json["errors"]) == [path]


@pytest.mark.parametrize(
    ("doctor", "path", "cause"),
    [
        (lambda hand: hand["passes"].pop(), "passes", "call for 4 passes, and this has 3"),
        (lambda hand: hand["passes"].append("AS"), "passes", "call for 4 passes, and this has 5"),
        (lambda hand: hand["passes"].__setitem__(0, hand["deal"]["E"][0]), "passes.0", "South cannot pass"),
        (lambda hand: hand["blind"].append("N"), "bids", "North cannot bid"),
        (lambda hand: hand["bids"].pop("W"), "bids.W", "West has no bid"),
        (lambda hand: hand["deal"]["N"].__setitem__(0, "BJ"), "deal", "set rules.deck"),
    ],
)
def test_a_doctored_variant_replay_names_the_place(client, doctor, path, cause):
    table = Table(client, seats=HUMANS, rules=ALWAYS_BLIND, seed=1)
    act(table, "S", BLIND).expect()
    act(table, "W", LOOK).expect()
    table.play_to_step(4)
    act(table, "E", LOOK).expect()
    table.finish()
    assert (
        "Bids: S Blind Nil, W looks, W 3, N 3, E looks, E 3\n  Passes: S "
        in table.player().get("/replay?format=text").body.decode()
    )
    replay = table.replay()
    doctor(replay["hands"][0])
    assert (
        cause in refused(table.api.post("/v1/replays", replay), 422, "invalid_replay")["errors"][f"hands.0.{path}"][0]
    )


def test_a_cutthroat_game_has_hints_undo_and_events_by_seat(client):
    table = Table(client, rules={"preset": "cutthroat", "max_hands": 1}, level="regular", seed=3)
    while not table.game().over:
        table.play_until(lambda game: not game.cpu_to_move)
        if (view := table.view("S"))["turn"]:
            hint = table.player("S").get("/hint").expect()
            assert "partner" not in json.dumps(hint)
            if not act(table, "S", hint["action"]).expect()["view"]["history"]:
                assert table.undo().expect()["view"]["position"] == view["position"]
                act(table, "S", hint["action"]).expect()
    scored, ended = table.events()[-2:]
    assert (
        {seat: lines["score"] for seat, lines in scored["result"].items()} == ended["scores"] == table.view()["scores"]
    )
    assert list(ended["scores"]) == list(SEATS)
    assert ended["places"] == {
        seat: 1 + sum(other > own for other in ended["scores"].values()) for seat, own in ended["scores"].items()
    }

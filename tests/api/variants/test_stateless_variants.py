import random
from dataclasses import asdict

import pytest

from engine.rules import PRESETS, Rules
from engine.view import visible_state
from schemas.actions import action_json
from schemas.states import position_json
from tests.api.contract import CheckedClient, problem
from tests.engine.helpers import random_hand, random_variant_rules
from tests.hosted import app_with
from tests.support.player import plain_move

HAND = "9S 3S KH 9H 4H QD 8D 3D JC 7C 5C 4C"
BEHIND = {"rules": {"blind_nil": True}, "scores": {"EW": 100}}
BLIND = {"type": "bid", "bid": 0, "blind": True}
CPUS = dict.fromkeys("NEW", "regular")


def test_the_catalog_describes_every_option_well_enough_to_build_a_form(offline_client, post):
    catalog = CheckedClient(offline_client.application).get("/v1/rules").json
    assert {name: option["default"] for name, option in catalog["options"].items()} == asdict(Rules())
    for name, option in catalog["options"].items():
        assert option["label"]
        assert option["help"]
        values = option.get("enum") or [option.get("minimum", False), option.get("maximum", True)]
        for value in [*values, *([None] if option["nullable"] else [])]:
            assert post("deal", rules={name: value}).json["position"]["rules"].get(name, option["default"]) == value
        if "maximum" in option:
            problem(post("deal", rules={name: option["maximum"] + 1}), 422, "invalid_request")
    assert list(catalog["presets"]) == ["classic", "blind_nil", "jokers", "whiz", "mirror", "suicide", "cutthroat"]
    assert catalog["presets"]["jokers"] == {
        "deck": "jokers_deuces",
        "nil_allowed": False,
        "min_team_bid": 4,
        "ten_for_200": True,
        "first_hand_bids_itself": True,
    }


def test_clashing_options_are_refused_by_name(post):
    refused = problem(post("deal", rules={"bidding": "whiz", "nil_pass": 1}), 422, "invalid_request")
    assert refused["errors"] == {"rules.bidding": ["bidding whiz cannot be used with nil_pass."]}


def test_every_position_goes_out_and_comes_back(post):
    rng = random.Random(1)
    for _ in range(15):
        states = random_hand(rng, random_variant_rules(rng))
        for state in (*states[:-52], *states[-52::17]):
            position = position_json(visible_state(state, rng.randrange(4)))
            assert post("legal-moves", position=position).json["position"] == position
        actions = [action_json(action) for action in states[-1].actions()]
        end = post("apply", position=position_json(states[0]), actions=actions).json
        assert end["position"] == position_json(states[-1])


@pytest.mark.parametrize("spelling", ["BJ", "bj", "big_joker", "Big Joker"])
def test_jokers_are_read_and_the_trumps_listed(post, spelling):
    hand = [spelling, "2d", *HAND.split()[1:]]
    state = post("legal-moves", position={"dealer": "E", "hands": {"S": hand}, "rules": PRESETS["jokers"]}).json
    assert state["position"]["hands"]["S"][:3] == ["BJ", "2D", "3S"]
    assert state["trumps"][:5] == ["BJ", "LJ", "2S", "2D", "AS"]
    assert (state["phase"], state["position"]["bids"]) == ("playing", {})


@pytest.mark.parametrize(("deck", "card", "cause"), [("standard", "LJ", "set rules.deck"), ("jokers", "2C", "jokers")])
def test_a_card_outside_the_deck_is_refused_where_it_stands(post, deck, card, cause):
    position = {"dealer": "E", "hands": {"S": f"AS {HAND}"}, "bids": dict.fromkeys("NESW", 3), "rules": {"deck": deck}}
    for route, body, path in (
        ("legal-moves", {"position": position | {"hands": {"S": f"{card} {HAND}"}}}, "position.hands.S.0"),
        ("legal-moves", {"position": position | {"plays": ["4C", card]}}, "position.plays.1"),
        ("apply", {"position": position, "action": {"type": "play", "card": card}}, "action"),
    ):
        assert cause in problem(post(route, **body), 422, "invalid_request")["errors"][path][0]


def test_hands_may_be_empty_only_while_cards_are_face_down(post):
    position = {"dealer": "E", "hands": {}}
    state = post("legal-moves", position=position | BEHIND).json
    assert (state["legal_actions"], state["face_down"]) == ([BLIND, {"type": "look"}], ["N", "S"])
    assert post("bot-move", position=state["position"]).json["action"] in state["legal_actions"]
    assert list(problem(post("legal-moves", position=position), 422, "invalid_request")["errors"]) == ["position.hands"]


def test_a_blind_nil_turns_up_both_hands_and_leads_to_the_pass(post):
    dealt = post("deal", dealer="E", seed=1, **BEHIND).json["position"]
    state = post("apply", position=dealt, action=BLIND, bots=CPUS).json
    assert state["events"][:3] == [
        BLIND | {"seat": "S"},
        {"type": "looked", "seat": "S", "cards": dealt["hands"]["S"]},
        {"type": "looked", "seat": "N", "cards": dealt["hands"]["N"]},
    ]
    assert (state["phase"], state["turn"], state["passes_left"]) == ("passing", "S", 2)
    assert state["legal_actions"] == [{"type": "pass", "card": card} for card in dealt["hands"]["S"]]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_game_takes_one_request_for_each_human_move_and_the_score_sheet_agrees(post, preset):
    start = {"rules": PRESETS[preset] | {"max_hands": 2}, "scores": {"E" if preset == "cutthroat" else "EW": 100}}
    deal, kept, results = start, [], []
    while deal:
        state = post("apply", position=post("deal", **deal, seed=2).json["position"], bots=CPUS).json
        while "result" not in state:
            assert state["turn"] == "S"
            state = post("apply", position=state["position"], action=plain_move(state), bots=CPUS).json
        position = state["position"]
        kept.append({"bids": position["bids"], "blind": position.get("blind", []), "tricks": state["tricks_won"]})
        results.append(state["result"])
        deal = state.get("next_deal")
    assert post("score", hands=kept, **start).json["hands"] == results


def test_bots_in_apply_move_as_bot_move_does_and_need_their_hands(post):
    position = post("deal", seed=3, dealer="S").json["position"]
    events = post("apply", position=position, bots={"W": "casual", "n": "Regular"}, seed=5).json["events"]
    assert [event["seat"] for event in events] == ["W", "N"]
    assert events[0]["bid"] == post("bot-move", position=position, level="casual", seed=5).json["action"]["bid"]
    position["hands"].pop("N")
    assert "North" in problem(post("apply", position=position, bots=CPUS), 422, "invalid_position")["detail"]


def test_apply_needs_the_service_key_only_with_bots(settings):
    client = CheckedClient(app_with(settings, api_keys=("k" * 20,)))
    body = {"position": client.post("/v1/deal").json["position"], "actions": []}
    assert client.post("/v1/apply", json=body).status_code == 200
    problem(client.post("/v1/apply", json=body | {"bots": CPUS}), 401, "unauthorized")
    assert client.post("/v1/apply", json=body | {"bots": CPUS}, headers={"X-API-Key": "k" * 20}).status_code == 200


@pytest.mark.parametrize(
    ("standing", "hand", "scores"),
    [
        ({}, {"bids": {"NS": 7, "ew": 5}, "tricks": {"NS": 9, "EW": 4}}, (72, -50)),
        ({}, {"bids": {"NS": 7, "E": "nil", "west": 4}, "tricks": {"NS": 9, "E": 0, "W": 4}}, (72, 140)),
        ({}, {"bids": {"NS": 7, "EW": 5}, "tricks": {"NS": 7, "EW": 6}, "adjust": {"EW": -30}}, (70, 21)),
        (BEHIND, {"bids": {"N": 0, "S": 4, "EW": 8}, "blind": ["N"], "tricks": {"N": 0, "S": 5, "EW": 8}}, (241, 180)),
        ({"rules": PRESETS["jokers"]}, {"tricks": {"NS": 8, "EW": 5}}, (80, 50)),
    ],
)
def test_a_score_keeper_gives_hands_by_team_with_the_tables_own_penalties(post, standing, hand, scores):
    sheet = post("score", hands=[hand], **standing).json
    assert tuple(sheet["scores"].values()) == scores
    lines = sheet["hands"][0]["EW"]
    assert lines["total"] == sum(lines.get(n, 0) for n in ("contract", "nil", "overtricks", "bag_penalty", "adjust"))


def test_an_adjustment_can_end_the_game(post):
    hand = {"bids": {"NS": 7, "EW": 5}, "tricks": {"NS": 7, "EW": 6}, "adjust": {"NS": 430}}
    assert post("score", hands=[hand]).json["winner"] == "NS"


@pytest.mark.parametrize(
    ("change", "code", "cause"),
    [
        ({"bids": {"NS": 7, "N": 3, "EW": 5}}, "invalid_request", "once"),
        ({"bids": {"NS": 0, "EW": 5}}, "invalid_request", "bids.NS"),
        ({"bids": {"NS": 7}}, "invalid_request", "bids.E: Required"),
        ({"bids": {}}, "invalid_request", "bids: Required"),
        ({"bids": {"N": 0, "S": 4, "EW": 5}}, "invalid_request", "N bid Nil"),
        ({"tricks": {"NS": 7, "EW": 7}}, "invalid_request", "add up to 13"),
        ({"tricks": {"NS": None, "EW": 7}}, "invalid_request", "tricks.NS"),
        ({"blind": ["N"]}, "illegal_bid", "only Nil"),
    ],
)
def test_a_kept_hand_that_cannot_be_scored_says_why(post, change, code, cause):
    hand = {"bids": {"NS": 7, "EW": 5}, "tricks": {"NS": 7, "EW": 6}} | change
    assert cause in problem(post("score", hands=[hand]), 422, code)["detail"]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"min_team_bid": 4}, "NS cannot bid 3: min_team_bid is 4"),
        ({"max_team_bid": 7}, "EW cannot bid 8: max_team_bid is 7"),
        ({"bidding": "suicide"}, "Give its bids by seat"),
    ],
)
def test_a_refused_team_bid_is_named_as_it_was_given(post, rules, words):
    answer = post("score", rules=rules, hands=[{"bids": {"NS": 3, "EW": 8}, "tricks": {"NS": 7, "EW": 6}}]).json
    assert (answer["code"], words in answer["detail"]) == ("illegal_bid", True)

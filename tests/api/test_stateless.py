import random

import pytest

from engine.bots import LEVELS
from engine.rules import OPTIONS
from schemas.states import position_json
from tests.api.contract import CheckedClient, problem
from tests.engine.helpers import random_hand, random_rules
from tests.support.player import plain_move

HAND = ["AS", "KS", "4S", "QH", "9H", "3H", "KD", "8D", "2D", "JC", "7C", "5C"]
BIDS = {"S": 4, "W": 3, "N": 0, "E": 4}
POSITION = {"dealer": "E", "hands": {"S": HAND}, "bids": BIDS, "plays": ["3C", "9C", "2C", "AC", "5H"]}
LEADING = {"dealer": "E", "hands": {"S": [*HAND, "3C"]}, "bids": BIDS}
BIDDING = LEADING | {"bids": {}}
ONE_HAND = {"bids": {"N": 4, "E": 3, "S": 0, "W": 4}, "tricks": {"N": 5, "E": 3, "S": 0, "W": 5}}


@pytest.fixture(scope="module")
def post(offline_client):
    """Redis is down throughout, and every answer is held to the OpenAPI file."""
    client = CheckedClient(offline_client.application)
    return lambda route, **body: client.post(f"/v1/{route}", json=body)


def play(card):
    return {"type": "play", "card": card}


def bid(number):
    return {"type": "bid", "bid": number}


def test_a_position_gives_its_turn_tricks_and_legal_moves(post):
    state = post("legal-moves", position=POSITION).json
    assert (state["phase"], state["turn"], state["spades_broken"]) == ("playing", "S", False)
    assert state["legal_actions"] == [play("QH"), play("9H"), play("3H")]
    assert state["trick"] == {"leader": "E", "cards": {"E": "5H"}, "winner": "E"}
    assert state["last_trick"] == {"leader": "S", "cards": {"S": "3C", "W": "9C", "N": "2C", "E": "AC"}, "winner": "E"}
    assert state["tricks_won"] == {"N": 0, "E": 1, "S": 0, "W": 0}
    assert len(state["position"]["rules"]) == 25


def test_legal_actions_are_null_only_when_the_unknown_hand_matters(post):
    assert post("apply", position=POSITION, action=play("QH")).json["legal_actions"] is None
    assert post("apply", position=BIDDING, action=bid(4)).json["legal_actions"] == [bid(n) for n in range(14)]


def test_bots_play_a_whole_game_through_these_routes_and_the_score_sheet_agrees(post):
    rules = {"target_score": 100}
    state, played, results = post("deal", seed=1, rules=rules).json, [], []
    while True:
        action = post("bot-move", position=state["position"]).json["action"]
        assert action in state["legal_actions"]
        state = post("apply", position=state["position"], action=action).json
        if "result" in state:
            played.append({"bids": state["position"]["bids"], "tricks": state["tricks_won"]})
            results.append(state["result"])
            if "next_deal" not in state:
                break
            state = post("deal", **state["next_deal"], seed=1).json
    assert [event["type"] for event in state["events"]] == ["played", "trick_won", "hand_scored", "game_over"]
    assert (state["phase"], state["end_reason"], state["legal_actions"]) == ("game_over", "target_score", [])
    sheet = post("score", hands=played, rules=rules).json
    assert (sheet["hands"], sheet["winner"], sheet["game_over"]) == (results, state["winner"], True)
    problem(post("apply", position=state["position"], action=bid(1)), 409, "game_over")
    problem(post("bot-move", position=state["position"]), 422, "invalid_position")


def test_a_seed_fixes_the_deal_of_each_hand_and_no_seed_fixes_nothing(post):
    def hands(**body):
        return post("deal", **body).json["position"]["hands"]

    assert hands(seed=-5) == hands(seed=-5) != hands(seed=5) != hands(seed=5, hand_number=2)
    assert hands() != hands(seed=None)


def test_every_state_is_valid_input_again(post):
    rng = random.Random(1)
    for _ in range(5):
        for state in random_hand(rng, random_rules(rng))[::4]:
            shown = post("legal-moves", position=position_json(state)).json
            assert shown["position"]["rules"] == {name: getattr(state.standing.rules, name) for name in OPTIONS}
            assert post("legal-moves", position=shown["position"]).json == shown


@pytest.mark.parametrize("bag_limit", [2, None])
def test_the_worst_hand_at_the_edge_of_the_ranges_leaves_valid_input(post, bag_limit):
    rules = {"max_hands": 200, "nil_value": 500, "bag_penalty": 500, "bag_limit": bag_limit}
    bags = 1 if bag_limit else 1000 + 13 * 198
    edge = -100_000 - 5000 * 198
    before = {"scores": {"NS": edge, "EW": edge}, "bags": {"NS": bags, "EW": bags}, "hand_number": 199, "rules": rules}
    hand = {"bids": dict.fromkeys("NESW", 0), "tricks": {"N": 7, "E": 0, "S": 6, "W": 0}}
    sheet = post("score", hands=[hand], **before).json
    assert sheet["scores"]["NS"] < edge
    assert post("deal", scores=sheet["scores"], bags=sheet["bags"], hand_number=200, rules=rules).status_code == 200


@pytest.mark.parametrize(
    "changes",
    [
        {"dealer": " east "},
        {"hands": {"south": [f" {card.lower()} " for card in HAND]}},
        {"hands": {"s": [card[::-1] for card in reversed(HAND)]}},
        {"hands": {"S": "A♠ K♠️ ♤4, Q♥️,♡9 3❤️ K♦ 8♢ 2D\tJ♣\n7♧ 5c"}},
        {"hands": {"S": [*HAND, "3C"]}},
        {"hands": "S:AK4.Q93.K82.J753 - - -"},
        {"hands": '[Deal "N:- - AK4.Q93.K82.J75 -"]'},
        {"bids": {"South": "4", "w": 3.0, "N": " NIL ", "E": 4}},
        {"plays": "3c, 9c, 2c, ac, 5h"},
        {"scores": {"ns": 0}, "bags": {}, "rules": {"spade_lead": "AFTER_TRUMP", "target_score": 500.0}},
    ],
)
def test_other_spellings_give_the_same_answer(post, changes):
    assert post("legal-moves", position=POSITION | changes).json == post("legal-moves", position=POSITION).json


@pytest.mark.parametrize("ten", ["10H", "H10", "10♥", "th"])
def test_a_ten_in_every_form(post, ten):
    answer = post("apply", position=POSITION, actions=[play("3H"), {"type": "PLAY", "card": ten}]).json
    assert answer["events"][-1] == {"type": "played", "seat": "W", "card": "TH"}


@pytest.mark.parametrize(
    ("changes", "field", "words"),
    [
        ({"dealer": "X"}, "dealer", "'X' is not a seat"),
        ({"dealer": None}, "dealer", "null"),
        ({"hands": {}}, "hands", "at least one seat"),
        ({"hands": {"S": ["AS", "1S"]}}, "hands.S.1", "'1S' is not a card"),
        ({"hands": {"S": [["AS"]]}}, "hands.S.0", "not a list"),
        ({"hands": {"S": HAND, "south": HAND}}, "hands.south", "S is given twice"),
        ({"hands": "AS KS"}, "hands", "PBN"),
        ({"plays": ["2C"] * 101}, "plays", "at most 100"),
        ({"play": []}, "play", "Did you mean plays?"),
        ({"rules": {"nil_valu": 50}}, "rules.nil_valu", "Did you mean nil_value?"),
        ({"rules": {"nil_value": True}}, "rules.nil_value", "from 1 to 500, not true"),
        ({"rules": {"nil_value": []}}, "rules.nil_value", "not a list"),
        ({"rules": {"nil_allowed": 1}}, "rules.nil_allowed", "true or false"),
        ({"rules": {"bag_limit": 1}}, "rules.bag_limit", "2 to 20, or null"),
        ({"bags": {"EW": 10}}, "bags.EW", "0 to 9 while bag_limit is 10"),
        ({"bags": {"EW": 5}, "rules": {"bag_limit": 5}}, "bags.EW", "0 to 4"),
        ({"bags": {"NS": -1}}, "bags.NS", "from 0"),
        ({"scores": {"NS": 10**30}}, "scores.NS", "to 100000"),
        ({"scores": {"us": 1}}, "scores.us", "NS, EW"),
        ({"hand_number": 201}, "hand_number", "1 to 200"),
    ],
)
def test_a_faulty_field_is_named(post, changes, field, words):
    post("legal-moves", position=POSITION | {"rules": {"nil_value": 1}})  # cached, and equal to True
    refusal = problem(post("legal-moves", position=POSITION | changes), 422, "invalid_request")
    assert list(refusal["errors"]) == [f"position.{field}"]
    assert words in refusal["detail"]


@pytest.mark.parametrize("number", [float("nan"), float("inf"), 2.5, True, None, -1, 14, "three", "", [3]])
def test_a_bid_that_is_no_bid_is_named(post, number):
    assert (
        "action.bid" in problem(post("apply", position=BIDDING, action=bid(number)), 422, "invalid_request")["errors"]
    )


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"hands": {"S": [*HAND[:-1], "AS"]}}, "AS is in South's hand twice"),
        ({"hands": {"S": HAND[1:]}}, "South's hand has 11 cards"),
        ({"bids": {"W": 3}, "plays": []}, "West bid out of turn"),
    ],
)
def test_an_unreachable_position_names_the_card_or_seat(post, changes, words):
    assert words in problem(post("legal-moves", position=POSITION | changes), 422, "invalid_position")["detail"]


@pytest.mark.parametrize(
    ("position", "action", "code"),
    [
        (POSITION, play("AH"), "card_not_held"),
        (POSITION, play("KD"), "must_follow_suit"),
        (LEADING, play("AS"), "spades_not_broken"),
        (POSITION, bid(3), "illegal_bid"),
        (BIDDING | {"rules": {"nil_allowed": False}}, bid("nil"), "illegal_bid"),
        (BIDDING, play("2D"), "invalid_request"),
    ],
)
def test_an_illegal_action_has_its_own_code(post, position, action, code):
    assert "action" in problem(post("apply", position=position, action=action), 422, code)["errors"]


def test_a_list_of_actions_is_the_same_as_one_at_a_time(post):
    state = start = post("deal", seed=2).json
    actions, events = [], []
    for _ in range(56):
        actions.append(plain_move(state))
        state = post("apply", position=state["position"], action=actions[-1]).json
        events += state["events"]
    assert post("apply", position=start["position"], actions=actions).json == state | {"events": events}
    repeated = post("apply", position=start["position"], actions=[*actions[:9], actions[4]])
    assert problem(repeated, 422, "card_not_held")["detail"].startswith("actions.9: ")


@pytest.mark.parametrize(
    "body",
    [{}, {"action": bid(1), "actions": []}, {"action": "AS"}, {"action": {"bid": 1}}, {"actions": [bid(1)] * 57}],
)
def test_apply_needs_one_well_formed_action_or_list(post, body):
    assert problem(post("apply", position=BIDDING, **body), 422, "invalid_request")["detail"].startswith("action")


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_repeats_itself_and_reads_only_the_movers_hand(post, level):
    position = post("deal", seed=3, dealer="E").json["position"]
    options = {"level": level.upper(), "seed": -(2**63), "effort": 1}
    answer = post("bot-move", position=position, **options).json
    assert (answer["seat"], answer["bot"]["level"]) == ("S", level)
    assert post("bot-move", position=position | {"hands": {"S": position["hands"]["S"]}}, **options).json == answer


def test_a_bot_needs_the_movers_hand_and_a_bounded_effort(post):
    unknown = problem(post("bot-move", position=POSITION | {"plays": POSITION["plays"][:4]}), 422, "invalid_position")
    assert "East" in unknown["detail"]
    assert "effort" in problem(post("bot-move", position=POSITION, effort=101), 422, "invalid_request")["errors"]


def test_score_gives_each_line_and_the_running_totals(post):
    sheet = post("score", hands=[ONE_HAND], scores={"EW": 337}, bags={"EW": 9}).json
    lines = ("contract", "nil", "overtricks", "bag_penalty", "total", "score", "bags")
    assert [sheet["hands"][0]["NS"][line] for line in lines] == [40, 100, 1, 0, 141, 141, 1]
    assert [sheet["hands"][0]["EW"][line] for line in lines] == [70, 0, 1, -100, -29, 308, 0]
    assert (sheet["scores"], sheet["bags"], sheet["game_over"]) == ({"NS": 141, "EW": 308}, {"NS": 1, "EW": 0}, False)
    assert post("score", hands=[], scores={"NS": 7}).json["scores"] == {"NS": 7, "EW": 0}


@pytest.mark.parametrize(
    ("body", "status", "code", "field"),
    [
        ({"hands": [ONE_HAND | {"tricks": dict.fromkeys("NESW", 3)}]}, 422, "invalid_request", "hands.0.tricks"),
        ({"hands": [ONE_HAND | {"bids": dict.fromkeys("NES", 3)}]}, 422, "invalid_request", "hands.0.bids.W"),
        ({"hands": [ONE_HAND] * 201}, 422, "invalid_request", "hands"),
        ({"hands": [ONE_HAND], "rules": {"min_team_bid": 5}}, 422, "illegal_bid", "hands.0"),
        ({"hands": [ONE_HAND] * 5}, 409, "game_over", "hands.4"),
    ],
)
def test_score_names_the_hand_at_fault(post, body, status, code, field):
    assert list(problem(post("score", **body), status, code)["errors"]) == [field]

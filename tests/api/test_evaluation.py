import pytest

from engine import bots
from tests.api.contract import CheckedClient, problem
from tests.hosted import app_with

HAND = ["AS", "KS", "4S", "QH", "9H", "3H", "KD", "8D", "2D", "JC", "7C", "5C", "3C"]
LEADING = {"dealer": "E", "hands": {"S": HAND}, "bids": {"S": 4, "W": 3, "N": 0, "E": 4}}


@pytest.fixture(scope="module")
def post(offline_client):
    """Redis is down throughout, and every answer is held to the OpenAPI file."""
    client = CheckedClient(offline_client.application)
    return lambda route, **body: client.post(f"/v1/{route}", json=body)


def test_every_legal_card_is_valued_best_first(post):
    answer = post("evaluate", position=LEADING).json
    assert (answer["seat"], answer["bot"]) == ("S", {"level": "sharp", "version": bots.version("sharp")})
    assert sorted(value["action"]["card"] for value in answer["actions"]) == sorted(HAND[3:])
    chances = [value["win_probability"] for value in answer["actions"]]
    assert chances == sorted(chances, reverse=True) and answer["win_probability"] == chances[0]
    assert all(list(value["nil_probability"]) == ["N"] for value in answer["actions"])
    assert len(answer["holders"]) == 39 and not set(HAND) & set(answer["holders"])
    assert all(list(seats) == ["N", "E", "W"] for seats in answer["holders"].values())
    assert answer["holders"]["AH"]["N"] < 1 / 3  # the Nil bidder


def test_other_hands_in_the_position_change_nothing(post):
    position = post("deal", seed=3, dealer="E").json["position"]
    hands = position["hands"]
    swapped = hands | {"N": hands["E"], "E": hands["W"], "W": hands["N"]}
    answers = [
        post("evaluate", position=position | {"hands": each}).json for each in (hands, swapped, {"S": hands["S"]})
    ]
    assert len(answers[0]["actions"]) == 14
    assert answers[0] == answers[1] == answers[2]


@pytest.mark.parametrize("options", [{"effort": 0}, {"effort": None, "seed": None}, {"seed": -(2**63)}])
def test_a_forced_move_is_valued_too(post, options):
    position = LEADING | {"bids": {}, "rules": {"bidding": "mirror"}}
    (value,) = post("evaluate", position=position, **options).json["actions"]
    assert value["action"] == {"type": "bid", "bid": 3}


def test_face_down_cards_need_no_hand(post):
    position = {
        "dealer": "E",
        "hands": {},
        "rules": {"blind_nil": True, "deck": "jokers"},
        "scores": {"NS": 0, "EW": 100},
    }
    answer = post("evaluate", position=position).json
    nils = {value["action"]["type"]: list(value["nil_probability"]) for value in answer["actions"]}
    assert nils == {"look": [], "bid": ["S"]}
    assert list(answer["holders"]["BJ"]) == ["N", "E", "S", "W"]


def test_a_position_without_the_movers_hand_or_an_effort_out_of_range_is_refused(post):
    refusal = post("evaluate", position=LEADING | {"hands": {"N": HAND}})
    assert "South's turn" in problem(refusal, 422, "invalid_position")["detail"]
    assert "effort" in problem(post("evaluate", position=LEADING, effort=101), 422, "invalid_request")["detail"]


def test_it_counts_as_a_search_at_any_effort(settings):
    client = app_with(settings, rate_limit=True, rate_limit_search="1/hour").test_client()
    answers = [client.post("/v1/evaluate", json={"position": LEADING, "effort": 0}) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 429]

"""Sides in requests and answers, and presets by name."""

import pytest

from engine.rules import PRESETS
from tests.api.contract import problem
from tests.hosted import HUMANS, Table

HAND = {"bids": {"N": 3, "E": 3, "S": 4, "W": 3}, "tricks": {"N": 3, "E": 3, "S": 4, "W": 3}}
CUTTHROAT = {"rules": "cutthroat"}


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_taken_by_name_with_options_laid_over_it(post, preset):
    def rules(given):
        return post("deal", rules=given).json["position"]["rules"]

    assert rules(preset) == rules(f" {preset.title()}") == rules({"preset": preset}) == rules(PRESETS[preset])
    laid_over = {"target_score": 500, "bag_limit": None}
    assert rules({"preset": preset} | laid_over) == rules(PRESETS[preset] | laid_over)


@pytest.mark.parametrize(
    ("rules", "field", "cause"),
    [
        ("solo", "rules", "cutthroat"),
        ({"preset": ["whiz"]}, "rules.preset", "one of classic"),
        (7, "rules", "name of a preset"),
        ({"preset": "suicide", "partners": False}, "rules.bidding", "suicide cannot be used with partners false"),
        ({"preset": "jokers", "partners": False}, "rules.min_team_bid", "cannot be used with partners false"),
    ],
)
def test_wrong_rules_name_their_cause(post, rules, field, cause):
    assert cause in problem(post("deal", rules=rules), 422, "invalid_request")["errors"][field][0]


def test_a_score_sheet_is_kept_by_seat_and_ends_with_places(post):
    hand = HAND | {"adjust": {"west": -5}}
    sheet = post("score", **CUTTHROAT, scores={"n": 280, "East": 100, "S": 100}, hands=[hand]).json
    assert sheet["scores"] == {"N": 310, "E": 130, "S": 140, "W": 25}
    assert (sheet["winner"], sheet["places"]) == ("N", {"N": 1, "E": 3, "S": 2, "W": 4})
    assert sheet["hands"][0]["W"]["adjust"] == -5
    assert "places" not in post("score", **CUTTHROAT, hands=[HAND]).json
    assert "places" not in post("score", scores={"NS": 490}, hands=[HAND]).json


@pytest.mark.parametrize(
    ("route", "body", "field", "partners"),
    [
        ("deal", CUTTHROAT | {"scores": {"NS": 10}}, "scores.NS", "false"),
        ("deal", {"bags": {"N": 1}}, "bags.N", "true"),
        ("legal-moves", {"position": {"dealer": "N", "hands": {}, "scores": {"S": 1}}}, "position.scores.S", "true"),
        ("score", CUTTHROAT | {"hands": [HAND | {"adjust": {"EW": 1}}]}, "hands.0.adjust.EW", "false"),
        ("score", CUTTHROAT | {"hands": [HAND | {"bids": {"NS": 7, "EW": 6}}]}, "hands.0.bids.NS", "false"),
        ("score", CUTTHROAT | {"hands": [HAND | {"tricks": {"N": 3, "S": 4, "EW": 6}}]}, "hands.0.tricks.EW", "false"),
        ("score", {"hands": [HAND | {"adjust": {"E": 1}}]}, "hands.0.adjust.E", "true"),
        ("simulations", CUTTHROAT | {"teams": {"NS": "casual", "EW": "casual"}}, "teams.EW", "false"),
        ("simulations", {"teams": dict.fromkeys("NESW", "casual")}, "teams.E", "true"),
    ],
)
def test_a_side_of_the_other_game_is_refused_by_name(post, route, body, field, partners):
    refusal = problem(post(route, **body), 422, "invalid_request")
    assert f"not a side while rules.partners is {partners}" in refusal["errors"][field][0]


def test_a_game_ends_with_places_everywhere_and_its_replay_imports(client):
    table = Table(client, seats=HUMANS, rules={"preset": "cutthroat", "max_hands": 2}, seed=3)
    table.finish()
    view, replay = table.view(), table.replay()
    scores = view["scores"]
    places = {seat: 1 + sum(other > score for other in scores.values()) for seat, score in scores.items()}
    assert view["places"] == replay["places"] == table.events()[-1]["places"] == places
    assert list(view["history"][0]["result"]) == list(view["bags"]) == list("NESW")
    assert table.player().get("/replay/hands/2?step=56").expect()["places"] == places
    assert f"Places: N {places['N']}, E {places['E']}" in client.get(f"{table.path}/replay/text").text

    copy = client.post("/v1/replays", json=replay).json["id"]
    assert client.get(f"/v1/games/{copy}/replay").json == replay | {"id": copy}
    for change, field in (
        ({"scores": {"NS": 0}}, "scores.NS"),
        ({"places": places | {"N": places["N"] % 4 + 1}}, "places.N"),
        ({"hands": [replay["hands"][0] | {"tricks": {"W": 13}}]}, "hands.0.tricks.W"),
    ):
        assert list(problem(client.post("/v1/replays", json=replay | change), 422, "invalid_replay")["errors"]) == [
            field
        ]


@pytest.mark.parametrize(("scores", "winner"), [({"N": 50, "S": 90}, "N"), ({"N": 50, "E": 50, "S": 90}, None)])
def test_a_resigned_replay_imports_with_the_resigner_last(client, scores, winner):
    position = client.post("/v1/deal", json=CUTTHROAT | {"scores": scores}).json["position"]
    table = Table(client, position=position)
    view = table.post("resign", "S").expect()["view"]
    assert (view["end_reason"], view["winner"], view["places"]["S"]) == ("resigned", winner, 4)
    replay = table.replay()
    for sent in (replay, {name: value for name, value in replay.items() if name != "places"}):
        copy = client.post("/v1/replays", json=sent).json["id"]
        assert client.get(f"/v1/games/{copy}/replay").json["places"] == view["places"]

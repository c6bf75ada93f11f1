"""The table under each preset, and the moves that only a variant has."""

import re

import pytest
from playwright.sync_api import expect

from engine.rules import PRESETS
from schemas.rule_words import PRESET_WORDS
from tests.browser.deals import MIXED, game_from
from tests.browser.visitor import PHONE
from tests.support.player import Player

SPADES = [f"{rank}S" for rank in "AKQJT9876543"]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_hand_is_played_under_each_preset(visit, preset):
    me = visit().open()
    me.page.get_by_role("radio", name="Casual").check()
    me.page.get_by_role("radio", name=PRESET_WORDS[preset].label).check()
    me.button("Play now").click()
    if preset == "jokers":
        expect(me.notice).to_contain_text("no bids")
    else:
        me.bid_anything()
    me.play_tricks()

    summary = me.page.get_by_role("region", name="Hand 1")
    expect(summary).to_contain_text("10 a trick" if preset == "jokers" else "Contract")
    view = me.player().view()
    assert view["position"]["rules"].items() >= PRESETS[preset].items()
    expect(summary.locator(".total td").first).to_contain_text(str(view["scores"]["NS"]).replace("-", "−"))


def joker_deal(south):
    deck = ["BJ", "LJ", *(rank + suit for suit in "SDHC" for rank in "AKQJT98765432")]
    others = [card for card in deck if card not in (*south, "2C", "2H")]
    return {"S": south} | {seat: others[first::3] for first, seat in enumerate("WNE")}


def test_jokers_and_promoted_deuces_are_sorted_marked_and_explained(visit, served):
    south = ["BJ", "LJ", "2S", "2D", "AS", "3S", "AH", "3H", "KC", "4C", "AD", "7D", "3D"]
    rules = {"deck": "jokers_deuces", "target_score": 300, "set_score": "zero"}
    me = visit().sit_as(game_from(served.url, joker_deal(south), bids=dict.fromkeys("NESW", 3), rules=rules))
    expect(me.playable).to_have_count(7)
    assert me.cards() == south
    expect(me.hand.locator(".high-trump")).to_have_count(4)
    me.button("2 of diamonds, a high trump").click(force=True, position={"x": 15, "y": 30})
    expect(me.notice).to_contain_text(re.compile("not broken.*2 of diamonds counts as a spade"))

    me.from_menu("How to play")
    guide = me.page.get_by_role("dialog", name="How to play")
    expect(guide).to_contain_text(re.compile("first team to 300.*leaves out the 2 of hearts.*it scores nothing"))
    order = guide.locator(".card").evaluate_all("cards => cards.map(card => card.dataset.card)")
    assert order == ["BJ", "LJ", "2S", "2D", *SPADES]


@pytest.mark.parametrize(
    ("bidding", "bids", "allowed", "rule"),
    [
        ("whiz", {}, ["0", "4"], "Whiz: bid your 4 spades, or Nil."),
        ("mirror", {}, ["4"], "Mirror: bid your 4 spades."),
        ("suicide", {"N": 5, "E": 0}, ["0"], "your partner did not bid Nil, so you must"),
    ],
)
def test_restricted_bidding_offers_only_its_bids_and_says_why(visit, served, bidding, bids, allowed, rule):
    me = visit().sit_as(game_from(served.url, MIXED, "W" if bids else "E", bids=bids, rules={"bidding": bidding}))
    me.bid_picker.get_by_text("3", exact=True).click(force=True)
    expect(me.notice).to_contain_text(rule)
    assert me.bid_picker.locator(":enabled").evaluate_all("bids => bids.map(bid => bid.value)") == allowed


def behind(url, **position):
    return game_from(url, MIXED, rules={"blind_nil": True}, scores={"NS": 0, "EW": 150}, hand_number=3, **position)


def test_face_down_cards_stay_hidden_until_they_are_looked_at(visit, served):
    me = visit().sit_as(behind(served.url))
    expect(me.page.get_by_role("group", name="Your hand, face down").locator(".card-back")).to_have_count(13)
    expect(me.page.locator(".card")).to_have_count(0)
    me.button("Look at my cards").click()
    expect(me.bid_picker).to_be_visible()
    assert sorted(me.cards()) == sorted(MIXED["S"])
    expect(me.button("Bid Blind Nil")).to_have_count(0)


def test_a_blind_nil_picks_and_confirms_its_pass_and_is_scored_as_blind(visit, served):
    player = behind(served.url, dealer="S", bids={"W": 3, "N": 4, "E": 3})
    me = visit(PHONE).sit_as(player)
    me.button("Bid Blind Nil").tap()
    assert "S" not in player.view()["position"]["bids"]
    me.button("Confirm Blind Nil").tap()

    expect(me.playable).to_have_count(13)
    for card in ("AS", "2S", "2S"):
        me.card(card).tap()
    expect(me.button("1 of 2")).to_be_disabled()
    me.card("TS").tap()
    assert player.view()["position"]["passes"] == []
    me.button("Pass").tap()

    expect(me.hand.and_(me.page.locator(".received"))).to_have_count(2)
    expect(me.notice).to_contain_text(re.compile("North passed you the .* and the"))
    position = player.wait_for_turn()["position"]
    assert position["passes"][:2] == ["AS", "TS"]
    assert sorted(me.cards()) == sorted(position["hands"]["S"])
    me.play_tricks()
    expect(me.page.get_by_role("region", name="Hand 3")).to_contain_text(
        re.compile(r"Blind Nil \+ 4.*Blind Nil[+−]200")
    )


def test_a_nils_partner_holds_the_passed_cards_and_returns_as_many(visit, served):
    passes = MIXED["N"][:4]
    hands = MIXED | {"N": MIXED["N"][4:], "S": MIXED["S"] + passes}
    bids = {"S": 4, "W": 3, "N": 0, "E": 3}
    player = game_from(served.url, hands, bids=bids, passes=passes, rules={"nil_pass": 4})
    me = visit(PHONE).sit_as(player)
    expect(me.playable).to_have_count(17)
    expect(me.seat("North").locator(".card-back")).to_have_count(9)
    assert all(0 <= card.bounding_box()["x"] <= 360 - card.bounding_box()["width"] for card in me.hand.all())
    for _ in range(4):
        me.page.keyboard.press("Enter")
        me.page.keyboard.press("ArrowRight")
    me.button("Pass").press("Enter")
    expect(me.page.locator(".prompt")).to_have_text("Your lead")
    expect(me.hand).to_have_count(13)


def test_four_cpus_are_watched_through_their_passes(visit, served):
    rules = {"bidding": "suicide", "nil_pass": 2, "max_hands": 1}
    game = Player.create(served.url, rules=rules, seats=dict.fromkeys("NESW", "casual"))
    game.play_to_end()
    first_pass = next(event for event in game.events() if event["type"] == "passed")
    card = game.get("/replay").expect()["hands"][0]["passes"][0]
    partner = {"N": "South", "E": "West", "S": "North", "W": "East"}[first_pass["seat"]]
    me = visit(speed="normal").open(f"#/game/{game.game_id}?after=0")
    me.seat(partner).locator(f"[data-card='{card}']").wait_for()
    me.expect_heard(r"passed the \w+ of")

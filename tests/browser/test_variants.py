"""The table under each preset, and the moves that only a variant has."""

import re

from playwright.sync_api import expect

from engine.rules import PRESETS, Rules
from schemas.rule_words import PRESET_WORDS
from tests.browser.deals import MIXED, SOUTH_HOLDS_SPADES, game_from, nearly_over
from tests.browser.friends import seated_together
from tests.browser.visitor import PHONE, SHORT_PHONE
from tests.support.player import Player

SPADES = [f"{rank}S" for rank in "AKQJT9876543"]


def test_a_game_starts_under_each_preset(visit):
    me = visit().open()
    me.page.get_by_role("radio", name="Casual").check()
    for preset, rules in PRESETS.items():
        me.page.get_by_role("radio", name=PRESET_WORDS[preset].label).check()
        me.button("Play now").click()
        if preset == "jokers":
            expect(me.notice).to_contain_text("no bids")
        else:
            me.bid_anything()
        me.play_card()
        assert me.player().view()["position"]["rules"] == Rules(**rules).by_name()
        me.link("Back to the start").click()


def test_a_hand_with_no_bids_scores_ten_a_trick_and_spades_that_may_always_be_led_are_never_unbroken(visit, served):
    me = visit().sit_as(
        nearly_over(served.url, bids={}, rules={"first_hand_bids_itself": True, "spade_lead": "any_time"})
    )
    expect(me.playable).to_have_count(1)
    expect(me.page.locator(".spades-state")).to_be_hidden()
    me.play_card()
    expect(me.page.get_by_role("region", name="Hand 1")).to_contain_text("10 a trick+130")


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

    me.open().rule("Deck").select_option("Two jokers, keeping 2♦")
    me.button("How to play").click()
    expect(guide).to_contain_text("leaves out the 2 of hearts and the 2 of clubs.")
    order = guide.locator(".card").evaluate_all("cards => cards.map(card => card.dataset.card)")
    assert order == ["BJ", "LJ", *SPADES, "2S"]


def test_restricted_bidding_offers_only_its_bids_and_says_why(visit, served):
    no_spades = SOUTH_HOLDS_SPADES | {"S": SOUTH_HOLDS_SPADES["W"], "W": SOUTH_HOLDS_SPADES["S"]}
    cases = [
        ("whiz", MIXED, {}, ["0", "4"], "Whiz: bid your 4 spades, or Nil."),
        ("mirror", MIXED, {}, ["4"], "Mirror: bid your 4 spades."),
        ("mirror", no_spades, {}, ["0"], "Mirror: you have no spades, so bid Nil."),
        ("suicide", MIXED, {"N": 5, "E": 0}, ["0"], "your partner did not bid Nil, so you must"),
    ]
    me = visit()
    for bidding, hands, bids, allowed, rule in cases:
        me.sit_as(game_from(served.url, hands, "W" if bids else "E", bids=bids, rules={"bidding": bidding}))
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


def test_a_partners_blind_nil_turns_the_cards_up_and_says_so(visit, served):
    position = {"hands": MIXED, "dealer": "W", "rules": {"blind_nil": True}, "scores": {"EW": 150}, "hand_number": 3}
    ada, bo = seated_together(served.url, position=position)
    me = visit().sit_as(ada)
    expect(me.page.get_by_role("group", name="Your hand, face down")).to_be_visible()
    bo.act({"type": "bid", "bid": 0, "blind": True}, bo.view()["version"]).expect()
    expect(me.notice).to_have_text("Bo bid Blind Nil. Only one partner may bid Blind Nil, so your cards are turned up.")
    me.from_menu("How to play")
    expect(me.page.get_by_role("dialog", name="How to play")).to_contain_text(
        re.compile("if yours bids Blind Nil, your cards are turned up.*If you both bid Nil, nothing is passed")
    )


def test_on_a_short_phone_the_dealers_badge_covers_no_name_and_no_text_is_tiny(visit, served):
    rules = {"blind_nil": True, "blind_nil_behind": None}
    me = visit(SHORT_PHONE)
    for dealer, bids in (("W", {"N": 3, "E": 0}), ("N", {"E": 0}), ("S", {"W": 3, "N": 3, "E": 0})):
        me.sit_as(game_from(served.url, MIXED, dealer, bids=bids, blind=["E"], looked=["S"], rules=rules))
        expect(me.bid_picker).to_be_visible()
        assert me.covered_by(me.page.get_by_role("img", name="dealer"), ".name, .tally") == []
        assert me.smallest_text() >= 11


def test_a_pass_of_two_cards_is_one_move_to_pick_hint_and_undo(visit, served):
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

    me.button("Undo").click()
    expect(me.page.get_by_text("Pick 2 cards to pass")).to_be_visible()
    assert sorted(me.cards()) == sorted(MIXED["S"])
    me.button("Hint").tap()
    expect(me.notice).to_contain_text(re.compile(r"^Pass the \w+ of \w+ and the \w+ of \w+\."))
    me.button("Pass").tap()
    expect(me.notice).to_contain_text("North passed you")
    passes = player.wait_for_turn()["position"]["passes"]
    me.button("Undo").press("Enter")
    expect(me.page.get_by_text("Pick 2 cards to pass")).to_be_visible()
    assert passes[:2] == [action["card"] for action in player.get("/hint").expect()["actions"]]


def test_a_blind_nil_is_scored_as_blind(visit, served):
    rules = {"blind_nil": True, "blind_nil_behind": None, "blind_nil_pass": 0}
    me = visit().sit_as(nearly_over(served.url, rules=rules, bids={"S": 4, "W": 1, "N": 0, "E": 1}, blind=["N"]))
    me.play_card()
    expect(me.page.get_by_role("region", name="Hand 1")).to_contain_text(re.compile(r"4 \+ Blind Nil.*Blind Nil\+200"))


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

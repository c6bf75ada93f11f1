"""One person against the CPUs, and nobody against them."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import PHONE, as_drawn
from tests.support.player import Player


def shown(score):
    return str(score).replace("-", "−")


def test_a_solo_game_is_played_to_its_end_and_again(visit):
    me = visit().open()
    me.page.get_by_role("radio", name="Casual").check()
    me.set_rule("Most hands", 2)
    me.button("Play now").click()
    me.play_hand()
    expect(me.page.get_by_role("region", name="Hand 1")).to_contain_text("Contract")
    me.button("Next hand").click()
    me.play_hand()

    expect(me.result).to_be_visible()
    final = me.player().view()
    assert (final["status"], len(final["history"]), final["seats"]["N"]["level"]) == ("finished", 2, "casual")
    expect(me.result.get_by_role("heading")).to_have_text(
        {"NS": "You win!", "EW": "They win", None: "A draw"}[final["winner"]]
    )
    expect(me.page.locator(".team b")).to_have_text([shown(final["scores"][team]) for team in ("NS", "EW")])

    me.button("Scores").click()
    totals = [shown(hand["result"][team]["score"]) for hand in final["history"][::-1] for team in ("NS", "EW")]
    expect(me.page.get_by_role("dialog").locator(".total td")).to_contain_text(totals)
    me.button("Close").click()

    me.button("Rematch").click()
    expect(me.bid_picker).to_be_visible()
    assert me.player().game_id != final["id"]
    expect(me.hand).to_have_count(13)


def test_a_reload_in_mid_hand_finds_the_same_table(visit):
    me = visit().open()
    me.button("Play now").click()
    me.bid(4)
    me.play_card()
    me.play_card()
    expect(me.playable.first).to_be_visible()
    before = me.page.get_by_role("main").aria_snapshot()

    me.page.reload()
    expect(me.playable.first).to_be_visible()
    assert me.page.get_by_role("main").aria_snapshot() == before
    assert sorted(me.cards()) == sorted(me.player().view()["position"]["hands"]["S"])

    me.link("Back to the start").click()
    me.link("Resume").click()
    me.play_card()
    expect(me.hand).to_have_count(10)


def test_a_hand_is_played_by_keyboard_alone(visit, served):
    player = Player.create(served.url, rules={"max_hands": 1}, seed=5)
    me = visit().sit_as(player)
    keyboard = me.page.keyboard
    expect(me.bid_picker.get_by_role("radio", name="Nil")).to_be_focused()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        keyboard.press(key)

    for left in range(13, 0, -1):
        expect(me.hand).to_have_count(left)
        expect(me.playable.first).to_be_focused()
        keyboard.press("ArrowLeft")
        expect(me.playable.last).to_be_focused()
        keyboard.press("Enter")

    expect(me.button("Rematch")).to_be_focused()
    assert player.view()["history"][0]["bids"]["S"] == 2
    me.expect_heard(r"You played the \w+ of \w+\..*took the trick\..*Game over")


def test_a_phone_shows_every_card_at_a_thumbs_size_and_only_legal_ones_play(visit, served):
    player = Player.create(served.url, seed=5, dealer="S")
    me = visit(PHONE, speed="fast", reduced_motion="no-preference").sit_as(player)
    me.bid()
    expect(me.playable.first).to_be_visible()
    view = player.view()

    boxes = [card.bounding_box() for card in me.hand.all()]
    assert len(boxes) == 13
    assert all(box["width"] >= 44 and box["height"] >= 44 for box in boxes)
    assert all(box["x"] >= 0 and box["x"] + box["width"] <= 360 and box["y"] + box["height"] <= 640 for box in boxes)
    bright = {card.get_attribute("data-card") for card in me.playable.locator(".card").all()}
    assert bright == {action["card"] for action in view["legal_actions"]}

    me.page.locator(".hand [aria-disabled=true]").first.tap(force=True)
    expect(me.notice).to_contain_text("cannot be played")
    assert player.view()["version"] == view["version"]
    me.playable.first.tap()
    expect(me.hand).to_have_count(12)


def test_hint_undo_and_last_trick(visit, served):
    player = Player.create(served.url, seed=5)
    me = visit().sit_as(player)
    me.bid()
    me.button("Hint").click()
    hint = player.get("/hint").expect()
    expect(me.page.locator(".hint")).to_contain_text(as_drawn(hint["reason"]["text"]))
    expect(me.page.locator(".suggested .card")).to_have_attribute("data-card", hint["action"]["card"])

    dealt = me.cards()
    played = me.play_card()
    expect(me.playable.first).to_be_visible()
    me.button("Last trick").click()
    expect(me.page.get_by_role("dialog").get_by_role("group", name="You").locator(".card")).to_have_attribute(
        "data-card", played
    )
    me.button("Close").click()

    me.button("Undo").click()
    expect(me.hand).to_have_count(13)
    assert me.cards() == dealt
    me.button("Undo").click()
    expect(me.bid_picker).to_be_visible()
    expect(me.button("Undo")).to_be_disabled()


def test_leaving_pauses_the_game_until_the_player_returns(visit, served):
    player = Player.create(served.url, turn_seconds=300, hints=False)
    me = visit().sit_as(player)
    expect(me.page.get_by_role("timer")).to_have_text(re.compile(r"[345]:\d\d"))
    expect(me.button("Hint")).to_have_count(0)

    me.button("Menu").click()
    me.button("Leave my seat").click()
    expect(me.page.get_by_role("heading", name="The game is paused")).to_be_visible()
    me.button("Take my seat back").click()
    expect(me.bid_picker).to_be_visible()
    assert player.view()["status"] == "active"


def test_four_cpus_are_watched_from_the_deal_with_their_cards_face_up(visit):
    me = visit(speed="relaxed").open()
    me.set_rule("Most hands", 3)
    me.button("Watch four CPUs").click()
    me.expect_heard(r"Hand 1\. East dealt\.")
    expect(me.page.locator(".felt .card")).to_have_count(52)
    me.button("Skip ahead").click()
    expect(me.result).to_contain_text("Last hand")


def test_a_mistyped_house_rule_is_not_taken_for_a_blank(visit):
    me = visit().open()
    me.tolerate("422")
    me.set_rule("Points to win", "1,000")
    me.page.get_by_label("Bags for a penalty").fill("1o")
    with me.page.expect_request("**/v1/games") as sent:
        me.button("Play now").click()
    assert sent.value.post_data_json["rules"]["target_score"] == 1000
    expect(me.page.get_by_role("alert")).to_contain_text(re.compile("Bags for a penalty: .*'1o'"))


def test_a_refused_house_rule_is_pointed_out(visit):
    me = visit().open()
    me.tolerate("422")
    me.set_rule("Points to win", 7)
    me.button("Play now").click()
    expect(me.page.get_by_role("alert")).to_contain_text(re.compile("Points to win: .*50"))
    expect(me.page.get_by_label("Points to win")).to_be_focused()

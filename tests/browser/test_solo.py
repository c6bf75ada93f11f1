"""One person against the CPUs, and nobody against them."""

import re

from playwright.sync_api import expect

from tests.browser.deals import MIXED, SOUTH_HOLDS_SPADES, game_from, nearly_over
from tests.browser.visitor import PHONE, SHORT_PHONE, as_drawn, shown
from tests.support.player import Player


def test_a_solo_game_is_played_to_its_end_with_one_request_a_move_and_again(visit, served):
    me = visit().sit_as(nearly_over(served.url, rules={"max_hands": 2}))
    expect(me.page.locator(".progress")).to_have_text("Hand 1of 2")
    me.play_card()
    expect(me.page.get_by_role("region", name="Hand 1")).to_contain_text("Contract")
    me.button("Next hand").click()
    expect(me.bid_picker).to_be_visible()
    requests = []
    me.page.on("request", lambda request: requests.append(request.url.rpartition("/")[2]))
    me.play_hand()

    expect(me.result).to_be_visible()
    assert [name for name in requests if not name.startswith(("stream", "icon.svg"))] == ["actions"] * 14
    final = me.player().view()
    assert (final["status"], len(final["history"]), final["seats"]["N"]["level"]) == ("finished", 2, "casual")
    expect(me.result.get_by_role("heading")).to_have_text(
        {"NS": "You win!", "EW": "They win", None: "A draw"}[final["winner"]]
    )
    expect(me.page.locator(".side b")).to_have_text([shown(final["scores"][team]) for team in ("NS", "EW")])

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
    expect(me.notice).to_contain_text("you must follow")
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
    expect(me.page.get_by_text(re.compile(r"It is kept until .*\d:\d\d"))).to_be_visible()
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


def test_a_reload_keeps_the_hands_summary_until_it_is_dismissed(visit, served):
    player = nearly_over(served.url)
    player.move(player.view())
    player.wait_for_turn()
    me = visit().sit_as(player)
    expect(me.heading("Hand 1")).to_be_visible()
    me.page.reload()
    me.button("Next hand").click()
    expect(me.bid_picker).to_be_visible()
    me.page.reload()
    expect(me.bid_picker).to_be_visible()
    expect(me.button("Next hand")).to_have_count(0)


def test_a_broken_nil_is_announced(visit, served):
    me = visit().sit_as(game_from(served.url, SOUTH_HOLDS_SPADES, bids={"S": 0, "W": 1, "N": 1, "E": 1}))
    me.play_card()
    expect(me.page.get_by_role("status").filter(has=me.notice)).to_have_text("Your Nil is broken.")
    expect(me.seat("South").get_by_role("img", name="so it is broken")).to_be_visible()


def test_a_refused_bid_or_card_names_its_rule(visit, served):
    rules = {"nil_allowed": False, "min_team_bid": 5, "max_team_bid": 9}
    me = visit().sit_as(game_from(served.url, MIXED, dealer="S", bids={"W": 3, "N": 2, "E": 3}, rules=rules))
    for bid, rule in (("Nil", "without Nil"), ("2", "at least 5, and your partner bid 2"), ("8", "at most 9")):
        me.bid_picker.get_by_text(bid, exact=True).click(force=True)
        expect(me.notice).to_contain_text(rule)

    bids = dict.fromkeys("NESW", 3)
    for dealer, plays, rule in (("E", [], "Spades are not broken"), ("N", ["2H"], "you must follow hearts")):
        me.sit_as(game_from(served.url, MIXED, dealer=dealer, bids=bids, plays=plays))
        expect(me.playable.first).to_be_visible()
        me.card("AS").click(force=True, position={"x": 15, "y": 30})
        expect(me.notice).to_contain_text(rule)


def test_hints_and_notices_cover_nothing_needed_on_a_short_phone_and_go_on_a_tap(visit, served):
    me = visit(SHORT_PHONE).sit_as(Player.create(served.url, seed=5, dealer="S"))
    needed = ".scoreboard, .plate, .picker, .trick .card, .hand .card, .prompt"

    def check():
        assert me.covered_by(me.notice, needed) == []
        expect(me.notice).to_be_in_viewport(ratio=0.99)
        me.notice.tap()
        expect(me.notice).to_have_count(0)

    me.button("Hint").tap()
    expect(me.notice).to_contain_text("Bid")
    assert me.covered_by(me.page.locator(".picker"), ".seat:not(.bottom) .tally") == []
    check()
    me.bid()
    expect(me.playable.first).to_be_visible()
    me.button("Hint").tap()
    check()
    me.page.locator(".hand [aria-disabled=true]").first.tap(force=True)
    check()


def test_the_arrow_keys_work_after_a_dialog_closes(visit, served):
    me = visit().sit_as(Player.create(served.url, seed=5))

    def open_and_close_a_dialog():
        me.button("Scores").click()
        me.page.keyboard.press("Escape")
        expect(me.page.get_by_role("dialog")).to_have_count(0)
        me.page.keyboard.press("ArrowRight")

    expect(me.bid_picker).to_be_visible()
    open_and_close_a_dialog()
    expect(me.bid_picker.get_by_role("radio", name="Nil")).to_be_focused()
    me.bid()
    expect(me.playable.first).to_be_visible()
    open_and_close_a_dialog()
    expect(me.playable.first).to_be_focused()


def test_a_solo_game_with_no_clock_waits_when_it_is_left_and_can_be_resigned(visit, served):
    player = Player.create(served.url)
    me = visit().sit_as(player)
    me.from_menu()
    me.link("Finish later").click()
    expect(me.own_games).to_contain_text("Your turn")
    assert (player.view()["status"], player.view()["abandons_at"]) == ("active", None)

    me.link("Resume").click()
    me.from_menu("Resign", "Resign the game")
    expect(me.result).to_contain_text("They winThe losing team resigned.")

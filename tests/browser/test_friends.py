"""Several people at one table."""

import re
from datetime import datetime

from playwright.sync_api import expect

from tests.browser.friends import ask, seated_together
from tests.browser.visitor import PHONE

MARKUP = "<img src=x onerror=a()>&lt;"


def test_two_browsers_share_a_table_by_invite_and_names_stay_text(visit, served):
    host = visit().open()
    host.page.get_by_label("Your name").fill("Ada")
    host.button("Create a table").click()
    invite = host.page.get_by_role("textbox", name="Invite for North").input_value()

    guest = visit(PHONE)
    guest.page.goto(invite)
    guest.page.get_by_label("Your name").fill(MARKUP)
    guest.button("Take my seat").click()

    expect(host.seat("North").locator(".name")).to_have_text(MARKUP)
    expect(guest.seat("South").locator(".name")).to_have_text("Ada")
    host.bid()
    expect(host.page.locator(".prompt")).to_have_text(f"Waiting for {MARKUP}")
    guest.bid()
    assert len({*host.cards(), *guest.cards()}) == 26
    assert invite.rpartition("/")[2] not in guest.page.url + served.output()

    south = host.player()
    host.play_card()
    guest.play_card()
    host.from_menu("Resign", "Resign the game")
    expect(guest.notice).to_contain_text("Ada wants to resign")
    guest.from_menu("Agree to resign", "Resign the game")
    expect(guest.result).to_contain_text("They win")
    expect(host.result).to_be_visible()
    expect(host.page.locator("img")).to_have_count(0)
    guest.page.goto(invite)
    expect(guest.page.get_by_role("main")).to_contain_text("This game is overIt has a result")
    guest.link("See the table").click()

    host.button("Rematch").click()
    expect(host.heading("Waiting for 1 player")).to_be_visible()
    guest.button("Join the rematch").click()
    expect(guest.hand).to_have_count(13)
    assert guest.player().game_id == host.player().game_id != south.game_id


def test_a_stranger_joins_a_public_table_and_a_cpu_stands_in_when_they_leave(visit):
    host = visit().open()
    host.page.get_by_label("Your name").fill(MARKUP)
    host.page.get_by_role("combobox", name="Partner").select_option("Anyone")
    host.button("Create a table").click()
    expect(host.page.get_by_role("heading", name="Waiting for 1 player")).to_be_visible()

    stranger = visit(PHONE).open()
    stranger.public_tables.get_by_role("link", name=MARKUP).first.click()
    stranger.button("Take my seat").click()
    stranger.button("Menu").click()
    stranger.button("Leave my seat").click()
    expect(host.seat("North")).to_contain_text("CPU stands in")

    host.bid()
    host.expect_heard("A CPU, standing in for North, bid")
    stranger.button("Take my seat back").click()
    expect(host.seat("North")).not_to_contain_text("CPU stands in")
    assert stranger.fits_the_screen()


def test_the_others_see_a_long_wait_and_call_a_stand_in(visit, served):
    ada, bo = seated_together(served.url, patience_seconds=1)
    me = visit(PHONE).sit_as(bo)
    expect(me.page.get_by_text("Ada is not moving").first).to_be_visible()
    expect(me.seat("South")).to_contain_text("No answer")
    expect(me.page.get_by_role("timer", name="Time waited")).to_have_text(re.compile(r"\d:\d\d"))
    me.button("Call a stand-in").tap()
    expect(me.bid_picker).to_be_visible()
    assert ada.view()["seats"]["S"]["away"]


def test_a_player_who_is_kept_waiting_can_resign(visit, served):
    _ada, bo = seated_together(served.url, "W", patience_seconds=1)
    me = visit().sit_as(bo)
    me.button("Resign").click()
    me.button("Resign the game").click()
    expect(me.result).to_contain_text("resigned")


def test_a_choice_stands_while_others_come_and_go_and_is_sent_again(visit, served):
    ada, bo = seated_together(served.url)
    me = visit().sit_as(ada)
    me.tolerate("409")
    me.bid_picker.get_by_role("radio", name="5").check()
    ask(bo, "leave")
    expect(me.seat("North")).to_contain_text("CPU stands in")
    expect(me.bid_picker.get_by_role("radio", name="5")).to_be_focused()

    def come_back_first(route):
        ask(bo, "return")
        route.continue_()

    me.page.route("**/actions", come_back_first, times=1)
    with me.page.expect_response(lambda response: response.status == 409):
        me.button("Bid 5").click()
    expect(me.page.locator(".prompt")).to_have_text("Waiting for Bo")
    assert ada.view()["position"]["bids"]["S"] == 5


def test_a_seat_is_carried_to_another_browser(visit, served):
    ada, _bo = seated_together(served.url)
    first, second = visit().sit_as(ada), visit(PHONE)
    expect(first.bid_picker).to_be_visible()
    second.page.goto(first.page.url)
    expect(second.notice).to_contain_text("Play on another device")

    first.from_menu()
    first.page.get_by_text("Play on another device").click()
    second.page.goto(first.page.get_by_role("textbox", name="Link to my seat").input_value())
    second.bid(4)
    expect(first.seat("South").get_by_role("img", name="bid 4", include_hidden=True)).to_be_attached()
    assert ada.token not in second.page.url + served.output()


def test_showing_the_cpus_moves_does_not_use_up_the_clock(visit):
    me = visit(speed="relaxed").open()
    me.page.get_by_role("radio", name="Casual").check()
    me.rule("Play to")
    me.page.get_by_label("Turn clock").select_option("20 seconds")
    me.button("Play now").click()
    me.bid()
    expect(me.playable.first).to_be_visible()
    expect(me.page.get_by_role("timer")).to_be_visible()
    last_bid = me.player().events()[-1]
    allowed = datetime.fromisoformat(me.player().view()["deadline"]) - datetime.fromisoformat(last_bid["at"])
    assert allowed.total_seconds() >= 20 + 3 * 1.2


def test_a_seat_is_given_up_for_good_or_taken_by_the_host_from_someone_away(visit, served):
    ada, bo = seated_together(served.url)
    me = visit().sit_as(ada)
    me.tolerate("401")
    ask(bo, "leave")
    expect(me.seat("North")).to_contain_text("CPU stands in")
    me.from_menu("Remove Bo", "Remove the player")
    expect(me.seat("North")).to_contain_text("Casual CPU")
    assert bo.get().status == 401

    _ada, bo = seated_together(served.url)
    me = visit().sit_as(bo)
    me.tolerate("401")
    me.from_menu("Give up my seat for good", "Give it up")
    expect(me.button("Play now")).to_be_visible()
    assert bo.get().status == 401

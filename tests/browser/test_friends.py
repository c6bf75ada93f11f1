"""Several people at one table."""

from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.support.waiting import wait_for

MARKUP = "<img src=x onerror=a()>&lt;"


def test_two_browsers_share_a_table_by_invite_and_names_stay_text(visit, served):
    host = visit().open()
    host.page.get_by_label("Your name").fill("Ada")
    host.set_rule("Most hands", 1)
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
    for _ in range(26):
        wait_for(lambda: next((person for person in (host, guest) if person.playable.count()), None)).play_card()
    expect(host.result).to_be_visible()
    expect(host.page.locator("img")).to_have_count(0)

    host.button("Rematch").click()
    guest.button("Join the rematch").click()
    expect(guest.hand).to_have_count(13)
    assert guest.player().game_id == host.player().game_id != south.game_id


def test_a_stranger_joins_a_public_table_and_a_cpu_stands_in_when_they_leave(visit):
    host = visit().open()
    host.page.get_by_label("Your name").fill(MARKUP)
    host.page.get_by_label("List it as a public table").check()
    host.button("Create a table").click()
    expect(host.page.get_by_role("heading", name="Waiting for 1 player")).to_be_visible()

    stranger = visit(PHONE).open()
    stranger.page.get_by_role("region", name="Public tables").get_by_role("link", name=MARKUP).first.click()
    stranger.button("Take my seat").click()
    stranger.button("Menu").click()
    stranger.button("Leave my seat").click()
    expect(host.seat("North")).to_contain_text("CPU stands in")

    host.bid()
    host.expect_heard("A CPU, standing in for North, bid")
    stranger.button("Take my seat back").click()
    expect(host.seat("North")).not_to_contain_text("CPU stands in")
    assert stranger.fits_the_screen()

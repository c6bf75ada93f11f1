"""Rematches between people, and the banner that calls a player to a table from another screen."""

import re

from playwright.sync_api import expect

from tests.browser.friends import ask_for_rematch, give_up, just_finished
from tests.browser.visitor import PHONE


def test_the_asker_reaches_the_waiting_room_when_the_event_comes_just_before_the_screen_changes(visit, served):
    """The page is made to hear late that its address has changed, as a busy one does, and the event comes meanwhile."""
    ada, _bo = just_finished(served.url)
    me = visit()
    me.page.add_init_script(
        """addEventListener("hashchange", (event) => window.busy && event.stopImmediatePropagation())"""
    )
    held = []
    me.page.route(f"**{ada.path}/stream*", lambda route: held.append(route))
    me.sit_as(ada).page.evaluate("window.busy = true")
    me.button("Rematch").click()
    me.page.wait_for_url(lambda url: ada.game_id not in url)

    held[0].continue_()
    expect(me.button("Back to the rematch")).to_be_visible()
    me.page.evaluate("window.busy = false; dispatchEvent(new HashChangeEvent('hashchange'))")
    expect(me.heading("Waiting for 1 player")).to_be_visible()


def test_an_accepted_rematch_cannot_be_declined_by_mistake(visit, served):
    ada, bo = just_finished(served.url)
    rematch = ask_for_rematch(ada)
    me = visit(PHONE).sit_as(bo)
    me.button("No thanks").tap()
    ask_for_rematch(bo)  # on another device, while this one is asking whether he is sure
    me.button("Decline it").tap()
    expect(me.notice).to_contain_text("nothing was changed")
    assert rematch.view()["seats"]["N"]["kind"] == "human"

    me.button("Back to the rematch").click()
    expect(me.hand).to_have_count(13)
    me.page.go_back()
    expect(me.result.get_by_role("button")).to_have_text(["Back to the rematch"])


def test_the_banner_offers_a_rematch_until_its_asker_leaves_and_declining_keeps_the_past_game(visit, served):
    ada, bo = just_finished(served.url)
    me = visit(PHONE).sit_as(bo)
    me.tolerate("401")
    me.link("Replay").tap()
    rematch = ask_for_rematch(ada)
    me.look_again()
    expect(me.banner).to_contain_text("A rematch with Ada?")

    give_up(rematch, "open")
    me.look_again()
    expect(me.banner).to_be_empty()

    rematch = ask_for_rematch(ada)
    me.link("Back to the start").tap()
    me.look_again()
    me.press("No thanks", "Decline it")
    expect(me.banner).to_be_empty()
    assert rematch.view()["seats"]["N"]["kind"] == "cpu"

    me.page.reload()
    expect(me.own_games).not_to_contain_text("Seat given up")
    me.link("Open").tap()
    expect(me.result.get_by_role("heading")).to_have_text("You win!")
    expect(me.link("Watch the rematch")).to_be_visible()


def test_an_asker_who_leaves_the_rematch_is_still_the_player_of_the_past_game(visit, served):
    ada, _bo = just_finished(served.url)
    me = visit().sit_as(ada)
    me.tolerate("401")
    me.press("Rematch", "Leave the table", "Leave it")
    expect(me.own_games).to_have_text([re.compile("With BoOpenYou win!")])
    me.link("Open").click()
    expect(me.result.get_by_role("button")).to_have_text(["Rematch"])


def test_a_result_on_show_follows_a_rematch_that_is_withdrawn_and_asked_for_again(visit, served):
    ada, bo = just_finished(served.url)
    me = visit().sit_as(bo)
    expect(me.button("Rematch")).to_be_visible()
    rematch = ask_for_rematch(ada)
    expect(me.button("Join the rematch")).to_be_visible()
    give_up(rematch, "open")
    me.look_again()
    expect(me.result.get_by_role("button")).to_have_text(["Rematch"])

    ask_for_rematch(ada)
    expect(me.button("Join the rematch")).to_be_visible()
    me.link("Back to the start").click()
    me.look_again()
    me.banner.get_by_role("button", name="Join the rematch").click()
    expect(me.hand).to_have_count(13)
    expect(me.banner).to_be_empty()

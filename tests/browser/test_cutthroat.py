"""Spades without partners, at the table and in the replay viewer."""

import re

from playwright.sync_api import expect

from engine.rules import PRESETS
from tests.browser.deals import last_trick, nearly_over
from tests.browser.friends import seated_together
from tests.browser.visitor import SHORT_PHONE, shown
from tests.support.player import Player

CUTTHROAT = PRESETS["cutthroat"]
PARTNERSHIP_WORDS = re.compile(r"[Pp]artner|[Tt]eam|\bUs\b|\bThem\b|They win|North–South")


def expect_no_partnership(part):
    expect(part).to_be_visible()
    expect(part).not_to_contain_text(PARTNERSHIP_WORDS, use_inner_text=True)


def test_a_hand_of_cutthroat_is_played_on_a_short_phone_and_reviewed(visit):
    me = visit(SHORT_PHONE).open()
    me.page.get_by_role("radio", name="Casual").check()
    me.page.get_by_role("radio", name="Cutthroat").check()
    me.set_rule("Most hands", 1)
    me.rule("Blind Nil").select_option("Yes")
    for form in me.page.locator("form").all():
        expect_no_partnership(form)
    labels = me.page.locator(".rule:visible label, .rule:visible option:enabled").all_inner_texts()
    assert [label for label in labels if PARTNERSHIP_WORDS.search(label)] == ["Partners"]
    me.button("How to play").tap()
    expect(me.dialog).to_contain_text(re.compile("each of the four plays alone.*behind the leader"))
    expect_no_partnership(me.dialog)
    # With a random deal, a hand could be so hopeless that even a bid of 13 costs nothing.
    me.page.route("**/games", lambda route: route.continue_(post_data=route.request.post_data_json | {"seed": 5}))
    me.press("Close", "Play now")

    me.bid(13)
    me.play_tricks()
    places = me.result.get_by_role("list", name="Places").get_by_role("listitem")
    expect(places).to_have_count(4)
    view = me.player().view()
    names = {"S": "You", "W": "West", "N": "North", "E": "East"}
    expect(me.page.locator(".side b")).to_have_text([shown(view["scores"][seat]) for seat in names])
    ordinals = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}
    in_order = sorted(names, key=view["places"].get)
    expect(places).to_have_text(
        [f"{ordinals[view['places'][s]]}{names[s]}{shown(view['scores'][s])}" for s in in_order]
    )
    expect(me.button("Rematch")).to_be_in_viewport(ratio=1)
    expect_no_partnership(me.page.get_by_role("main"))

    me.link("Replay and review").tap()
    me.button("Review this game").tap()
    me.page.locator(".faults button").first.tap()
    me.page.get_by_label("Show what each move is worth").check()
    expect(me.page.get_by_role("table", name="Move values")).to_be_visible()
    for chart in ("The chance of winning", "The score after each hand"):
        expect(me.page.get_by_role("img", name=chart).locator("polyline")).to_have_count(4)
    me.press("Next trick", "Next trick")
    chances = me.player().get("/review").expect()["result"]["win_probability"][0]["probabilities"]
    key = me.page.get_by_role("region", name="Review").locator(".key b")
    expect(key).to_have_text([f"{int(100 * chances[seat] + 0.5)}%" for seat in names])
    expect_no_partnership(me.page.get_by_role("main"))
    assert me.fits_the_screen()


def test_four_long_names_and_scores_fit_a_short_phone(visit, served):
    rules = CUTTHROAT | {"target_score": 5000, "bag_limit": 20, "max_hands": 50}
    position = last_trick(
        rules=rules, scores=dict.fromkeys("NESW", -1880), bags=dict.fromkeys("NESW", 12), hand_number=20
    )
    player = Player.create(served.url, level="casual", position=position, names=dict.fromkeys("NEW", "W" * 40))
    me = visit(SHORT_PHONE).sit_as(player)
    me.play_card()
    expect(me.page.get_by_role("region", name="Hand 20").locator(".total td")).to_have_count(4)
    expect(me.button("Next hand")).to_be_in_viewport(ratio=1)
    overflows = "cells => cells.filter(it => it.scrollWidth > it.clientWidth).map(it => it.textContent)"
    assert me.page.locator(".bar, .scoreboard, .side, .hand-score td").evaluate_all(overflows) == []


def test_resigning_hands_the_seat_to_a_cpu_until_the_last_person_does(visit, served):
    ada, bo = seated_together(served.url, rules="cutthroat")
    me = visit().sit_as(ada)
    me.tolerate("401")
    me.from_menu("Resign")
    expect(me.dialog).to_contain_text("A CPU takes your seat, and the others play on")
    me.button("Resign the game").click()
    expect(me.notice).to_contain_text("so you are watching")
    assert bo.view()["seats"]["S"]["kind"] == "cpu"

    me = visit().sit_as(nearly_over(served.url, rules=CUTTHROAT, scores={"S": 200, "W": 90, "N": 50, "E": 50}))
    me.from_menu("Resign")
    expect(me.dialog).to_contain_text("The game ends, and you come last")
    me.button("Resign the game").click()
    expect(me.result).to_contain_text("West winsYou resigned.1stWest902ndNorth502ndEast504thYou200")

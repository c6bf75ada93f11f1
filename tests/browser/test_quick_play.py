"""Quick play: the wait for a table of strangers. Each test has rules of its own, so that its tickets meet no others."""

import json
import re

from playwright.sync_api import expect

from tests.browser.visitor import SHORT_PHONE
from tests.support.player import Api


def search(me, target):
    """Presses "Quick play", and gives the ticket."""
    me.set_rule("Play to", target)
    with me.page.expect_response("**/v1/tickets") as answer:
        me.button("Quick play").click()
    return answer.value.json()


def status_of(ticket, url):
    return Api(url).get(f"/v1/tickets/{ticket['id']}", ticket["token"]).expect()["status"]


def wait_for_people(me, seconds=None):
    """Changes when the page's tickets accept CPUs, so that the test neither races that time nor sits through it."""

    def change(route):
        assert route.request.post_data_json["bots_after"] == 15
        route.continue_(post_data=json.dumps(route.request.post_data_json | {"bots_after": seconds}))

    me.page.route("**/v1/tickets", change)


def test_the_wait_is_shown_can_be_cancelled_outlasts_a_reload_and_ends_at_a_table_of_strangers(visit, served):
    me = visit(SHORT_PHONE).open()
    wait_for_people(me)
    me.page.get_by_label("Your name").fill("Ada")
    me.page.get_by_role("radio", name="Cutthroat").check()
    for leave in (me.button("Cancel").tap, me.page.go_back):
        ticket = search(me, 311)
        expect(me.page.get_by_role("main")).to_contain_text(re.compile(r"Cutthroat.*To 311.*as Ada.*0:\d\d.*CPUs fill"))
        with me.page.expect_response(lambda answer: answer.request.method == "DELETE"):
            leave()
        assert status_of(ticket, served.url) == "cancelled"

    ticket = search(me, 311)
    expect(me.heading("Looking for players")).to_be_visible()
    me.page.reload()
    expect(me.heading("Looking for players")).to_be_visible()
    for name in ("Bo", "Cy", "Di"):
        body = {"rules": {"preset": "cutthroat", "target_score": 311}, "name": name, "bots_after": None}
        Api(served.url).post("/v1/tickets", body).expect(201)
    expect(me.hand).to_have_count(13)
    assert sorted(me.page.locator(".side-name").all_inner_texts()) == ["Bo", "Cy", "Di", "You"]
    assert me.player().token == ticket["token"]


def test_cpus_fill_the_table_and_a_seat_that_was_won_while_the_page_was_closed_is_not_lost(visit, served):
    me = visit().open()
    wait_for_people(me, seconds=1)
    me.page.get_by_role("radio", name="Casual").check()
    me.page.route("**/v1/tickets/*?wait=*", lambda _route: None)  # the page never hears of its table
    ticket = search(me, 312)
    expect(me.heading("Looking for players")).to_be_visible()
    me.open("static/icon.svg")  # any page that is not the table
    assert Api(served.url).get(f"/v1/tickets/{ticket['id']}?wait=30", ticket["token"]).expect()["status"] == "matched"

    me.open().link("Go to the table").click()
    expect(me.page.get_by_text("Casual CPU")).to_have_count(3)
    expect(me.hand).to_have_count(13)

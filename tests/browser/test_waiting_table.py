"""A table before its deal: invites, the host, and people who leave."""

import re

from playwright.sync_api import expect

from tests.browser.friends import seated_together
from tests.browser.visitor import PHONE
from tests.support.waiting import wait_for


def host_a_table(host, **occupants):
    """Gives the invite links by seat name."""
    host.open().page.get_by_label("Your name").fill("Ada")
    for seat, occupant in occupants.items():
        host.page.locator(f"select[name={seat}]").select_option(occupant)
    host.button("Create a table").click()
    expect(host.heading("Waiting for")).to_be_visible()
    return invites(host)


def invites(host):
    boxes = host.page.get_by_role("textbox", name="Invite for").all()
    return {box.get_attribute("aria-label").split()[-1]: box.input_value() for box in boxes}


def join(guest, link):
    guest.page.goto(link)
    guest.button("Take my seat").click()
    guest.page.wait_for_url(re.compile("#/game/"))
    return guest


def test_only_the_host_runs_the_table_and_a_seat_that_is_left_opens(visit):
    host = visit()
    links = host_a_table(host, W="A friend")
    view = host.player().view()
    assert (view["host"], view["patience_seconds"], view["reserved"]) == ("S", 60, ["N", "W"])
    guest = join(visit(PHONE), links["North"])
    guest.tolerate("401")
    expect(guest.heading("Waiting for 1 player")).to_be_visible()
    expect(guest.page.locator(".overlay button")).to_have_text(["Leave the table"])

    guest.button("Leave the table").tap()
    expect(host.heading("Waiting for 2 players")).to_be_visible()
    expect(guest.button("Play now")).to_be_visible()
    expect(guest.own_games).to_have_count(0)
    expect(host.page.get_by_role("textbox", name="Invite for North")).to_have_count(0)

    host.button("New links").click()
    expect(host.notice).to_contain_text("new links")
    join(guest, invites(host)["North"])
    host.tolerate("401")
    host.button("Leave the table").click()
    guest.button("Start with CPUs").tap()
    expect(guest.hand).to_have_count(13)


def test_a_removed_guest_is_told_and_only_watches(visit):
    host = visit()
    guest = join(visit(), host_a_table(host, W="A friend")["North"])
    guest.tolerate("401")
    host.button("Remove: North").click()
    host.button("Remove the player").click()
    expect(guest.notice).to_contain_text("no longer have a seat")
    host.button("Start with CPUs").click()
    guest.expect_heard("Hand 1")
    expect(guest.page.locator(".card")).to_have_count(0)


def test_an_invited_seat_is_kept_from_strangers(visit):
    host = visit()
    links = host_a_table(host, W="Anyone")
    stranger = visit(PHONE).open(f"#/join/{host.player().game_id}")
    expect(stranger.page.locator(".offer")).to_contain_text(re.compile("SeatWest.*Against.*Ada"))
    stranger.button("Take my seat").tap()
    expect(host.heading("Waiting for 1 player")).to_be_visible()
    friend = join(visit(), links["North"])
    assert [person.player().view()["seat"] for person in (stranger, friend)] == ["W", "N"]


def test_an_invite_link_shows_the_true_state(visit):
    host, other = visit(), visit(PHONE)
    host.tolerate("401")
    host.open().page.get_by_role("radio", name="Mirror").check()
    links = host_a_table(host, W="A friend")

    other.page.goto(links["North"])
    offer = re.compile("SeatNorthPartnerAda.*RulesMirror, to 500ClockNone. After 1 minute")
    expect(other.page.locator(".offer")).to_contain_text(offer)

    host.page.goto(links["North"])
    expect(host.page.locator(".primary")).to_have_text("Go to my seat")
    host.link("Go to my seat").click()

    guest = join(visit(), links["North"])
    guest.tolerate("401")
    other.page.reload()
    expect(other.heading("This invite has been used")).to_be_visible()
    expect(other.button("Take my seat")).to_have_count(0)

    host.button("New links").click()
    expect(host.notice).to_contain_text("new links")
    latest = invites(host)["West"]
    other.page.goto(links["West"])
    expect(other.heading("This invite no longer works")).to_be_visible()

    for person in (guest, host):
        person.button("Leave the table").click()
        expect(person.button("Play now")).to_be_visible()
    other.page.goto(latest)
    expect(other.heading("This table has expired")).to_be_visible()


def test_a_hosts_page_keeps_the_table_alive_and_a_guest_takes_over_once_it_is_closed(visit, served):
    ada, bo = seated_together(served.url, seats={"S": "human", "N": "human", "W": "open"}, patience_seconds=2)
    host = visit()
    with host.page.expect_response("**/return"):
        host.sit_as(ada)
    first = ada.view()["overdue_at"]
    wait_for(lambda: host.page.title() and ada.view()["overdue_at"] > first, what="a second sign of life")
    host.page.close()

    guest = visit().sit_as(bo)
    guest.button("Call a stand-in: South").click()
    guest.button("Start with CPUs").click()
    expect(guest.bid_picker).to_be_visible()

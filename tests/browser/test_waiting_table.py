"""A table before its deal: invites, the host, and people who leave."""

import re

from playwright.sync_api import expect

from tests.browser.friends import ask, give_up, seated_together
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
    # Read in one step, since a box goes away whenever a guest takes its seat.
    boxes = host.page.get_by_role("textbox", name="Invite for")
    links = boxes.evaluate_all("boxes => boxes.map(box => [box.ariaLabel, box.value])")
    return {label.split()[-1]: link for label, link in links}


def new_link(host, seat, button=None):
    with host.page.expect_response("**/invites") as answer:
        host.button(button or f"New link: {seat}").click()
    (code,) = answer.value.json()["invites"].values()
    box = host.page.get_by_role("textbox", name=f"Invite for {seat}")
    expect(box).to_have_value(re.compile(code))
    return box.input_value()


def join(guest, link):
    guest.page.goto(link)
    guest.button("Take my seat").click()
    guest.page.wait_for_url(re.compile("#/game/"))
    return guest


def test_only_the_host_runs_the_table_and_a_seat_that_is_left_gets_a_link_of_its_own(visit):
    host = visit()
    links = host_a_table(host, W="A friend")
    view = host.player().view()
    assert (view["host"], view["patience_seconds"], view["reserved"]) == ("S", 60, ["N", "W"])
    guest = join(visit(PHONE), links["North"])
    guest.tolerate("401")
    expect(guest.heading("Waiting for 1 player")).to_be_visible()
    expect(guest.page.locator(".overlay button")).to_have_text(["Leave the table"])

    guest.press("Leave the table", "Cancel")
    assert host.player().view()["seats"]["N"]["kind"] == "human"
    guest.press("Leave the table", "Leave it")
    expect(host.heading("Waiting for 2 players")).to_be_visible()
    expect(guest.button("Play now")).to_be_visible()
    expect(guest.own_games).to_have_count(0)
    expect(host.page.get_by_role("textbox", name="Invite for North")).to_have_count(0)

    guest.page.goto(links["North"])
    expect(guest.page.get_by_text("The seat is open again, so ask the host for a new link.")).to_be_visible()

    join(guest, new_link(host, "North"))
    expect(host.heading("Waiting for 1 player")).to_be_visible()
    assert invites(host) == {"West": links["West"]}
    host.tolerate("401")
    host.press("Leave the table", "Leave it")

    # The guest is now the host, with none of the links. Making one leaves the others good.
    guest.button("New link: South").tap()
    host.page.goto(new_link(guest, "South", "Make a new link"))
    expect(host.page.locator(".offer")).to_contain_text("SeatSouth")
    host.page.goto(links["West"])
    expect(host.page.locator(".offer")).to_contain_text("SeatWest")
    guest.press("Start with CPUs", "Start the game")
    expect(guest.hand).to_have_count(13)


def test_a_removed_guest_is_told_and_only_watches(visit):
    host = visit()
    guest = join(visit(), host_a_table(host, W="A friend")["North"])
    guest.tolerate("401")
    host.button("Remove: North").click()
    host.button("Remove the player").click()
    expect(guest.notice).to_contain_text("no longer have a seat")
    host.press("Start with CPUs", "Start the game")
    guest.expect_heard("Hand 1")
    expect(guest.page.locator(".card")).to_have_count(0)


def test_an_invited_seat_is_kept_from_strangers_even_after_its_guest_has_left(visit):
    host = visit()
    links = host_a_table(host, W="Anyone")
    guest = join(visit(PHONE), links["North"])
    guest.tolerate("401")
    give_up(guest.player(), "open")
    expect(host.page.get_by_text("Reserved")).to_be_visible()
    link = new_link(host, "North")

    guest.open(f"#/join/{host.player().game_id}")
    expect(guest.page.locator(".offer")).to_contain_text(re.compile("SeatWest.*Against.*Ada"))
    guest.button("Take my seat").tap()
    host.button("Remove: West").click()
    expect(host.dialog).to_contain_text("The table is public, so West may come back")
    friend = join(visit(), link)
    assert [person.player().view()["seat"] for person in (guest, friend)] == ["W", "N"]


def test_a_host_on_the_start_screen_is_told_when_the_table_fills(visit, served):
    ada, bo = seated_together(served.url, seats={"S": "human", "N": "human", "W": "open"}, public=True, reserved=[])
    me = visit(PHONE).sit_as(ada)
    expect(me.heading("Waiting for 1 player")).to_be_visible()
    ask(bo, "leave")
    expect(me.notice).to_have_text("Bo is away.")
    ask(bo, "return")
    me.link("Back to the start").tap()
    expect(me.own_games).to_contain_text("Waiting for players")

    bo.api.post(f"{bo.path}/join", {"name": "Cy"}).expect()
    expect(me.own_games).to_contain_text("Your turn")
    expect(me.banner).to_contain_text("It is your turn in your game with Bo and Cy.")
    me.link("Go to the table").tap()
    expect(me.bid_picker).to_be_visible()
    expect(me.banner).to_be_empty()


def test_nothing_is_said_to_be_played_before_the_deal(visit, served):
    _ada, bo = seated_together(served.url, seats={"S": "human", "N": "human", "W": "open"})
    ask(bo, "leave")
    main = visit().sit_as(bo).page.get_by_role("main")
    expect(main).to_contain_text("The cards have not been dealt yet")
    expect(main).not_to_contain_text(re.compile("CPU is playing|CPU stands in"))


def test_an_invite_link_shows_the_true_state(visit):
    host, other = visit(), visit(PHONE)
    host.tolerate("401")
    host.open().page.get_by_role("radio", name="Mirror").check()
    host.set_rule("Most hands", 2)
    links = host_a_table(host, W="A friend")

    other.page.goto(links["North"])
    offer = re.compile("SeatNorthPartnerAda.*RulesMirror with house rules, 2 handsClockNone. After 1 minute")
    expect(other.page.locator(".offer")).to_contain_text(offer)

    host.page.goto(links["North"])
    expect(host.page.locator(".primary")).to_have_text("Go to my seat")
    host.link("Go to my seat").click()

    guest = join(visit(), links["North"])
    guest.tolerate("401")
    other.page.reload()
    expect(other.heading("This invite has been used")).to_be_visible()
    expect(other.button("Take my seat")).to_have_count(0)

    host.button("New link: West").click()
    latest = new_link(host, "West", "Make a new link")
    other.page.goto(links["West"])
    expect(other.heading("This invite no longer works")).to_be_visible()

    for person in (guest, host):
        person.press("Leave the table", "Leave it")
        expect(person.button("Play now")).to_be_visible()
    other.page.goto(latest)
    expect(other.heading("This table is closed")).to_be_visible()


def test_the_host_does_not_unseat_a_guest_who_came_while_the_question_was_open(visit, served):
    seats = {"S": "human", "N": "human", "W": "open", "E": "open"}
    ada, bo = seated_together(served.url, seats=seats, public=True, reserved=[])
    me = visit().sit_as(ada)
    me.button("Use a CPU: West").click()
    bo.api.post(f"{bo.path}/join", {"name": "Cy", "seat": "W"}).expect()
    expect(me.notice).to_have_text("Cy is at the table.")
    me.button("Seat a CPU").click()
    expect(me.notice.last).to_contain_text("nothing was changed")
    assert ada.view()["seats"]["W"]["name"] == "Cy"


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
    guest.press("Start with CPUs", "Start the game")
    expect(guest.bid_picker).to_be_visible()

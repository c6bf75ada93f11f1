"""Dropped connections, lost answers, stale tables and locked servers."""

import re
from datetime import datetime, timedelta

from playwright.sync_api import expect

from services.runtime.wiring import wire
from tests.browser.relay import Relay
from tests.hosted import remember
from tests.support.player import Player


def moves_by_south(player):
    return [event for event in player.events() if event["type"] in ("bid", "played") and event["seat"] == "S"]


def test_a_dropped_stream_is_reported_and_resumed_with_what_was_missed(visit, served, cleanup):
    relay = cleanup.enter_context(Relay(served.url))
    player = Player.create(served.url)
    me = visit(url=relay.url).sit_as(player)
    me.tolerate("net::ERR_")
    me.bid()
    expect(me.playable.first).to_be_visible()

    relay.cut()
    expect(me.page.get_by_text("Reconnecting…")).to_be_visible()
    player.move(player.view())
    player.wait_for_turn()
    relay.mend()

    expect(me.notice).to_have_text("Connected again.")
    expect(me.page.get_by_text("Reconnecting…")).to_have_count(0)
    expect(me.hand).to_have_count(12)
    me.expect_heard("You played the")
    me.play_card()


def test_a_move_whose_answer_is_lost_is_sent_again_and_made_once(visit, served):
    player = Player.create(served.url)
    me = visit().sit_as(player)
    me.tolerate("net::ERR_")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    me.page.route("**/actions", lose_the_answer, times=1)
    with me.page.expect_response("**/actions") as retry:
        me.bid(5)
    assert retry.value.status == 200
    expect(me.playable.first).to_be_visible()
    assert [move["bid"] for move in moves_by_south(player)] == [5]


def test_a_table_that_fell_behind_recovers_from_stale_version(visit, served):
    player = Player.create(served.url)
    me = visit()
    me.tolerate("net::ERR_")
    me.tolerate("409")
    me.page.route("**/v1/games/*/stream*", lambda route: route.abort())
    me.sit_as(player)
    expect(me.bid_picker).to_be_visible()
    player.move(player.view())
    player.wait_for_turn()

    me.bid(7)
    expect(me.playable.first).to_be_visible()
    expect(me.seat("South").get_by_role("img", name="bid 3")).to_be_visible()
    expect(me.notice).to_contain_text("that move was not made")
    assert len(moves_by_south(player)) == 1


def test_a_table_starts_again_when_a_failover_sets_the_game_back(visit, served):
    player = Player.create(served.url)
    set_back = remember(wire(served.settings), player.game_id)
    me = visit().sit_as(player)
    me.tolerate("409")
    me.tolerate("net::ERR_")
    me.bid(5)
    expect(me.playable.first).to_be_visible()

    set_back()
    me.playable.first.click()
    expect(me.notice).to_contain_text("gone back")
    me.bid(2)
    expect(me.playable.first).to_be_visible()
    assert [move["bid"] for move in moves_by_south(player)] == [2]


def test_a_link_to_no_game_says_so(visit):
    me = visit()
    me.tolerate("404")
    me.open("#/game/nothing")
    expect(me.page.get_by_role("heading", name="No such game")).to_be_visible()


def test_a_server_with_keys_asks_for_one_and_an_unattended_game_is_abandoned(visit, start_service):
    service = start_service(api_keys=("a-key-for-this-test",), abandon_seconds=1)
    me = visit(url=service.url).open()
    me.tolerate("401")
    me.rule("Play to")
    me.page.get_by_label("Turn clock").select_option("5 minutes")
    me.button("Play now").click()
    me.page.get_by_label("Key", exact=True).fill("another-key")
    me.button("Continue").click()
    expect(me.page.get_by_text("did not accept that key")).to_be_visible()
    me.page.get_by_label("Key", exact=True).fill(" a-key-for-this-test ")
    me.button("Continue").click()

    me.button("Menu").click()
    me.button("Leave my seat").click()
    expect(me.page.get_by_role("heading", name="This game was abandoned")).to_be_visible()


def test_the_clock_follows_a_deadline_that_moved_during_an_outage(visit, served, cleanup):
    """After an outage the server puts a deadline off with no event. Here the answer is edited to stand for that."""
    relay = cleanup.enter_context(Relay(served.url))
    player = Player.create(served.url, turn_seconds=600)
    me = visit(url=relay.url)
    me.tolerate("net::ERR_")
    view = player.view()
    nearly_out = view | {"deadline": (datetime.fromisoformat(view["server_time"]) + timedelta(minutes=3)).isoformat()}
    me.page.route(f"**{player.path}", lambda route: route.fulfill(json=nearly_out), times=1)
    me.sit_as(player)
    me.bid_picker.get_by_role("radio", name="5").check()
    expect(me.page.get_by_role("timer")).to_have_text(re.compile(r"^[123]:"))

    relay.cut()
    expect(me.page.get_by_text("Reconnecting…")).to_be_visible()
    relay.mend()
    expect(me.page.get_by_role("timer")).to_have_text(re.compile(r"^[789]:"))
    expect(me.button("Bid 5")).to_be_enabled()

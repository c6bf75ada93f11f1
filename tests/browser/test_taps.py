"""A double tap is one action, whatever the first tap puts under the finger, and however busy the page is."""

import time

from playwright.sync_api import expect

from tests.browser.deals import SOUTH_HOLDS_SPADES, game_from
from tests.browser.visitor import DESKTOP, SHORT_PHONE, saved

OVER_THE_HAND = 420  # how far down a short phone's screen the player's cards are


class Finger:
    """Taps with stated times. A busy page handles a tap long after it was made, and these times say when that was."""

    def __init__(self, visitor):
        self._page = visitor.page
        self._browser = visitor.page.context.new_cdp_session(visitor.page)

    def double_tap(self, control, then_under_it, *, at_height=None):
        """The second tap is made 0.2 s after the first, but arrives only once `then_under_it` is under the finger."""
        if at_height:
            control.evaluate("(it, y) => scrollBy(0, it.getBoundingClientRect().y + 20 - y)", at_height)
        box = control.bounding_box()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + 20}
        made_at = time.time()
        self._browser.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        self._tap(spot, made_at)
        self._page.wait_for_function(
            "([x, y, selector]) => document.elementFromPoint(x, y)?.closest(selector)",
            arg=[*spot.values(), then_under_it],
        )
        self._tap(spot, made_at + 0.2)
        self._browser.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        self._page.wait_for_timeout(450)  # for a second action to show itself, and so that the next tap is a new one

    def _tap(self, spot, at):
        self._browser.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [spot], "timestamp": at})
        self._browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": at + 0.04})


def ready_to_lead(url):
    return game_from(url, SOUTH_HOLDS_SPADES, bids={"S": 13, "W": 1, "N": 1, "E": 1})


def cards_played(player):
    return len(player.wait_for_turn()["position"]["plays"])


def test_a_double_tap_on_a_phone_is_one_action(visit, served):
    games = [ready_to_lead(served.url) for _ in range(6)]
    me = visit(SHORT_PHONE, real_tap_times=True)
    me.remember("seats", [saved(game) for game in games])
    me.open().button("4 more").press("Enter")
    finger, any_card = Finger(me), ".hand [aria-disabled=false]"

    me.button(f"Remove game #{games[0].game_id[:4]}").press("Enter")
    finger.double_tap(me.button("Remove"), ".games a")
    expect(me.own_games).to_have_count(5)

    finger.double_tap(me.link("Resume").last, any_card, at_height=OVER_THE_HAND)
    assert cards_played(games[-1]) == 0

    finger.double_tap(me.playable.nth(3), any_card)
    assert cards_played(games[-1]) == 4
    me.playable.nth(3).tap()
    expect(me.playable).to_have_count(11)

    finger.double_tap(me.button("Undo"), ".toolbar :enabled")
    assert cards_played(games[-1]) == 4

    finger.double_tap(me.button("Hint"), ".hint")
    expect(me.page.locator(".hint")).to_be_visible()

    me.link("Back to the start").press("Enter")
    me.page.get_by_role("radio", name="Jokers").press("Space")  # whose first hand begins with a lead
    expect(me.own_games).to_have_count(2)
    finger.double_tap(me.button("Play now"), ".hand.choosing button", at_height=OVER_THE_HAND)
    assert cards_played(me.player()) == 0
    expect(me.notice).to_contain_text("no bids")


def test_a_double_click_or_a_held_key_is_one_action_and_a_quick_correction_counts(visit, served):
    player = game_from(served.url, SOUTH_HOLDS_SPADES)
    me = visit(DESKTOP, real_tap_times=True).sit_as(player)
    three = me.bid_picker.get_by_role("radio", name="3", exact=True).bounding_box()
    for past_the_edge in (-5, 12):
        me.page.mouse.click(three["x"] + three["width"] + past_the_edge, three["y"] + 20)
    me.button("Bid 4").click()

    me.playable.nth(6).click(position={"x": 25, "y": 60})
    expect(me.playable).to_have_count(12)
    me.page.wait_for_timeout(450)
    me.page.mouse.down(click_count=2)  # a slow double click, which only the system's own count shows to be one
    me.page.mouse.up(click_count=2)
    assert cards_played(player) == 4

    me.playable.first.focus()
    me.page.keyboard.down("Enter")
    expect(me.playable).to_have_count(11)
    me.page.keyboard.down("Enter")
    me.page.keyboard.up("Enter")
    assert (me.playable.count(), cards_played(player)) == (11, 8)

"""A person at a browser, who finds things by the roles and names that a screen reader would use."""

import json
import re

from playwright.sync_api import expect

from tests.support.player import Api, Player

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SHORT_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# The browser finds this name on loopback, but treats its pages as it does any that come over plain HTTP.
ANOTHER_MACHINE = "another-machine.test"


def shown(score):
    return str(score).replace("-", "−")


def saved(player):
    """A seat as the page stores it."""
    return {"id": player.game_id, "seat": player.view()["seat"], "token": player.token}


def as_drawn(sentence):
    """The text of a reason on the page, where a card's suit is a picture."""
    sentence = sentence.replace("BJ", "big joker").replace("LJ", "little joker")
    return re.sub(r"\b([AKQJT2-9])[SHCD]\b", lambda card: card[1].replace("T", "10"), sentence)


class Visitor:
    """Gathers in `faults` every console error, uncaught exception and request to another origin."""

    def __init__(self, context, url):
        self.url = url
        self.page = context.new_page()
        self.faults = []
        self._tolerated = []
        self.page.on("console", self._on_console)
        self.page.on("pageerror", lambda error: self.faults.append(f"{error.message}\n{error.stack}"))
        self.page.on("request", self._on_request)
        self.hand = self.page.get_by_role("group", name="Your hand").get_by_role("button")
        self.playable = self.page.locator(".hand [aria-disabled=false]")
        self.bid_picker = self.page.get_by_role("radiogroup", name="Your bid")
        self.result = self.page.locator(".result")
        self.banner = self.page.locator(".banner")
        self.dialog = self.page.get_by_role("dialog")
        self.notice = self.page.locator(".notice")
        self.own_games = self.page.get_by_role("region", name="Your games").get_by_role("listitem")
        self.public_tables = self.page.get_by_role("region", name="Public tables")

    def tolerate(self, failure):
        """Chromium itself logs each request that fails, so a test that makes one fail says how."""
        self._tolerated.append(failure)

    def _on_console(self, message):
        expected = message.text.startswith("Failed to load") and any(text in message.text for text in self._tolerated)
        if message.type == "error" and not expected:
            self.faults.append(f"{message.text} ({message.location['url']})")

    def _on_request(self, request):
        if not request.url.removeprefix("blob:").startswith(self.url):
            self.faults.append(f"A request left for {request.url}")

    def open(self, fragment=""):
        self.page.goto(f"{self.url}/{fragment}")
        return self

    def remember(self, name, value):
        self.page.context.add_init_script(f"localStorage['spades.{name}'] ??= {json.dumps(json.dumps(value))}")

    def sit_as(self, player):
        """Opens the table of a game that was made through the API."""
        if self.page.url.startswith(self.url):  # the page is loaded already, and loading it again is slow
            self.page.evaluate("seats => localStorage['spades.seats'] = seats", json.dumps([saved(player)]))
            self.page.evaluate("document.querySelector('main').replaceChildren()")
        else:
            self.remember("seats", [saved(player)])
        return self.open(f"#/game/{player.game_id}")

    def player(self):
        """The seat that this browser took last, for asking the server what is true."""
        seat = json.loads(self.page.evaluate("localStorage['spades.seats']"))[0]
        return Player(Api(self.url.replace(ANOTHER_MACHINE, "127.0.0.1")), seat["id"], seat["token"])

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name)

    def heading(self, name):
        return self.page.get_by_role("heading", name=name)

    def rule(self, label):
        if not self.page.locator("details.options[open]").count():
            self.page.get_by_text("House rules and turn clock").click()
        return self.page.locator(".rules").get_by_label(label, exact=True)

    def set_rule(self, label, value):
        self.rule(label).fill(str(value))

    def press(self, *buttons):
        for name in buttons:
            self.button(name).click()

    def from_menu(self, *buttons):
        self.press("Menu", *buttons)

    def look_again(self):
        """Does what coming back to the tab does, which makes the page poll at once and not in a few seconds."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def card(self, card):
        return self.hand.filter(has=self.page.locator(f"[data-card='{card}']"))

    def cards(self):
        return self.hand.locator(".card").evaluate_all("cards => cards.map(card => card.dataset.card)")

    def bid(self, bid=3):
        self.bid_picker.get_by_role("radio", name=str(bid), exact=True).check()
        self.button(f"Bid {bid}").click()

    def bid_anything(self):
        """The highest bid that the table allows."""
        self.bid_picker.locator(":enabled").last.check()
        self.page.keyboard.press("Enter")

    def play_card(self):
        card = self.playable.first.locator(".card").get_attribute("data-card")
        self.playable.first.press("Enter")
        self.card(card).wait_for(state="detached")
        return card

    def play_tricks(self, tricks=13):
        for _ in range(tricks):
            self.playable.first.press("Enter")

    def play_hand(self):
        self.bid()
        self.play_tricks()

    def seat(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def expect_heard(self, pattern):
        expect(self.page.get_by_role("log")).to_contain_text(re.compile(pattern))

    def covered_by(self, cover, selector):
        """The elements that match `selector` and lie partly under `cover`."""
        return cover.evaluate(
            """(cover, selector) => {
                const a = cover.getBoundingClientRect();
                const under = (b) => b.left < a.right && a.left < b.right && b.top < a.bottom && a.top < b.bottom;
                const others = [...document.querySelectorAll(selector)];
                return others.filter((other) => under(other.getBoundingClientRect())).map((other) => other.className);
            }""",
            selector,
        )

    def smallest_text(self):
        """The size in pixels of the smallest text on the screen."""
        return self.page.locator("main *").evaluate_all(
            """elements => Math.min(...elements
                .filter((it) => it.checkVisibility() && [...it.childNodes].some((node) => node.data?.trim()))
                .map((it) => parseFloat(getComputedStyle(it).fontSize)))"""
        )

    def fits_the_screen(self):
        return self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]

"""A person at a browser, who finds things by the roles and names that a screen reader would use."""

import json
import re

from playwright.sync_api import expect

from tests.support.player import Api, Player

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


def as_drawn(sentence):
    """The text of a reason on the page, where a card's suit is a picture."""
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
        self.notice = self.page.locator(".notice")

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
        self.remember("seats", [{"id": player.game_id, "seat": player.view()["seat"], "token": player.token}])
        return self.open(f"#/game/{player.game_id}")

    def player(self):
        """The seat that this browser took last, for asking the server what is true."""
        saved = json.loads(self.page.evaluate("localStorage['spades.seats']"))[0]
        return Player(Api(self.url), saved["id"], saved["token"])

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name)

    def set_rule(self, label, value):
        if not self.page.locator("details.options[open]").count():
            self.page.get_by_text("House rules and turn clock").click()
        self.page.get_by_label(label).fill(str(value))

    def cards(self):
        return self.hand.locator(".card").evaluate_all("cards => cards.map(card => card.dataset.card)")

    def bid(self, bid=3):
        self.bid_picker.get_by_role("radio", name=str(bid), exact=True).check()
        self.button(f"Bid {bid}").click()

    def play_card(self):
        expect(self.playable.first).to_be_visible()
        card = self.playable.first.locator(".card").get_attribute("data-card")
        self.playable.first.click()
        expect(self.hand.locator(f"[data-card='{card}']")).to_have_count(0)
        return card

    def play_hand(self):
        self.bid()
        for _ in range(13):
            self.play_card()

    def seat(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def expect_heard(self, pattern):
        expect(self.page.get_by_role("log")).to_contain_text(re.compile(pattern))

    def fits_the_screen(self):
        return self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]

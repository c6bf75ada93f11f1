"""The replay viewer."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, as_drawn
from tests.support.player import Player


@pytest.fixture(scope="module")
def blundered(served):
    """A finished one-hand game in which South bid 13."""
    player = Player.create(served.url, rules={"max_hands": 1}, seed=5, names={"S": "<b>Ada</b>"})
    player.act({"type": "bid", "bid": 13}, player.wait_for_turn()["version"]).expect()
    player.play_to_end()
    return player


@pytest.fixture(scope="module")
def two_hands(served):
    watcher = Player.create(served.url, rules={"max_hands": 2}, seats=dict.fromkeys("NESW", "casual"))
    watcher.play_to_end()
    return watcher


def test_a_reviewed_replay_jumps_to_each_mistake_and_its_link_shows_the_same(visit, blundered):
    me = visit().sit_as(blundered)
    me.link("Replay and review").click()
    me.button("Review this game").click()
    jumps = me.page.locator(".faults button")
    expect(jumps.first).to_contain_text("Bid 13")

    moves = blundered.get("/review").expect()["result"]["moves"]
    faults = [move for move in moves if move["grade"] not in ("best", "fine")]
    expect(jumps).to_have_count(len(faults))
    verdict = me.page.locator(".verdict")
    for jump, fault in reversed(list(zip(jumps.all(), faults, strict=True))):
        jump.click()
        expect(me.page.get_by_role("slider")).to_have_value(str(fault["step"]))
        expect(verdict).to_contain_text(as_drawn(fault["reason"]["text"]))
    expect(verdict).to_contain_text("<b>Ada</b> bid 13 here")

    me.button("Share or save").click()
    friend = visit(PHONE)
    friend.page.goto(me.page.get_by_role("textbox", name="Link to this moment").input_value())
    expect(friend.page.locator(".verdict")).to_have_text(verdict.inner_text())
    assert friend.fits_the_screen()
    friend.button("Next card").tap()
    expect(friend.page.locator(".caption")).to_have_text("Bidding · <b>Ada</b> bid 13.")


def test_stepping_by_card_trick_and_hand(visit, two_hands):
    first, second = two_hands.get("/replay").expect()["hands"]
    me = visit().open(f"#/replay/{two_hands.game_id}")
    held, trick = me.page.locator(".open-hand .card"), me.page.locator(".trick .card")

    def cards(locator):
        return [card.get_attribute("data-card") for card in locator.all()]

    expect(held).to_have_count(52)
    assert sorted(cards(me.seat("West").locator(".card"))) == sorted(first["deal"]["W"])
    for control in ("Next trick", "Next trick", "Next card"):
        me.button(control).click()
    expect(held).to_have_count(47)
    assert cards(trick) == first["plays"][4:5]

    me.page.keyboard.press("ArrowLeft")
    expect(held).to_have_count(48)
    assert cards(trick) == first["plays"][:4]
    expect(me.page.locator(".caption")).to_contain_text("took the trick")

    me.button("Next hand").click()
    expect(me.page.get_by_role("columnheader", name="Hand 2")).to_be_visible()
    assert sorted(cards(me.seat("West").locator(".card"))) == sorted(second["deal"]["W"])
    me.button("Previous card").click()
    expect(held).to_have_count(0)
    assert cards(trick) == first["plays"][48:]
    expect(me.page.get_by_role("img", name="The score after each hand").locator("polyline")).to_have_count(2)

    me.button("Play").click()
    expect(me.page.locator(".caption")).to_contain_text("Trick 1")
    me.button("Pause").click()
    expect(me.button("Play")).to_be_visible()


def test_a_saved_replay_imports_and_a_doctored_one_is_refused(visit, two_hands, tmp_path):
    me = visit().open(f"#/replay/{two_hands.game_id}")
    me.tolerate("422")
    me.button("Share or save").click()

    def save(name):
        with me.page.expect_download() as download:
            me.button(name).click()
        return download.value.path().read_text(encoding="utf-8")

    def upload(text):
        (tmp_path / "game.json").write_text(text, encoding="utf-16", newline="\r\n")
        with me.page.expect_file_chooser() as chooser:
            me.button("Import a replay").click()
        chooser.value.set_files(tmp_path / "game.json")

    assert save("Save as text") == two_hands.get("/replay?format=text").body.decode()
    saved = save("Save as JSON")
    doctored = json.loads(saved)
    doctored["hands"][1]["result"]["NS"]["total"] += 10
    upload(json.dumps(doctored))
    expect(me.notice).to_contain_text("hand 2", ignore_case=True)

    upload(saved)
    me.page.wait_for_url(lambda url: two_hands.game_id not in url)
    expect(me.page.locator(".open-hand .card")).to_have_count(52)

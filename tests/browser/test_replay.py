"""The replay viewer."""

import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from engine.coach.grades import GRADES, grade_for
from tests.browser.visitor import PHONE, SHORT_PHONE, as_drawn
from tests.support.player import Api, Player


@pytest.fixture(scope="module")
def blundered_game(served):
    """A finished one-hand game in which South bid 13."""
    player = Player.create(served.url, rules={"max_hands": 1}, seed=5, names={"S": "<b>Ada</b>"})
    player.act({"type": "bid", "bid": 13}, player.wait_for_turn()["version"]).expect()
    player.play_to_end()
    return player


@pytest.fixture(scope="module")
def two_hand_game(served):
    watcher = Player.create(served.url, rules={"max_hands": 2}, seats=dict.fromkeys("NESW", "casual"))
    watcher.play_to_end()
    return watcher


# Each test gets a connection of its own, since the server closes one that is left idle.
@pytest.fixture
def blundered(served, blundered_game):
    return replace(blundered_game, api=Api(served.url))


@pytest.fixture
def two_hands(served, two_hand_game):
    return replace(two_hand_game, api=Api(served.url))


def test_a_reviewed_replay_jumps_to_each_mistake_and_its_link_shows_the_same(visit, blundered):
    me = visit().sit_as(blundered)
    me.link("Replay and review").click()
    me.button("Review this game").click()
    jumps = me.page.locator(".faults button")
    expect(jumps.first).to_contain_text("Bid 13")

    moves = blundered.get("/review").expect()["result"]["moves"]
    faults = sorted((move for move in moves if move["grade"] not in ("best", "fine")), key=lambda move: -move["cost"])
    expect(me.page.get_by_role("img", name="The chance of winning").locator("circle")).to_have_count(len(faults))
    expect(jumps).to_have_count(len(faults))
    expect(jumps.locator(".judgement small")).to_have_text([f"Cost {int(move['cost'])}" for move in faults])
    expect(jumps.locator(".grade")).to_have_text([move["grade"].capitalize() for move in faults])
    mistake, blunder = (next(cost for cost in range(99) if grade_for(cost, 0) == grade) for grade in GRADES[-2:])
    expect(me.page.get_by_role("region", name="Review")).to_contain_text(
        re.compile(f"seeing all four hands.*equally strong.*mistake costs {mistake} or more, and a blunder {blunder} ")
    )
    verdict = me.page.locator(".verdict")
    for jump, fault in reversed(list(zip(jumps.all(), faults, strict=True))):
        jump.click()
        expect(me.page.get_by_role("slider")).to_have_value(str(fault["step"]))
        expect(verdict).to_contain_text(as_drawn(fault["why"]["text"]))
        if fault["step"] % 4 == 0:
            expect(me.page.locator(".trick .card")).to_have_count(0)
    expect(verdict).to_contain_text("on average over the cards that the player could not see")
    expect(verdict).to_contain_text("<b>Ada</b> bid 13 here")

    me.button("Share or save").click()
    friend = visit(SHORT_PHONE)
    friend.page.goto(me.page.get_by_role("textbox", name="Link to this moment").input_value())
    expect(friend.page.locator(".verdict")).to_have_text(verdict.inner_text())
    assert friend.fits_the_screen()
    under_a_long_caption = friend.button("Next card").bounding_box()
    friend.button("Next card").tap()
    expect(friend.page.locator(".caption")).to_have_text("Bidding · <b>Ada</b> bid 13.")
    assert friend.button("Next card").bounding_box() == pytest.approx(under_a_long_caption, abs=1)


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
    expect(me.open().own_games.first).to_contain_text("Imported")


def test_playing_on_from_the_worst_mistake_starts_a_game_with_the_same_cards(visit, blundered):
    me = visit().open(f"#/replay/{blundered.game_id}?step=30&review=1")
    me.page.locator(".faults button").first.click()
    expect(me.page.locator(".verdict")).to_contain_text("bid 13 here")

    with me.page.expect_response("**/v1/evaluate") as evaluation:
        me.page.get_by_label("Show what each move is worth").check()
    rows = me.page.get_by_role("table", name="Move values").locator("tbody tr")
    expect(rows).to_have_count(14)
    expect(me.page.get_by_role("region", name="This position")).to_contain_text(
        re.compile("Seeing only the mover's hand.*equally strong players")
    )
    position = blundered.get("/replay/hands/1").expect()["position"]
    assert evaluation.value.request.post_data_json == {"position": position, "effort": 40, "seed": 0}
    best = evaluation.value.json()["actions"][0]
    expect(rows.first).to_contain_text(f"Bid {best['action']['bid'] or 'Nil'}")

    me.button("Play on from here").click()
    me.bid()
    me.play_card()
    me.player().play_to_end()
    (again,), (original,) = (game.get("/replay").expect()["hands"] for game in (me.player(), blundered))
    assert (again["deal"], again["bids"]["S"]) == (original["deal"], 3)


@pytest.fixture
def variant_game(served):
    """Hand 3 of a game from a position, with jokers, a look, a Blind Nil and passes, and two people who play badly."""
    api, rules = Api(served.url), {"deck": "jokers_deuces", "blind_nil": True, "max_hands": 3}
    deal = {"seed": 3, "dealer": "W", "hand_number": 3, "scores": {"EW": 150}, "rules": rules}
    names = {"N": "W" * 40, "S": "Ada"}
    position = api.post("/v1/deal", deal).expect()["position"]
    game = api.post(
        "/v1/games", {"position": position, "seats": dict.fromkeys("NS", "human"), "names": names, "wait": 30}
    )
    people = {seat: Player(api, game.json["id"], token) for seat, token in game.expect(201)["tokens"].items()}
    opening = [{"type": "look"}, {"type": "bid", "bid": 13}, {"type": "bid", "bid": 0, "blind": True}]
    while turn := people["S"].view()["turn"]:
        view = people[turn].view()
        move = {
            "action": opening.pop(0) if opening else view["legal_actions"][-1],
            "version": view["version"],
            "wait": 30,
        }
        api.post(f"{people[turn].path}/actions", move, people[turn].token).expect()
    return people["S"]


def test_a_variant_game_from_a_position_on_a_phone(visit, variant_game):
    (hand,) = variant_game.get("/replay").expect()["hands"]
    me = visit(PHONE).open(f"#/replay/{variant_game.game_id}?review=1")
    caption = me.page.locator(".caption p").first
    expect(me.page.get_by_role("columnheader", name="Hand 3")).to_be_visible()
    expect(me.page.locator(".open-hand.unseen")).to_have_count(2)
    for said in ("looked at the cards", "bid 13", "East bid", "Ada bid Blind Nil", "West bid", "Passing · Ada passed"):
        me.button("Next card").tap()
        expect(caption).to_contain_text(said)
    for _ in range(2):
        me.button("Next trick").tap()
    expect(caption).to_contain_text("Trick 1")
    assert [card.get_attribute("data-card") for card in me.page.locator(".trick .card").all()] == hand["plays"][:4]
    assert me.covered_by(me.seat("North").locator(".plate"), ".spades-state") == []

    faults = me.page.locator(".faults button")
    expect(faults.first).to_be_visible()
    moves = variant_game.get("/review").expect()["result"]["moves"]
    me.page.get_by_label("Whose mistakes").select_option(label="Ada")
    expect(faults).to_have_count(sum(move["seat"] == "S" and move["grade"] not in ("best", "fine") for move in moves))
    assert me.fits_the_screen()


def test_autoplay_pauses_for_a_jump_or_a_dialog_and_the_arrow_keys_stay_alive(visit, two_hands):
    me = visit(speed="relaxed").open(f"#/replay/{two_hands.game_id}")
    slider = me.page.get_by_role("slider")
    for interrupt in (me.button("Next trick").click, slider.click, me.button("Share or save").click):
        me.button("Play").click()
        interrupt()
        me.page.keyboard.press("Escape")
        expect(me.button("Play")).to_be_visible()
        step = int(slider.input_value())
        me.page.keyboard.press("ArrowRight")
        expect(slider).to_have_value(str(step + 1))
    slider.click()
    me.page.keyboard.press("PageDown")
    expect(me.page.get_by_role("columnheader", name="Hand 2")).to_be_visible()


def test_an_abandoned_game_is_reviewed_and_a_game_of_cpus_says_why_it_is_not(visit, two_hands, blundered):
    replay = blundered.get("/replay").expect()
    unfinished = {name: replay[name] for name in ("format", "format_version", "seats", "hands")}
    stopped = blundered.api.post("/v1/replays", unfinished).expect(201)["id"]
    me = visit()
    for game_id, text in ((two_hands.game_id, "only CPUs played"), (stopped, "Bid 13")):
        me.open(f"#/replay/{game_id}?review=1")
        expect(me.page.get_by_role("region", name="Review")).to_contain_text(text)


def test_a_file_that_is_no_replay_says_what_it_is(visit, two_hands):
    me = visit().open()
    me.page.clock.install()
    me.tolerate("400")
    me.tolerate("422")
    for content, cause in (
        (two_hands.get("/replay/text").body, "saved as text"),
        (two_hands.get("/replay").body[:900], "cut off"),
        (b"", "is empty"),
        (b"\x89PNG\r\n", "is not a Spades replay"),
        (b"[1]", "is JSON, but not a Spades replay"),
        (b'{"name": "x"}', "is JSON, but not a Spades replay"),
    ):
        name = f"<i>{len(content)}.json"
        me.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})
        expect(me.notice).to_contain_text(name)
        expect(me.notice).to_contain_text(cause)
    me.page.clock.fast_forward(60_000)
    expect(me.notice).to_be_visible()

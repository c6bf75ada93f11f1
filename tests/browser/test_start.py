"""The start screen: the rules form and the lists of games."""

import re
import time

from playwright.sync_api import expect

from tests.browser.visitor import SHORT_PHONE, saved
from tests.support.player import Api, Player


def finished_game(url):
    player = Player.create(url)
    player.api.post(f"{player.path}/resign", token=player.token).expect()
    return player


def test_the_form_has_whatever_the_catalogue_has(visit, served):
    catalog = Api(served.url).get("/v1/rules").expect()
    option = {"type": "boolean", "default": False, "nullable": False, "label": "Moon", "help": "Made up."}
    catalog["options"]["moon"] = option
    catalog["presets"]["lunar"] = {"moon": True}
    catalog["preset_labels"]["lunar"] = {"label": "Lunar", "help": "Made up too."}
    me = visit()
    me.page.route("**/v1/rules", lambda route: route.fulfill(json=catalog))
    me.open().page.get_by_role("radio", name="Lunar").check()
    expect(me.rule("Moon").locator(":checked")).to_have_text("Yes")
    expect(me.page.locator(".rule label")).to_have_text([each["label"] for each in catalog["options"].values()])


def test_the_last_choice_is_remembered_and_only_what_differs_is_sent(visit):
    me = visit().open()
    me.set_rule("Play to", "1,000")
    me.set_rule("Losing score", "200")
    me.set_rule("Bag limit", "")
    me.page.get_by_label("Turn clock").select_option("5 minutes")
    me.page.get_by_role("radio", name="Whiz").check()
    me.page.reload()
    expect(me.page.get_by_role("radio", name="Whiz")).to_be_checked()
    expect(me.page.locator(".options summary")).to_contain_text("5 minutes a move")

    def play_now():
        with me.page.expect_request("**/v1/games") as sent:
            me.button("Play now").click()
        me.link("Back to the start").click()
        return sent.value.post_data_json

    body = play_now()
    assert body["rules"] == {"target_score": 1000, "losing_score": -200, "bag_limit": None, "bidding": "whiz"}
    assert body["turn_seconds"] == 300

    me.page.get_by_text("House rules and turn clock").click()
    me.button("Reset the house rules and clock").click()
    for preset in ("Cutthroat", "Classic"):
        me.page.get_by_role("radio", name=preset).check()
    expect(me.page.locator(".options summary")).to_have_text("House rules and turn clock")
    body = play_now()
    assert (body["rules"], body.get("turn_seconds")) == ({}, None)


def test_a_bad_rule_is_explained_beside_its_field_in_players_words(visit):
    me = visit(SHORT_PHONE).open()
    me.tolerate("422")

    def expect_refusal(label, message):
        me.button("Play now").tap()
        expect(me.rule(label)).to_be_focused()
        error = me.page.locator(".rule", has=me.page.locator(":focus")).get_by_role("alert")
        expect(error).to_have_text(message)
        expect(error).to_be_in_viewport(ratio=1)
        me.button("Reset the house rules and clock").click()

    me.set_rule("Play to", 7)
    expect_refusal("Play to", "Enter a whole number from 50 to 5000.")
    me.set_rule("Bag limit", "1o")
    expect_refusal("Bag limit", "Enter a whole number from 2 to 20, or leave it empty for “No penalty”.")
    me.page.get_by_role("radio", name="Whiz").check()
    me.rule("Nil").select_option("No")
    for label in ("Nil is worth", "A failed Nil's tricks", "Cards passed for Nil", "Blind Nil"):
        expect(me.rule(label)).to_be_hidden()
    expect_refusal("Bidding", "“Whiz: your spades, or Nil” cannot be used with “Nil” turned off.")


def test_a_name_of_invisible_characters_is_refused(visit):
    me = visit().open()
    for name in ("\u200b\u200d", "\u3164", "\u2800 \u00ad"):
        me.page.get_by_label("Your name").fill(name)
        expect(me.page.get_by_text("Use a name that can be seen")).to_be_visible()
    me.button("Create a table").click()
    expect(me.page.get_by_label("Your name")).to_be_focused()
    me.button("Play now").click()
    expect(me.bid_picker).to_be_visible()
    assert me.player().view()["seats"]["S"]["name"] is None


def test_a_phones_first_screen_has_resume_and_how_to_play_with_the_card_order(visit, served):
    me = visit(SHORT_PHONE)
    me.remember("seats", [saved(Player.create(served.url))])
    me.open()
    expect(me.link("Resume")).to_be_in_viewport(ratio=1)
    expect(me.button("How to play")).to_be_in_viewport(ratio=1)
    assert me.fits_the_screen()
    assert "gradient" in me.page.locator(".hero").evaluate("hero => getComputedStyle(hero).backgroundImage")
    me.button("How to play").tap()
    expect(me.page.get_by_role("dialog")).to_contain_text("the ace is highest, then king, queen, jack")


def test_every_game_is_reachable_unfinished_first_and_removable(visit, served):
    """An older page marked a seat as `missing` once the server lacked its game. Such a seat is listed all the same."""
    unfinished, finished = Player.create(served.url), [finished_game(served.url) for _ in range(7)]
    watched = Player.create(served.url, seats=dict.fromkeys("NESW", "casual"), rules={"max_hands": 1})
    watched.play_to_end()
    me = visit()
    me.remember("seats", [*map(saved, finished), saved(unfinished) | {"invites": {}, "missing": True}])
    me.open(f"#/replay/{watched.game_id}").link("Back to the start").click()
    expect(me.own_games.first.get_by_role("link")).to_have_attribute("href", re.compile(unfinished.game_id))

    me.button("7 more").click()
    expect(me.own_games).to_have_count(9)
    assert len(set(me.own_games.all_inner_texts())) == 9
    me.own_games.filter(has_text="Watched").get_by_role("button").click()
    me.button("Remove").click()
    expect(me.own_games).to_have_count(8)
    me.button(f"Remove game #{finished[0].game_id[:4]}").click()
    me.button("Remove").click()
    expect(me.own_games).to_have_count(7)
    me.button(f"Remove game #{finished[1].game_id[:4]}").click()
    me.button("Also delete it from the server").click()
    expect(me.own_games).to_have_count(6)
    assert [player.get().status for player in finished[:2]] == [200, 404]
    me.page.reload()
    expect(me.button("4 more")).to_be_visible()


def test_a_game_is_back_by_itself_after_an_outage_or_a_spell_of_being_missing(visit, served):
    player = Player.create(served.url)
    me = visit()
    me.tolerate("404")
    me.tolerate("net::ERR_")
    me.remember("seats", [saved(player)])
    me.page.route(f"**{player.path}", lambda route: route.fulfill(status=404, json={"code": "not_found"}))
    expect(me.open().own_games).to_contain_text("does not have it just now")
    me.page.route(f"**{player.path}", lambda route: route.abort())
    me.look_again()
    expect(me.own_games).to_contain_text("cannot be reached")
    me.page.unroute_all()
    me.link("Resume").click()
    expect(me.bid_picker).to_be_visible()


def test_the_public_list_has_variants_pages_refreshes_and_drops_deserted_tables(visit, start_service):
    url = start_service().url

    def open_table(name, **options):
        time.sleep(0.01)  # tables of the same hundredth of a second are listed in no particular order
        return Player.create(url, seats={"N": "open"}, names={"S": name}, host="S", public=True, **options)

    open_table("Oldest", rules={"bidding": "whiz"})
    hosts = [open_table(f"Host {number}") for number in range(6)]
    open_table("Invited only", reserved=["N"])
    me = visit(url=url).open()
    rows = me.public_tables.get_by_role("listitem")
    expect(rows).to_have_count(6)
    me.button("More tables").click()
    expect(rows.last).to_contain_text(re.compile("Oldest.*Whiz"))

    hosts[5].api.request("PUT", f"{hosts[5].path}/seats/S", b'{"kind": "open"}', hosts[5].token).expect()
    open_table("Newest")
    me.look_again()
    expect(rows.locator("bdi")).to_have_text(["Newest", *(f"Host {number}" for number in range(4, -1, -1)), "Oldest"])

"""The table cuts the deck for its player, and the replay viewer checks the deals."""

from copy import deepcopy

from playwright.sync_api import expect

from tests.browser.visitor import ANOTHER_MACHINE, SHORT_PHONE
from tests.support.player import Player


def swap_two_cards(replay):
    deal = replay["hands"][1]["deal"]
    deal["N"][0], deal["E"][0] = deal["E"][0], deal["N"][0]


def test_a_page_on_plain_http_cuts_the_deck_and_catches_each_way_to_cheat(visit, served):
    player = Player.create(served.url, level="casual", rules={"max_hands": 2, "deck": "jokers_deuces"})
    me = visit(SHORT_PHONE, url=served.url.replace("127.0.0.1", ANOTHER_MACHINE))
    with me.page.expect_response("**/cut") as cut:
        me.sit_as(player)
    assert me.page.evaluate("isSecureContext") is False
    me.page.wait_for_function("localStorage['spades.seats'].includes('fromHand')")
    me.link("Back to the start").tap()
    player.play_to_end()
    honest = player.get("/replay").expect()
    assert [hand["cuts"] for hand in honest["hands"]] == [{}, {"S": cut.value.request.post_data_json["text"]}]

    def check(expected):
        me.open(f"#/replay/{player.game_id}").button("Check the deals").click()
        expect(me.page.get_by_role("region", name="Fair deals")).to_contain_text(expected)
        assert me.fits_the_screen()
        me.open()

    def check_doctored(doctor, expected):
        replay = deepcopy(honest)
        doctor(replay)
        me.page.route("**/replay", lambda route: route.fulfill(json=replay), times=1)
        check(expected)

    check("Both deals check out. The cards follow from the commitment that this browser saw during the game.")
    check("This browser's own cut is in hand 2")
    check_doctored(swap_two_cards, "The check failed. The cards of hand 2")
    check_doctored(lambda replay: replay["hands"][1].update(cuts={}), "The check failed. The cards of hand 2")
    check_doctored(lambda replay: replay["hands"][0].update(secret="0" * 64), "The check failed. The secret of hand 1")
    check_doctored(lambda replay: replay.update(deal_commitment=None), "not the one that this browser saw")

    # As if the server had shuffled honestly, but with a cut of its own choosing in place of the player's.
    me.page.evaluate("""localStorage['spades.seats'] = localStorage['spades.seats'].replace('"text":"', '"text":"x')""")
    check("Hand 2 lacks the cut that this browser made")

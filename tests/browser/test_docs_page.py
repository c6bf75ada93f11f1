"""The page at /docs fills in the latest game, token and invite. tests/api runs every example by the same rule."""

from playwright.sync_api import expect

from api.examples import PATH_EXAMPLES


def execute(page, operation, body=None):
    """The answer's status."""
    block = page.locator(f"#operations-{operation}")
    block.locator(".opblock-summary-control").click()
    if body:
        block.locator("textarea").fill(body)
    else:
        expect(block.get_by_placeholder("game_id")).to_have_value(PATH_EXAMPLES["game_id"])
    with page.expect_response("**/v1/**") as answered:
        block.locator("button.execute").click()
    return answered.value.status


def test_examples_act_on_the_game_that_the_page_has_just_made(browser, served):
    page = browser.new_page(reduced_motion="reduce")
    page.set_default_timeout(90_000)
    page.goto(f"{served.url}/docs")
    assert execute(page, "games-createGame", '{"seats": {"N": "open"}}') == 201
    assert execute(page, "seats-joinGame") == 200
    assert execute(page, "games-getHint") == 200
    page.close()

"""The examples at /docs, pressed one after another with nothing typed in but what the page says to."""

import re

from playwright.sync_api import expect

from tests.api.contract import OPERATIONS, SPEC
from tests.support.waiting import wait_for

APP_KEY = "a-key-of-the-docs-test-app"


def execute(page, operation, body=None):
    """The status that the page shows."""
    block = page.locator(f"#operations-{operation['tags'][0]}-{operation['operationId']}")
    block.locator(".opblock-summary-control").click()
    for parameter in operation.get("parameters", ()):
        if parameter["in"] == "path":
            expect(block.get_by_placeholder(parameter["name"], exact=True)).to_have_value(str(parameter["example"]))
    if body:
        block.locator("textarea").fill(body)
    with page.expect_response(lambda response: response.request.resource_type == "fetch") as answered:
        block.get_by_role("button", name="Execute").click()
    status = answered.value.status
    expect(block.locator(".live-responses-table tbody .response-col_status")).to_contain_text(str(status))
    block.locator(".opblock-summary-control").click()
    return status


def test_every_example_works_in_the_order_shown(browser, start_service, tmp_path):
    apps = tmp_path / "apps.toml"
    apps.write_text(f'[apps.docs]\nkeys = ["{APP_KEY}"]\n')
    service = start_service(apps=apps, batch_workers=1)
    page = browser.new_page(reduced_motion="reduce")
    page.set_default_timeout(90_000)
    page.goto(f"{service.url}/docs")

    for tag in SPEC["tags"]:
        if tag["name"] == "apps":
            page.set_extra_http_headers({"X-API-Key": APP_KEY})
        if first := re.search(r"create .* with `({.*})`", tag["description"]):
            assert execute(page, OPERATIONS["POST", "/v1/games"], first[1]) == 201
        for operation in (each for each in OPERATIONS.values() if each["tags"] == [tag["name"]]):
            if operation["operationId"] in ("callStandIn", "checkReadiness"):  # these two wait for a moment to come
                wait_for(lambda operation=operation: execute(page, operation) == 200, 300, operation["operationId"])
            else:
                assert execute(page, operation) < 300, operation["operationId"]
    page.close()

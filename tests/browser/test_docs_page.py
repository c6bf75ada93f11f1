"""The page at /docs fills in the latest game, token and invite, and creates the game that a section needs."""

import json

from api.examples import PATH_EXAMPLES
from tests.api.contract import OPERATIONS
from tests.support.waiting import wait_for

APP_KEY = "a-key-of-the-readers-own-app"
ROUTES = {f"operations-{it['tags'][0]}-{it['operationId']}": route for route, it in OPERATIONS.items()}

# What Execute does, without the drawing, on which Swagger UI spends seconds for each operation.
SEND = """async (example) => {
    const { requestInterceptor, responseInterceptor } = reference.getConfigs();
    const { url, ...request } = await requestInterceptor(example);
    const answer = await fetch(url, request);
    const body = await answer.json().catch(() => undefined);
    return responseInterceptor({ status: answer.status, url: answer.url, body }).status;
}"""


def send_example(page, block, headers):
    method, path = ROUTES[block]
    example = {"method": method, "url": path.format_map(PATH_EXAMPLES), "headers": headers}
    if request := OPERATIONS[method, path].get("requestBody"):
        example["body"] = json.dumps(request["content"]["application/json"]["example"])
    return page.evaluate(SEND, example)


def press_execute(page, block):
    page.locator(f"#{block} .opblock-summary-control").click()
    page.locator(f"#{block} button.execute").click()
    return int(page.locator(f"#{block} .live-responses-table .response .response-col_status").text_content()[:3])


def test_every_example_works_from_top_to_bottom(browser, start_service, tmp_path):
    (apps := tmp_path / "apps.toml").write_text(f'[apps.docs]\nkeys = ["{APP_KEY}"]\n')
    page = browser.new_page(reduced_motion="reduce")
    page.set_default_timeout(90_000)
    page.goto(f"{start_service(apps=apps, batch_workers=1).url}/docs")
    page.locator(".opblock").first.wait_for()
    blocks = page.locator(".opblock-tag-section .opblock").evaluate_all("blocks => blocks.map(block => block.id)")
    assert sorted(blocks) == sorted(ROUTES)

    headers = {"Content-Type": "application/json"}
    for block in blocks:
        if block.startswith("operations-apps-"):
            headers["X-API-Key"] = APP_KEY
        if block.endswith("-callStandIn"):  # the table's patience is one second
            wait_for(lambda block=block: send_example(page, block, headers) == 200, what="a stand-in")
        elif block.endswith("-joinGame"):  # the example before it deleted the game
            assert press_execute(page, block) == 200
        else:
            assert send_example(page, block, headers) < 300, block
    page.close()

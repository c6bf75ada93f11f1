import pytest
import yaml
from playwright.sync_api import expect, sync_playwright


@pytest.mark.parametrize("path", ["/", "/docs", "/static/index.html", "/docs/swagger-ui-bundle.js"])
def test_pages_carry_a_strict_policy_and_are_revalidated(offline_client, path):
    with offline_client.get(path) as page:
        policy = page.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'self';")
        assert "unsafe" not in policy
        assert (page.headers["Cache-Control"], page.headers["X-Content-Type-Options"]) == ("no-cache", "nosniff")
    with offline_client.get(path, headers={"If-None-Match": page.headers["ETag"]}) as again:
        assert again.status_code == 304


def test_the_openapi_file_is_served(offline_client):
    with offline_client.get("/openapi.yaml") as answer:
        assert yaml.safe_load(answer.data.partition(b"\ninfo:")[0]) == {"openapi": "3.1.0"}


def test_the_reference_works_offline_under_that_policy(served, chromium):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_default_timeout(60_000)
        errors, addresses = [], []
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("request", lambda request: addresses.append(request.url))
        page.goto(f"{served.url}/docs")
        page.get_by_text("Deal a hand").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text("legal_actions", timeout=60_000)
    assert errors == []
    assert all(address.startswith((served.url, "data:", "blob:")) for address in addresses)

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import ANOTHER_MACHINE, DESKTOP, Visitor

PATIENCE_MS = 25_000
QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--host-resolver-rules=MAP {ANOTHER_MACHINE} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    # The address bar's hidden pages cost half a second of CPU for each visitor. This flag replaces Playwright's own,
    # so it repeats the features that would disturb a test.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,"
    "PaintHolding,DestroyProfileOnBrowserClose,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying",
]
# A test clicks faster than a person, so two clicks near each other would count as a double tap. This spaces them out.
UNHURRIED_TAPS = """
const change = (type, name, to) =>
    addEventListener(type, (event) => Object.defineProperty(event, name, {value: to(event[name])}), {capture: true});
change("pointerdown", "timeStamp", (time) => time + 1000);
for (const type of ["mousedown", "click"]) change(type, "detail", (count) => Math.min(count, 1));
"""


@pytest.fixture(scope="package")
def browser(chromium):
    """Not for the whole run: Playwright keeps an event loop running, which other tests must not inherit."""
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium, args=QUIET_FLAGS) as it:
        yield it


@pytest.fixture
def visit(browser, served):
    """Each call is a person with a browser profile of their own. A fault on any of their pages fails the test."""
    visitors = []

    def arrive(device=DESKTOP, url=served.url, speed="instant", *, real_tap_times=False, **options):
        context = browser.new_context(**{"reduced_motion": "reduce", **device, **options})
        context.set_default_timeout(PATIENCE_MS)
        if not real_tap_times:
            context.add_init_script(UNHURRIED_TAPS)
        visitors.append(Visitor(context, url))
        visitors[-1].remember("speed", speed)
        return visitors[-1]

    yield arrive
    faults = [fault for visitor in visitors for fault in visitor.faults]
    for visitor in visitors:
        visitor.page.context.close()
    assert not faults

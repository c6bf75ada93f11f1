import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="The walk-through needs curl and jq.")
def test_the_walk_through_prints_what_its_comments_say(served):
    section = PAGES[0].read_text(encoding="utf-8").partition("## A walk through the API")[2]
    script = re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1].replace("http://127.0.0.1:8000", served.url)
    run = subprocess.run(["sh", "-ec", script], capture_output=True, text=True, timeout=300)
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.splitlines() == re.findall(r"^# ([\[{\d].*)", script, re.MULTILINE)


def test_the_readme_lists_every_page():
    assert all(f"({page.relative_to(ROOT)})" in PAGES[0].read_text(encoding="utf-8") for page in PAGES[1:])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

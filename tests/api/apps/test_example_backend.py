import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.player import Api
from tests.support.redis_server import free_port
from tests.support.service import START_SECONDS, run_spades
from tests.support.waiting import wait_for

ROOT = Path(__file__).parents[3]


def test_the_example_prints_what_its_page_shows(start_service, settings, tmp_path):
    port, apps = free_port(), tmp_path / "apps.toml"
    url = f"http://127.0.0.1:{port}/spades"
    added = run_spades(settings, "apps", "add", "studio", "--webhook-url", url, cwd=tmp_path)
    secrets = dict(line.split("=", 1) for line in added.stdout.splitlines())
    service = start_service(apps=apps, search_workers=0)
    wait_for(lambda: Api(service.url).get("/readyz").status == 200, START_SECONDS, "a worker")

    environment = os.environ | secrets | {"SPADES_URL": service.url, "WEBHOOK_PORT": str(port)}
    command = [sys.executable, ROOT / "examples/backend/studio.py"]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)

    assert (run.returncode, run.stderr) == (0, "")
    shown = re.search(r"```text\n(.*?)```", (ROOT / "docs/apps.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    assert re.sub(r"\d{4}-\d\d-\d\d", "2026-01-31", re.sub(r"ada-\d+", "ada-4021", run.stdout)) == shown
    assert not re.search(rf"ada-\d|{secrets['SPADES_APP_KEY']}", service.output())

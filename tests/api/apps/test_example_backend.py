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


def without_luck(output):
    """The cards decide who wins the rated game."""
    return re.sub(r"(ada|bo|cy|di)-\d+|\d\. |1[45]\d\d|[+-]\d+", "_", output)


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
    page = (ROOT / "docs/ranked-play.md").read_text(encoding="utf-8")
    assert without_luck(run.stdout) == without_luck(re.search(r"```text\n(.*?)```", page, re.DOTALL)[1])
    board = {player: int(rating) for player, rating in re.findall(r"(\S+), rated (\d+)", run.stdout)}
    player, rating, change = re.search(r"To (\S+): your rating is now (\d+) \((.*)\)", run.stdout).groups()
    assert (board[player], sum(board.values())) == (int(rating), 4 * 1500) == (1500 + int(change), 4 * 1500)
    assert not re.search(rf"ada-\d|{secrets['SPADES_APP_KEY']}", service.output())

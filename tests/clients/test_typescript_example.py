"""The TypeScript example, built from openapi.yaml as its README says."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.player import Api, Player

ROOT = Path(__file__).parents[2]


@pytest.fixture
def npm(tmp_path):
    """Runs npm in a copy of the example."""
    if not (program := shutil.which("npm")):
        (pytest.fail if os.environ.get("SPADES_REQUIRE_BROWSER") else pytest.skip)(
            "npm was not found: install Node.js."
        )
    example = tmp_path / "examples/typescript"
    built = shutil.ignore_patterns("node_modules", "dist", "schema.d.ts")
    shutil.copytree(ROOT / "examples/typescript", example, ignore=built)
    shutil.copy(ROOT / "openapi.yaml", tmp_path)

    def run(*arguments):
        done = subprocess.run([program, *arguments], cwd=example, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_the_generated_client_type_checks_and_plays_a_game(npm, served):
    npm("ci", "--no-audit", "--no-fund", "--ignore-scripts")
    npm("run", "build")
    for preset, sides in (("classic", 2), ("cutthroat", 4)):
        *story, link = npm("start", "--silent", "--", served.url, "2", preset).splitlines()

        view = Player(Api(served.url), link.rpartition("/")[2]).view()
        assert (view["status"], len(view["history"]), len(view["scores"])) == ("finished", 2, sides)
        assert len(story) == view["version"]
        assert story[-2] == ", ".join(f"{side} {score}" for side, score in view["scores"].items())

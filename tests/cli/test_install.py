"""Installs the project away from the checkout. The libraries are borrowed from this environment, to need no network."""

import ast
import json
import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from cli.redis_programs import find_redis
from tests.support.player import Player
from tests.support.service import Service, local_settings

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
SHIPPED = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
NEEDED = [Requirement(text) for text in PROJECT["project"]["dependencies"]]


def run(*command, cwd):
    result = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(source, folder):
    """The `spades` command of a new environment."""
    venv.create(folder, symlinks=True)
    python = folder / "bin/python"
    packages = Path(run(python, "-c", "import site; print(site.getsitepackages()[0])", cwd=folder).strip())
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    run(python, "-m", "pip", "install", *options, source, cwd=folder)
    assert run(python, "-c", "import engine; print(engine.__file__)", cwd=folder).startswith(str(packages))
    return folder / "bin/spades"


def test_the_wheel_serves_its_pages_and_plays_a_game_against_sharp(tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=ROOT)
    spades = install(next(tmp_path.glob("*.whl")), tmp_path / "env")
    (spades.parent / "redis-server").symlink_to(find_redis())
    settings = local_settings(tmp_path / "data", batch_workers=0)
    with Service(settings, [str(spades), "serve"], NUMBA_CACHE_DIR=str(tmp_path / "cache")) as service:
        player = Player.create(service.url, level="sharp", rules={"max_hands": 1})
        assert player.play_to_end()["end_reason"] == "max_hands"
        assert player.get("/replay").expect()["hands"][0]["marks"] == []  # no simpler bot had to step in
        for page in ("/", "/static/icon.svg", "/docs", "/openapi.yaml"):
            assert player.api.get(page).status == 200, page


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="This is not a git checkout.")
def test_a_git_url_installs_and_plays_a_game(tmp_path):
    spades = install(f"git+{ROOT.as_uri()}", tmp_path / "env")
    report = json.loads(run(spades, "arena", "regular", "casual", "--games", "2", "--json", cwd=tmp_path))
    assert report["games"] == 4  # two pairs
    # Playing Sharp would compile it again, which the test of the wheel has done.
    assert any(tmp_path.glob("env/lib/*/site-packages/engine/bots/sharp/weights.npz"))


def test_the_declared_dependencies_are_exactly_those_imported():
    imported = {"flask_swagger_ui"}  # only its files are used
    for file in (file for name in SHIPPED for file in (*ROOT.glob(f"{name}/**/*.py"), *ROOT.glob(name))):
        for node in ast.walk(ast.parse(file.read_text())) if file.suffix == ".py" else ():
            if isinstance(node, ast.Import | ast.ImportFrom):
                modules = [node.module] if isinstance(node, ast.ImportFrom) else [name.name for name in node.names]
                imported |= {module.partition(".")[0] for module in modules}
    outside = imported - sys.stdlib_module_names - {Path(name).stem for name in SHIPPED}
    providers = packages_distributions()
    assert {canonicalize_name(providers[module][0]) for module in outside} == {needed.name for needed in NEEDED}


def applies_here(requirement):
    return requirement.marker is None or requirement.marker.evaluate()


def test_the_lock_files_pin_the_same_versions_and_hold_nothing_else():
    pins = {}
    for lock in ("run", "test"):
        lines = [line for line in (ROOT / f"requirements/{lock}.txt").read_text().splitlines() if line[0] != "#"]
        assert all(re.fullmatch(r"[\w.-]+==[\w.]+( ; [^/]+)?", line) for line in lines)
        here = [pin for pin in map(Requirement, lines) if applies_here(pin)]
        pins[lock] = {pin.name: str(pin.specifier).removeprefix("==") for pin in here}
    assert pins["run"].items() <= pins["test"].items()
    assert "torch" not in pins["test"]
    assert all(pins["run"][needed.name] in needed.specifier for needed in NEEDED if applies_here(needed))

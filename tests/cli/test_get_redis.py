"""scripts/get-redis.sh, on a PATH where the package managers are stand-ins that only record their call."""

import shutil
import subprocess
from pathlib import Path

import pytest

FAILS = "exit 1"
SERVER = "echo Redis server v=7.0.15 sha=0"
TOO_OLD = "echo Redis server v=6.0.16 sha=0"
CONDA = f'mkdir -p "$5/bin"; echo "{SERVER}" > "$5/bin/redis-server"; chmod +x "$5/bin/redis-server"'
SYSTEM = f'echo "{SERVER}" > "$PATH/redis-server"; chmod +x "$PATH/redis-server"'


@pytest.fixture
def get_redis(tmp_path):
    for folder in (".venv/bin", "scripts", "path"):
        (tmp_path / folder).mkdir(parents=True)
    script = shutil.copy(Path(__file__).parents[2] / "scripts/get-redis.sh", tmp_path / "scripts")
    for tool in ("chmod", "dirname", "id", "ln", "mkdir", "rm"):
        (tmp_path / "path" / tool).symlink_to(shutil.which(tool))

    def run(tools):
        for name, body in tools.items():
            (tmp_path / "path" / name).write_text(f'#!/bin/sh\necho "called {name}"\n{body}\n')
            (tmp_path / "path" / name).chmod(0o755)
        result = subprocess.run(["/bin/sh", script], env={"PATH": f"{tmp_path}/path"}, capture_output=True, text=True)
        return result, [line.split()[1] for line in result.stdout.splitlines() if line.startswith("called ")]

    return run


def test_an_installed_server_is_enough(get_redis):
    result, called = get_redis({"valkey-server": "echo Valkey server v=10.1.0", "conda": FAILS})
    assert (result.returncode, called) == (0, [])


def test_conda_forge_comes_first_and_is_linked_and_fetched_once(get_redis, tmp_path):
    result, called = get_redis({"mamba": CONDA, "brew": SYSTEM})
    assert (result.returncode, called) == (0, ["mamba"])
    assert "from conda-forge" in result.stdout
    link = tmp_path / ".venv/bin/redis-server"
    assert link.resolve(strict=True) == tmp_path / ".tools/redis/bin/redis-server"
    link.unlink()
    assert (get_redis({})[1], link.exists()) == ([], True)


def test_a_server_that_is_too_old_counts_as_none(get_redis):
    assert get_redis({"redis-server": TOO_OLD, "brew": ""})[0].returncode == 1
    result, called = get_redis({"mamba": CONDA})
    assert (result.returncode, called) == (0, ["mamba"])


def test_the_system_package_is_the_fallback(get_redis):
    result, called = get_redis({"micromamba": FAILS, "brew": SYSTEM})
    assert (result.returncode, called) == (0, ["micromamba", "brew"])


def test_with_no_way_to_get_one_it_says_what_to_do(get_redis):
    result, _ = get_redis({})
    assert (result.returncode, "SPADES_REDIS_URL" in result.stderr) == (1, True)

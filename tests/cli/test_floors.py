"""The lowest version that pyproject.toml allows of each dependency really works."""

import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

from cli.redis_programs import find_redis
from tests.support.player import Player
from tests.support.service import Service, local_settings

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="The lowest versions have wheels only for the lowest Python.")
def test_the_lowest_versions_play_a_game(tmp_path, cache):
    uv, scripts = find_uv_bin(), tmp_path / "env/bin"
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, scripts.parent], check=True)
    lowest = ["--python", scripts / "python", "--resolution", "lowest-direct", "--editable", ROOT]
    subprocess.run([uv, "pip", "install", "--quiet", *lowest], check=True)
    (scripts / "redis-server").symlink_to(find_redis())

    settings = local_settings(tmp_path / "data", batch_workers=0, rate_limit=True)
    # Another version of Numba would overwrite the compiled Sharp that the other tests share.
    kernels = str(cache.mkdir("lowest-numba"))
    with Service(settings, [str(scripts / "spades"), "serve"], NUMBA_CACHE_DIR=kernels) as service:
        player = Player.create(service.url, level="sharp", rules={"max_hands": 1})
        assert player.play_to_end()["end_reason"] == "max_hands"
        assert player.get("/replay").expect()["hands"][0]["marks"] == []  # no simpler bot had to step in
        assert player.api.post("/v1/deal", {"dealer": "X"}).expect(422)["errors"]
        for page in ("/readyz", "/metrics", "/docs/swagger-ui-bundle.js"):
            assert player.api.get(page).status == 200, page
        assert [line for line in service.output().splitlines() if '"level":"error"' in line] == []

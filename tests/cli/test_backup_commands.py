import codecs
import json
from dataclasses import replace

import pytest
from click.testing import CliRunner
from redis import Redis

from cli.main import main
from store.redis.keys import game_key
from tests.support.player import Api, Player
from tests.support.service import local_settings, run_spades

FOUR_PEOPLE = {"seats": dict.fromkeys("NESW", "human"), "dealer": "W"}


def spades(settings, *arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, env=settings.to_env())


@pytest.fixture
def exported(client, settings):
    """Three games in play, as lines."""
    for _ in range(3):
        player = Player.create(client, **FOUR_PEOPLE)
        player.move(player.view())
    return spades(settings, "export").stdout_bytes.splitlines(keepends=True)


def test_games_move_from_a_running_service_to_a_stopped_one_and_play_on(served, start_service, tmp_path):
    player = Player.create(served.url, **FOUR_PEOPLE)
    version = player.move(player.view())["version"]
    file, again = tmp_path / "games.jsonl", tmp_path / "again.jsonl"
    assert run_spades(served.settings, "export", str(file)).returncode == 0
    assert file.stat().st_mode & 0o077 == 0
    line = next(line for line in file.read_text().splitlines(keepends=True) if player.game_id in line)

    stopped = local_settings(tmp_path / "new")
    assert "Imported 1 game;" in run_spades(stopped, "import", input=line).stderr
    assert run_spades(stopped, "export", str(again)).stderr == "Exported 1 game.\n"
    assert again.read_text() == line

    service = start_service(data_dir=stopped.data_dir, workers=0)
    view = replace(player, api=Api(service.url)).view()
    assert (view["version"], len(view["position"]["hands"]["N"])) == (version, 13)


def test_a_bad_line_is_named_and_the_rest_are_imported(exported, settings, start_redis):
    target = replace(settings, redis_url=start_redis().url)
    edited = codecs.BOM_UTF8 + exported[0] + b"\r\n" + exported[1][:40] + b"\n" + exported[2].replace(b"\n", b"\r\n")
    result = spades(target, "import", stdin=edited)
    assert result.exit_code == 1
    assert result.stderr.startswith("Line 3: ")
    assert "Imported 2 games; 0 already stored; 1 refused." in result.stderr

    result = spades(target, "import", stdin=b"".join(exported))
    assert (result.exit_code, result.stderr) == (0, "Imported 1 game; 2 already stored; 0 refused.\n")
    assert sorted(spades(target, "export").stdout_bytes.splitlines(keepends=True)) == sorted(exported)


def test_a_damaged_game_is_named_and_the_rest_are_exported(exported, settings, tmp_path):
    damaged = json.loads(exported[0])["id"]
    Redis.from_url(settings.redis_url).rpop(game_key(damaged, "log"))
    result = spades(settings, "export", tmp_path / "games.jsonl")
    assert (result.exit_code, damaged in result.stderr) == (1, True)
    assert (tmp_path / "games.jsonl").read_bytes() == b"".join(exported[1:])


def test_an_export_that_leaves_a_game_out_keeps_the_backup_that_can_mend_it(exported, settings, tmp_path):
    assert spades(settings, "export", tmp_path / "games.jsonl").exit_code == 0
    Redis.from_url(settings.redis_url).delete(game_key(json.loads(exported[0])["id"], "log"))
    result = spades(settings, "export", tmp_path / "games.jsonl")
    [kept] = tmp_path.glob("games.jsonl.*")
    assert (result.exit_code, str(kept) in result.stderr) == (1, True)
    assert spades(settings, "import", kept).exit_code == spades(settings, "check").exit_code == 0


def test_a_failed_export_leaves_the_last_one_whole(tmp_path):
    file = tmp_path / "games.jsonl"
    file.write_text("yesterday\n")
    result = spades(local_settings(tmp_path, redis_url=f"unix://{tmp_path}/none.sock"), "export", file)
    assert (result.exit_code, "Redis failed" in result.stderr) == (1, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["yesterday\n"]


def test_a_mistyped_data_folder_is_not_exported_as_empty(tmp_path):
    result = spades(local_settings(tmp_path / "typo"), "export")
    assert (result.exit_code, "No games are kept in" in result.stderr) == (1, True)
    assert not (tmp_path / "typo").exists()


def test_an_unwritable_file_and_an_endless_line_are_explained(settings, tmp_path):
    assert "Cannot write" in spades(settings, "export", tmp_path / "missing/games.jsonl").stderr
    assert "This is not an export" in spades(settings, "import", stdin=b"x" * (17 << 20)).stderr

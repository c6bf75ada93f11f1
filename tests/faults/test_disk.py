"""The private Redis's disk fills, its files are damaged, and the metrics' folder is cleaned away."""

import re
import resource
import shlex
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from services.runtime import disk, metric_series
from tests.api.test_monitoring import reading
from tests.support.player import Api, Player
from tests.support.service import local_settings, run_spades
from tests.support.waiting import wait_for

UNLIMITED = resource.RLIM_INFINITY


def limit_files(processes, size):
    for process in processes:
        process.rlimit(resource.RLIMIT_FSIZE, (size, UNLIMITED))


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux can limit the files of a running process.")
def test_with_no_room_writes_are_refused_reads_go_on_and_no_move_is_lost(start_service):
    service = start_service(workers=0, log_level="warning")
    api, player = Api(service.url), Player.create(service.url)
    for _ in range(100):  # so that the service's log, a file too, stays under the limit
        api.post("/v1/games").expect(201)
    view = player.view()
    size = max(file.stat().st_size for file in service.settings.data_dir.glob("**/*.aof"))
    supervisor = psutil.Process(service.process.pid)

    # Redis reaches the limit with no warning, as when another program fills the disk at a stroke.
    limit_files([service.private_redis(), supervisor], size + 10)
    player.act(view["legal_actions"][0], view["version"]).expect(503)
    service.wait_to_print("disk is full.*Games can be read")
    wait_for(lambda: player.get().status == 200)
    redis = service.private_redis()
    for _ in range(3):
        player.act(view["legal_actions"][0], view["version"]).expect(503)
        api.post("/v1/games").expect(503)
        assert player.view()["version"] == view["version"]
    assert "disk was full" in api.get("/readyz").expect(503)["detail"]
    assert run_spades(service.settings, "export").stderr == "Exported 101 games.\n"
    assert service.private_redis() == redis

    limit_files([redis, supervisor], UNLIMITED)
    service.wait_to_print("has room again")
    assert player.move(view)["version"] == view["version"] + 1


@pytest.mark.parametrize("unwritten_bytes", [3, 14, 30])
def test_a_save_that_a_kill_left_half_written_never_comes_back(start_service, unwritten_bytes):
    service = start_service(workers=0, search_workers=0, batch_workers=0)
    player = Player.create(service.url, dealer="E")
    view = player.view()
    player.move(view)
    service.kill()
    [file] = service.settings.data_dir.glob("appendonlydir/*.incr.aof")
    written = file.read_bytes()
    file.write_bytes(written[: written.rindex(b"EXEC\r\n") + 6 - unwritten_bytes])

    service.start()
    service.wait_to_print("half-written")
    player = Player(Api(service.url), player.game_id, player.token)
    assert player.view()["version"] == view["version"]
    player.move(view)
    service.kill()

    checked = run_spades(service.settings, "check")
    assert (checked.returncode, checked.stdout) == (0, "Checked 1 game: nothing is damaged.\n")


def test_a_nearly_full_disk_counts_as_full(tmp_path, monkeypatch):
    assert disk.why_full(tmp_path) is None
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=1 << 40, free=1 << 20))
    assert "disk is full: 1024 KB is free" in disk.why_full(tmp_path)
    with pytest.raises(OSError, match="full"):
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
        metric_series._require_room(tmp_path)


@pytest.fixture
def stopped(client, settings, tmp_path):
    """A data folder with three games, and its backup."""
    for _ in range(3):
        Player.create(client)
    backup, private = tmp_path / "games.jsonl", local_settings(tmp_path / "private")
    run_spades(settings, "export", str(backup))
    assert run_spades(private, "import", str(backup)).returncode == 0
    return private, backup


def refusal(settings, command):
    result = run_spades(settings, command)
    assert (result.returncode, result.stdout) == (1, "")
    return result.stderr


MANIFEST_DAMAGE = {"gone": Path.unlink, "garbled": lambda file: file.write_text("???\n" + file.read_text())}


@pytest.mark.parametrize(("damage", "command"), [("gone", "export"), ("garbled", "check")])
def test_a_lost_manifest_is_refused_with_steps_that_bring_every_game_back(stopped, damage, command):
    settings, backup = stopped
    manifest = settings.data_dir / "appendonlydir/appendonly.aof.manifest"
    MANIFEST_DAMAGE[damage](manifest)
    steps = refusal(settings, command)
    assert "manifest of the games" in steps
    manifest.write_text("".join(re.findall(r"file \S+ seq .*\n", steps)))
    assert sorted(run_spades(settings, "export").stdout.splitlines()) == sorted(backup.read_text().splitlines())


def test_a_damaged_append_only_file_is_refused_with_steps_that_work(start_service, tmp_path):
    service, backup = start_service(workers=0), tmp_path / "games.jsonl"
    for _ in range(3):
        Player.create(service.url)
    settings = service.settings
    run_spades(settings, "export", str(backup))
    service.kill()  # a clean stop would leave only a base file
    (file,) = settings.data_dir.glob("appendonlydir/*.incr.aof")
    data = file.read_bytes()
    middle = data.index(b"*1\r\n$5\r\nMULTI", len(data) // 2)
    file.write_bytes(data[:middle] + b"garbage" + data[middle + 7 :])
    steps = refusal(settings, "serve")
    assert "append-only file of the games" in steps
    subprocess.run(shlex.split(re.search(r"\S+check-aof --fix /.*", steps)[0]), input=b"y\n", capture_output=True)
    assert "Imported 1 game; 2 already stored" in run_spades(settings, "import", str(backup)).stderr


def test_play_and_counting_go_on_when_the_metrics_folder_is_cleaned_away(start_service):
    service = start_service(search_workers=0)
    api = Api(service.url)
    (worker,) = service.turn_workers()
    shutil.rmtree(worker.environ()["PROMETHEUS_MULTIPROC_DIR"])
    assert api.get("/metrics").status == 200
    worker.kill()
    assert Player.create(service.url, dealer="S", level="casual").wait_for_turn()["legal_actions"]

    def counted(name, **labels):
        return reading(api.get("/metrics").body.decode(), name, **labels)

    assert counted("spades_think_seconds_count", level="casual") == 3
    wait_for(lambda: counted("spades_requests_total", route="/metrics"))
    assert "Traceback" not in service.output()

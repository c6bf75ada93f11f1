import signal
import socket
import subprocess
import sys
import sysconfig
import venv
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from urllib.request import urlopen

import pytest
from click.testing import CliRunner

from cli.main import main
from tests.support.player import Api, Player
from tests.support.service import Service, alive, local_settings, run_spades
from tests.support.waiting import wait_for

TWO_PEOPLE = {"seats": {"S": "human", "N": "open"}}


def test_a_solo_game_to_500_has_the_same_replay_after_a_restart(start_service):
    service = start_service()
    player = Player.create(service.url, seed=7)
    final = player.play_to_end()
    assert (final["end_reason"], max(final["scores"].values()) >= 500) == ("target_score", True)
    replay = player.get("/replay").expect()
    assert replay["scores"] == final["scores"]

    family = service.descendants()
    assert service.stop() == 0
    assert not any(map(alive, family))
    assert "Traceback" not in service.output()
    assert player.token not in service.output()

    service.settings = replace(service.settings, workers=0)
    service.start()
    assert Api(service.url).get(f"{player.path}/replay").expect() == replay


def test_after_kill_9_nothing_is_left_and_the_next_start_has_the_games(start_service, tmp_path):
    service = start_service(data_dir=tmp_path / ("a deep folder, 100% " * 6))
    player = Player.create(service.url)
    moved = player.move(player.wait_for_turn())
    family = service.descendants()
    assert len(family) >= 4

    service.process.signal(signal.SIGKILL)
    wait_for(lambda: not any(map(alive, family)), what="the orphans to end")
    service.start()
    assert replace(player, api=Api(service.url)).wait_for_turn()["version"] > moved["version"]


def test_ctrl_c_ends_streams_and_long_polls_and_finishes_requests_in_hand(start_service):
    service = start_service(workers=0, shutdown_seconds=600)
    player = Player.create(service.url, **TWO_PEOPLE)
    version = player.view()["version"]
    (api,), idle = service.api_processes(), Api(service.url)
    idle.get("/healthz").expect()
    with (
        ThreadPoolExecutor() as pool,
        urlopen(f"{service.url}{player.path}/stream", timeout=60) as stream,
        socket.create_connection(("127.0.0.1", service.settings.port), timeout=60) as slow,
    ):
        poll = pool.submit(player.get, f"/events?after={version}&wait=30")
        slow.sendall(
            b"POST /v1/games HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\nContent-Length: 2\r\n\r\n{"
        )
        wait_for(lambda: len(api.net_connections("tcp")) == 5)  # the listener and these four
        idle.get("/healthz").expect()

        service.process.signal(signal.SIGINT)
        stream.read()  # raises if the stream is cut off rather than ended
        assert poll.result().expect()["events"] == []
        slow.sendall(b"}")
        assert slow.recv(1 << 16).startswith(b"HTTP/1.1 201")
    wait_for(lambda: service.process.exit_code is not None, 60, "it to end without waiting for the idle connection")
    assert service.process.exit_code == 0


def test_batch_workers_give_way_and_every_child_computes_on_one_thread(served):
    (batch,), (turns,) = served.workers("batch"), served.turn_workers()
    assert batch.nice() == 19 >= turns.nice()
    for child in (batch, turns, *served.api_processes()):
        assert child.environ()["OPENBLAS_NUM_THREADS"] == "1"


def test_gunicorn_and_the_launcher_are_replaced_when_they_are_killed(start_service):
    service = start_service(search_workers=0)
    player = Player.create(service.url, dealer="S")
    (gunicorn,) = service.descendants("spades-gunicorn")
    launcher = gunicorn.parent()
    for victim in (gunicorn, launcher):
        (api,) = service.api_processes()
        victim.kill()
        wait_for(lambda api=api: not alive(api))
        player = replace(player, api=Api(service.url))
        player.move(player.wait_for_turn())
    assert (len(service.api_processes()), len(service.turn_workers())) == (1, 1)
    assert "Warning" not in service.output()


def test_a_busy_port_is_named(served, tmp_path):
    result = run_spades(replace(served.settings, data_dir=tmp_path), "serve")
    assert result.returncode == 1
    assert f"Port {served.settings.port} on 127.0.0.1 is in use" in result.stderr


def test_a_data_folder_in_use_is_named_and_left_alone(served):
    result = run_spades(served.settings, "serve", "--port", "0")
    assert result.returncode == 1
    assert f"{served.settings.data_dir} is in use by process {served.process.pid}" in result.stderr
    Api(served.url).get("/readyz").expect()


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    result = run_spades(local_settings(tmp_path / "file"), "serve")
    assert (result.returncode, "--data-dir" in result.stderr, "Traceback" in result.stderr) == (1, True, False)


def test_a_redis_that_cannot_start_stops_the_service_and_keeps_its_files(tmp_path):
    manifest = tmp_path / "appendonlydir/appendonly.aof.manifest"
    manifest.parent.mkdir()
    manifest.write_text("not a manifest\n")
    result = run_spades(local_settings(tmp_path), "serve")
    assert result.returncode == 1
    for said in ("The private Redis could not start.", "To recover:", f"Its log is {tmp_path}/redis.log."):
        assert said in result.stderr
    assert manifest.read_text() == "not a manifest\n"


def test_with_no_redis_it_says_how_to_get_one_and_serves_the_stateless_routes(tmp_path):
    venv.create(tmp_path / "bare", symlinks=True)  # a Python with no redis-server beside it
    command = [str(tmp_path / "bare/bin/python"), "-m", "cli", "serve"]
    packages = f"{Path(__file__).parents[2]}:{sysconfig.get_path('purelib')}"
    with Service(local_settings(tmp_path / "data"), command, PATH=str(tmp_path), PYTHONPATH=packages) as service:
        api = Api(service.url)
        assert "Install redis-server or valkey-server" in service.output()
        assert api.post("/v1/deal").expect()["phase"] == "bidding"
        assert api.post("/v1/games").expect(503)["code"] == "storage_unavailable"


@pytest.mark.parametrize(
    ("arguments", "environment", "message"),
    [
        (["serve", "--port", "http"], {}, "--port must be a whole number from 0 to 65535, not 'http'"),
        (["serve"], {"SPADES_WORKERS": "two"}, "SPADES_WORKERS must be a whole number"),
        (["worker", "--redis-url", "localhost"], {}, "--redis-url must be a URL"),
        (["worker", "--workers", "0"], {"SPADES_WORKERS": "two"}, "nothing to run"),
        (["worker"], {}, "Name the Redis to work for with --redis-url"),
    ],
)
def test_bad_usage_is_explained(arguments, environment, message, tmp_path):
    result = CliRunner().invoke(main, arguments, env=local_settings(tmp_path).to_env() | environment)
    assert result.exit_code == 2
    assert message in result.output


def test_help_loads_nothing_heavy():
    script = "import sys, cli.main; print(*{'flask', 'numba', 'numpy', 'redis', 'rq'} & sys.modules.keys())"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.split() == []

"""What stays in the private Redis's files, and which server opens them."""

import os
import shutil
import time
from pathlib import Path

import pytest
from click import ClickException

from cli import redis_programs
from cli.private_redis import PrivateRedis
from cli.redis_programs import find_redis
from cli.supervisor import Supervisor
from tests.support.player import Player
from tests.support.service import local_settings
from tests.support.waiting import wait_for


def on_disk(folder, text):
    try:
        return any(text.encode() in file.read_bytes() for file in folder.rglob("*") if file.is_file())
    except FileNotFoundError:  # Redis is replacing its files
        return True


def test_a_deleted_game_leaves_the_disk_within_the_hour_and_at_a_clean_stop(start_service):
    service = start_service(workers=0)
    folder = service.settings.data_dir
    first, second, kept = (Player.create(service.url, names={"S": name}) for name in ("Quixote", "Zbigniew", "Ada"))

    def traces(player, name):
        """Its bare id stays until an archiver, of which this service has none, has passed the deletion on."""
        return [on_disk(folder, text) for text in (f":log:{player.game_id}", name)]

    assert first.api.request("DELETE", first.path, token=first.token).status == 204
    assert all(traces(first, "Quixote"))
    (base,) = folder.glob("appendonlydir/*.base.*")
    os.utime(base, (time.time() - 1800,) * 2)
    wait_for(lambda: not any(traces(first, "Quixote")), 30)

    assert second.api.request("DELETE", second.path, token=second.token).status == 204
    assert all(traces(second, "Zbigniew"))
    assert service.stop() == 0
    assert (any(traces(second, "Zbigniew")), on_disk(folder, kept.game_id)) == (False, True)


def open_and_close(folder, program):
    with PrivateRedis(local_settings(folder), program) as redis, Supervisor(10) as supervisor:
        redis.start(supervisor)


def stored_files(folder):
    return {file.name: file.read_bytes() for file in folder.glob("appendonlydir/*")}


def test_the_copy_that_a_killed_rewrite_left_is_removed(tmp_path):
    (tmp_path / "temp-rewriteaof-bg-123.aof").write_text("an erased name")
    open_and_close(tmp_path, find_redis())
    assert not on_disk(tmp_path, "an erased name")


@pytest.mark.parametrize("opener", ["oldest_redis", "this"])
def test_another_servers_files_are_left_alone_and_that_server_is_named_and_chosen(
    tmp_path, valkey, opener, request, monkeypatch
):
    program = find_redis() if opener == "this" else request.getfixturevalue(opener)
    if "valkey" in Path(program).resolve().name:
        pytest.skip("The usual server is Valkey too.")
    open_and_close(tmp_path, valkey)
    before = stored_files(tmp_path)
    with pytest.raises(ClickException, match=r"(?s)written by Valkey 9.*Put valkey-server 9.*spades export") as refusal:
        open_and_close(tmp_path, program)
    assert "damaged" not in refusal.value.message and stored_files(tmp_path) == before
    monkeypatch.setenv("PATH", str(Path(valkey).parent))
    assert Path(find_redis(tmp_path)).resolve() == Path(valkey).resolve()


def test_a_server_that_is_too_old_is_passed_over_and_never_started(tmp_path, monkeypatch):
    usual, old, folder = find_redis(), tmp_path / "redis-server", tmp_path / "data"
    old.write_text("#!/bin/sh\necho Redis server v=6.2.6 sha=0\n")
    old.chmod(0o755)
    monkeypatch.setattr(redis_programs.sys, "executable", str(tmp_path / "python"))
    monkeypatch.setenv("PATH", f"{Path(usual).parent}:{Path(shutil.which('sh')).parent}")
    assert find_redis() == usual
    with pytest.raises(ClickException, match=r"Redis 6\.2, which is too old\. Install"):
        open_and_close(folder, str(old))
    open_and_close(folder, usual)
    with pytest.raises(ClickException, match=r"(?s)too old\. The games in .* were written by .*spades export"):
        open_and_close(folder, str(old))

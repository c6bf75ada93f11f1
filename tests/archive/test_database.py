"""The archive's tables, its transactions, and its tie to one Redis."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text

from cli.process import child_environment
from services.runtime.settings import BadSetting, Settings
from services.runtime.wiring import wire
from store.archive.schema import all_tables, identity
from store.archive.urls import sqlite_url
from store.errors import ArchiveUnavailable, WrongArchive
from tests.support.postgres_server import on_both_databases


@on_both_databases
def test_processes_that_start_together_make_one_archive_that_matches_the_tables(settings):
    def start(_):
        with wire(settings).archive.writing() as db:
            return db.scalar(select(identity.c.id))

    with ThreadPoolExecutor(4) as pool:
        (archive_id,) = set(pool.map(start, range(4)))
    archive = wire(settings).archive
    assert archive.link.archive_id() == archive_id
    with archive.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), all_tables()) == []
        assert db.scalar(select(identity.c.writes)) == 4


def test_the_first_requests_of_an_api_process_can_open_the_archive_together(settings):
    script = """
import gevent.monkey; gevent.monkey.patch_all()
from services.runtime.settings import Settings
from store.archive.database import Archive
from store.redis.connections import Database
settings = Settings.from_env()
archive = Archive(settings.archive_url, Database(settings.store_url))
gevent.joinall([gevent.spawn(archive.prepare) for _ in range(3)], raise_error=True)
"""
    subprocess.run([sys.executable, "-c", script], env=child_environment(settings), timeout=120, check=True)
    assert wire(settings).archive.link.archive_id()


@on_both_databases
def test_a_second_writer_gives_up_while_readers_go_on(settings):
    first, second = wire(settings).archive, wire(settings).archive
    with first.writing():
        with second.reading() as db:
            assert db.scalar(select(identity.c.writes)) == 0
        with pytest.raises(ArchiveUnavailable, match="lock"), second.writing():
            pass


def test_redis_takes_no_archive_but_its_own_until_it_is_told_to(settings, tmp_path):
    own = wire(settings).archive
    own.prepare()
    empty = wire(replace(settings, database_url=sqlite_url(tmp_path / "empty"))).archive
    with pytest.raises(WrongArchive, match=r"is empty.*spades adopt-archive"):
        empty.prepare()
    assert not empty.file.exists()
    with pytest.raises(WrongArchive, match="no database is named"):
        wire(replace(settings, database_url=None)).archive.prepare()
    empty.adopt()
    with pytest.raises(WrongArchive, match="holds another archive"):
        wire(settings).archive.prepare()


def test_an_archive_that_is_removed_or_is_of_a_later_release_is_not_written(settings):
    archive = wire(settings).archive
    with archive.writing() as db:
        db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(WrongArchive, match="later release"):
        wire(settings).archive.prepare()
    archive.file.unlink()
    with pytest.raises(WrongArchive, match="removed"), archive.writing():
        pass


def test_the_archive_is_in_the_data_folder_only_beside_the_private_redis(tmp_path, monkeypatch):
    def archive_url(**variables):
        return Settings.from_env({f"SPADES_{name.upper()}": text for name, text in variables.items()}).archive_url

    monkeypatch.chdir(tmp_path)
    assert archive_url(data_dir="/srv/a b") == "sqlite:////srv/a%20b/archive.sqlite"
    assert archive_url(redis_url="redis://cache") is None
    assert archive_url(database_url="sqlite:///games.db") == sqlite_url(tmp_path / "games.db")
    assert archive_url(database_url="postgres://u:p@db:5432/spades") == "postgres://u:p@db:5432/spades"
    for bad in ("sqlite://", "sqlite:///:memory:", "sqlite:///a?mode=memory", "mysql://db/x", "postgresql://u:pw@db:x"):
        with pytest.raises(BadSetting, match="SPADES_DATABASE_URL must be a URL"):
            archive_url(database_url=bad)

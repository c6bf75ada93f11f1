"""Fixtures over real processes. Those that cost a process start are shared by the whole run where they can be."""

import os
import shutil
from contextlib import ExitStack
from dataclasses import replace
from itertools import count

import pytest

from store.archive.urls import sqlite_url
from tests.support.postgres_server import PostgresServer, find_postgres
from tests.support.redis_server import RedisServer
from tests.support.service import START_SECONDS, Service, local_settings, worker
from tests.support.waiting import wait_for

_DATABASES = 4096
_unused_databases = count(1)


def _create_app(settings):
    # Imported late, so that the engine's tests do not load the web stack.
    from app import create_app

    return create_app(settings)


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture(scope="session")
def redis_server():
    """Shared by the run: a test that stops or reconfigures Redis uses `start_redis` instead."""
    with RedisServer("--databases", str(_DATABASES)) as server:
        yield server


@pytest.fixture
def settings(redis_server, database_url, tmp_path):
    """An empty Redis database and an empty archive of this test's own, which no worker watches."""
    redis_url = redis_server.database_url(next(_unused_databases))
    return local_settings(tmp_path / "data", redis_url=redis_url, database_url=database_url)


@pytest.fixture(scope="session")
def postgres_server():
    """Shared by the run: a test that stops PostgreSQL starts a PostgresServer of its own."""
    if not find_postgres():
        missing = "PostgreSQL was not found: install it, or put its `initdb` on the PATH."
        if os.environ.get("SPADES_REQUIRE_POSTGRESQL"):
            pytest.fail(missing)
        pytest.skip(missing)
    with PostgresServer() as server:
        yield server


@pytest.fixture
def database_url(request, tmp_path):
    """SQLite, unless the test is marked with `tests.support.postgres_server.on_both_databases`."""
    if getattr(request, "param", "sqlite") == "sqlite":
        return sqlite_url(tmp_path / "archive.sqlite")
    return request.getfixturevalue("postgres_server").new_database()


@pytest.fixture
def app(settings):
    return _create_app(settings)


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture(scope="session")
def offline_client(tmp_path_factory):
    """Redis is down."""
    return _create_app(local_settings(tmp_path_factory.mktemp("offline"))).test_client()


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """One `spades serve`, with its private Redis and both kinds of worker. Tests must leave it running."""
    with Service(local_settings(tmp_path_factory.mktemp("served"))) as service:
        yield service


@pytest.fixture(scope="session")
def live_settings(served):
    """The Redis of `served`, so its workers play and run what is stored there. It is never emptied."""
    return served.settings


@pytest.fixture(scope="session")
def live_client(live_settings):
    client = _create_app(live_settings).test_client()
    wait_for(lambda: client.get("/readyz").status_code == 200, START_SECONDS, "a worker")
    return client


@pytest.fixture
def start_redis(cleanup):
    """Takes the arguments of RedisServer."""
    return lambda *options, **how: cleanup.enter_context(RedisServer(*options, **how))


@pytest.fixture
def start_worker(cleanup):
    """`start_worker("turns" or "batch", settings)`"""
    return lambda kind, settings: cleanup.enter_context(worker(kind, settings))


@pytest.fixture
def start_service(cleanup, tmp_path):
    """A `spades serve` of this test's own. Takes settings by name; it has no batch worker unless asked."""
    base = local_settings(tmp_path / "data", batch_workers=0)
    return lambda **changes: cleanup.enter_context(Service(replace(base, **changes)))


def _program_in(variable, what):
    if not (program := os.environ.get(variable)):
        pytest.skip(f"Set {variable} to the path of {what}.")
    return os.path.abspath(program)


@pytest.fixture(scope="session")
def oldest_redis():
    return _program_in("SPADES_TEST_OLDEST_REDIS", "the oldest redis-server that the service supports")


@pytest.fixture(scope="session")
def valkey():
    return _program_in("SPADES_TEST_VALKEY", "a valkey-server, version 9 or later")


@pytest.fixture(scope="session")
def chromium():
    """The path of a browser."""
    names = (os.environ.get("SPADES_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    missing = "No browser was found: install Chromium, or set SPADES_CHROMIUM to its path."
    if os.environ.get("SPADES_REQUIRE_BROWSER"):
        pytest.fail(missing)
    pytest.skip(missing)

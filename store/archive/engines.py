"""SQLAlchemy engines that fail fast, sync every commit to disk, and never block gevent's loop."""

import sqlite3
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from gevent import monkey
from gevent.threadpool import ThreadPool
from sqlalchemy import Engine, create_engine, event, make_url

from store.archive.urls import sqlite_file

_CONNECTIONS = 8
_WAIT_SECONDS = 2  # for a connection, and for another writer
_POOL: dict[str, Any] = {"pool_size": _CONNECTIONS, "max_overflow": 0, "pool_timeout": _WAIT_SECONDS}
_SQLITE_SETTINGS = """
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
PRAGMA journal_size_limit = 0;
"""
# Without the last three, a worker would wait for hours on a machine that has vanished.
_POSTGRESQL_TIMEOUTS = {
    "connect_timeout": str(_WAIT_SECONDS),
    "keepalives_idle": "5",
    "keepalives_interval": "1",
    "tcp_user_timeout": "15000",
}
_POSTGRESQL_SETTINGS = f"""
SET lock_timeout = '{_WAIT_SECONDS}s';
SET idle_in_transaction_session_timeout = '10s';
SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
"""


def open_engine(url: str) -> Engine:
    """Errors leave out a statement's values, which may be players' ids."""
    if file := sqlite_file(url):
        return create_engine("sqlite+pysqlite:///archive", creator=partial(_open, file), hide_parameters=True, **_POOL)
    address = make_url(url).set(drivername="postgresql+psycopg")
    address = address.set(query={**_POSTGRESQL_TIMEOUTS, **address.query})
    engine = create_engine(address, pool_pre_ping=True, hide_parameters=True, **_POOL)
    event.listen(engine, "connect", _configure_postgresql)
    return engine


def _configure_postgresql(connection: Any, _record: object) -> None:
    connection.execute(_POSTGRESQL_SETTINGS)
    connection.commit()


def _open(file: Path) -> sqlite3.Connection:
    """The file must exist: one that has gone missing is not replaced by an empty one."""
    factory = _ThreadedConnection if monkey.is_module_patched("socket") else sqlite3.Connection
    connection = sqlite3.connect(
        f"{file.as_uri()}?mode=rw", _WAIT_SECONDS, uri=True, check_same_thread=False, factory=factory
    )
    connection.executescript(_SQLITE_SETTINGS)
    return connection


@cache
def _threads() -> ThreadPool:
    """Made on first use, which is after any fork."""
    return ThreadPool(_CONNECTIONS)


def _in_a_thread(method: Callable[..., Any]) -> Callable[..., Any]:
    def attempt(*args: Any) -> tuple[Any, Exception | None]:
        try:
            return method(*args), None
        except Exception as error:  # gevent's pool would print it
            return None, error

    def call(*args: Any) -> Any:
        result, error = _threads().apply(attempt, args)
        if error:
            raise error
        return result

    return call


class _ThreadedCursor(sqlite3.Cursor):
    execute = _in_a_thread(sqlite3.Cursor.execute)
    executemany = _in_a_thread(sqlite3.Cursor.executemany)
    fetchone = _in_a_thread(sqlite3.Cursor.fetchone)
    fetchmany = _in_a_thread(sqlite3.Cursor.fetchmany)
    fetchall = _in_a_thread(sqlite3.Cursor.fetchall)


class _ThreadedConnection(sqlite3.Connection):
    """Runs each call that can wait for the disk or a lock in a thread, while other requests go on."""

    commit = _in_a_thread(sqlite3.Connection.commit)
    executescript = _in_a_thread(sqlite3.Connection.executescript)

    def cursor(self, factory: Any = _ThreadedCursor) -> Any:
        return super().cursor(factory)

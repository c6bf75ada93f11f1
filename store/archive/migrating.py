"""Brings the archive's tables up to this release, safely when several processes start together."""

import fcntl
import logging
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from sqlalchemy import Connection, Engine, func, insert, inspect, select, text

from store.archive.schema import identity
from store.errors import WrongArchive

LATEST = "0001"  # the last revision in migrations/versions. Knowing it spares most starts the loading of Alembic

_ADVISORY_LOCK = int.from_bytes(b"spades")
_LOCK_POLL_SECONDS = 0.01


def stored_id(engine: Engine) -> str | None:
    """None if the database has no archive in it."""
    with engine.connect() as db:
        return db.scalar(select(identity.c.id)) if inspect(db).has_table(identity.name) else None


def migrate(engine: Engine, file: Path | None) -> None:
    """`file` is an SQLite database's. A migration is one transaction, so a kill leaves none half done."""
    if file and not file.exists():
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
    with _sqlite_turn(engine, file) if file else _postgresql_turn(engine) as db:
        if (revision := _revision(db)) == LATEST:
            return
        if revision and revision > LATEST:
            raise WrongArchive(f"The archive was written by a later release (revision {revision}). Upgrade this one.")
        if file:
            db.exec_driver_sql("PRAGMA journal_mode = WAL")  # readers then never wait for a writer
            db.exec_driver_sql("BEGIN IMMEDIATE")
        _upgrade(db)
        if revision is None:
            db.execute(insert(identity).values(id=secrets.token_hex(8), writes=0))


def _revision(db: Connection) -> str | None:
    if not inspect(db).has_table("alembic_version"):
        return None
    revision: str | None = db.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def _upgrade(db: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    logging.getLogger("alembic").setLevel(logging.WARNING)
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", "store.archive:migrations")
    command.upgrade(config, LATEST)


@contextmanager
def _sqlite_turn(engine: Engine, file: Path) -> Iterator[Connection]:
    # The lock is on another file, since closing any handle on the database would drop SQLite's own locks on it.
    with file.with_name(f"{file.name}-lock").open("a") as lock:
        while not _take(lock):
            time.sleep(_LOCK_POLL_SECONDS)
        with engine.begin() as db:
            yield db


def _take(lock: TextIO) -> bool:
    """It must not wait. Under gevent that would stop the whole process, and the holder may be in this process."""
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def _postgresql_turn(engine: Engine) -> Iterator[Connection]:
    with engine.begin() as db:
        db.exec_driver_sql("SET LOCAL lock_timeout = 0")
        db.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        yield db

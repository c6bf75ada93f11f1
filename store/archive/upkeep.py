"""The archive's size, and the removal of erased bytes from an SQLite file."""

import shutil
from pathlib import Path

from sqlalchemy import Connection, func, select

from store.archive.schema import identity
from store.errors import ArchiveUnavailable

_SPARE_BYTES = 32 << 20  # for the private Redis, which shares the disk


def count_of_writes(db: Connection) -> int:
    count: int = db.execute(select(identity.c.writes)).scalar_one()
    return count


def size(db: Connection) -> int:
    """In bytes. Room that SQLite has freed inside its file is not counted, since new games will use it."""
    if db.dialect.name == "postgresql":
        return int(db.scalar(select(func.pg_database_size(func.current_database()))) or 0)
    pages, free, page_size = (
        db.exec_driver_sql(f"PRAGMA {name}").scalar_one() for name in ("page_count", "freelist_count", "page_size")
    )
    return int((pages - free) * page_size)


def note_erasure(db: Connection) -> None:
    db.execute(identity.update().values(last_erasure=identity.c.writes))


def last_erasure(db: Connection) -> int | None:
    """The count of writes at the last erasure or deletion. None once the file has been rewritten since."""
    count: int | None = db.scalar(select(identity.c.last_erasure))
    return count


def note_rewrite(db: Connection, erasure: int) -> None:
    db.execute(identity.update().where(identity.c.last_erasure == erasure).values(last_erasure=None))


def free_during_a_rewrite(db: Connection, file: Path) -> int:
    """The bytes of disk that would be left. A rewrite makes one temporary copy, and another in the journal."""
    return shutil.disk_usage(file.parent).free - 2 * size(db)


def rewrite(db: Connection, file: Path) -> None:
    """SQLite zeroes a row that is deleted, but not the stray copies that it left when it once moved that row."""
    if (lacking := _SPARE_BYTES - free_during_a_rewrite(db, file)) > 0:
        raise ArchiveUnavailable(f"Rewriting {file} without its erased bytes needs {lacking >> 20} MB more free disk.")
    folder = str(file.parent).replace("'", "''")
    db.exec_driver_sql(f"PRAGMA temp_store_directory = '{folder}'")  # /tmp may be small, or in memory
    db.exec_driver_sql("VACUUM")


def empty_journal(db: Connection) -> bool:
    """Moves SQLite's journal into its file, and cuts it to nothing. False if a reader was in the way."""
    return not db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]

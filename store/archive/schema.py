"""What the archive's tables share. Each table is defined in the module that queries it."""

from importlib import import_module

from sqlalchemy import BigInteger, Column, Connection, MetaData, Table, Text
from sqlalchemy.dialects import postgresql, sqlite

# Every module that defines a table.
_MODULES = ("contests", "games", "ratings", "results", "runs")

metadata = MetaData(naming_convention={"ix": "ix_%(column_0_label)s", "uq": "uq_%(column_0_label)s"})

# Text that sorts by its bytes in both databases, as it does in Redis, so that cursors mean the same everywhere.
Name = Text().with_variant(Text(collation="C"), "postgresql")

# Give this as a table's `info` to have its rows in exports. Its values must be text, numbers or booleans.
# Add `"grows": column` where a row changes over time, so that an import can tell which of two is the newer.
EXPORTED = {"exported": True}

# One row. Every transaction that writes starts by updating it, which is how writers take turns.
identity = Table(
    "archive",
    metadata,
    Column("id", Name, primary_key=True),  # random. Redis records it, to tell its own archive from any other
    Column("writes", BigInteger, nullable=False),  # goes back when the database is restored from a backup
    Column("last_erasure", BigInteger),  # what `writes` was then, until SQLite's file has been rewritten
)


def all_tables() -> MetaData:
    for name in _MODULES:
        import_module(f"store.archive.{name}")
    return metadata


def upsert(db: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return postgresql.insert(table) if db.dialect.name == "postgresql" else sqlite.insert(table)

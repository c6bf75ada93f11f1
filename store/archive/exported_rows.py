"""The rows that an export carries beside the games, because they cannot be worked out again from the games."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Column, Connection, Integer, LargeBinary, Select, Table, exists, select

from store.archive.games import games
from store.archive.results import results
from store.archive.schema import all_tables, upsert

Row = tuple[str, Mapping[str, Any]]  # a table's name, and values by column

_PAGE = 1000
_HEX = re.compile("(?:[0-9a-f]{2}){1,64}")  # how an export gives bytes


def of_ledgers(db: Connection) -> Iterator[Row]:
    """The rows of every table that is marked EXPORTED, as they were at one moment.

    Running totals come last. An import must first restore which games they include, or one could be added again.
    """
    tables = [table for table in all_tables().tables.values() if table.info.get("exported")]
    return _read(db, {table.name: select(table) for table in sorted(tables, key=lambda table: "grows" in table.info)})


def of_expired_games(db: Connection) -> Iterator[Row]:
    return _read(db, {results.name: select(results).where(~exists().where(games.c.id == results.c.game_id))})


def check(name: str, row: Mapping[str, Any]) -> None:
    """Raises ValueError unless an export could hold this row."""
    table = all_tables().tables.get(name)
    if table is None or not (table is results or table.info.get("exported")):
        raise ValueError(f"table: {name[:50]!r} is not one that this release exports.")
    if row.keys() != set(table.c.keys()):
        raise ValueError(f"row: Must have exactly these fields: {', '.join(table.c.keys())}.")
    for column in table.c:
        if not _fits(column, row[column.name]):
            raise ValueError(f"row.{column.name}: The value is of the wrong kind, or out of range.")


def restore(db: Connection, name: str, rows: Sequence[Mapping[str, Any]], *, replace: bool) -> None:
    """Without `replace`, a stored row is kept, unless the table's `info` names a column that `grows` and it has."""
    table: Table = all_tables().tables[name]
    binary = [column.name for column in table.c if isinstance(column.type, LargeBinary)]
    rows = [{**row, **{name: bytes.fromhex(row[name]) for name in binary}} for row in rows]
    insert = upsert(db, table)
    values = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
    grows = table.info.get("grows")
    if values and (replace or grows):
        newer = None if replace else insert.excluded[str(grows)] > table.c[str(grows)]
        db.execute(insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=values, where=newer), rows)
    else:
        db.execute(insert.on_conflict_do_nothing(), rows)


def _read(db: Connection, queries: Mapping[str, Select[*tuple[Any, ...]]]) -> Iterator[Row]:
    if db.dialect.name == "postgresql":
        db.execution_options(isolation_level="REPEATABLE READ")
        db.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")  # the export may go to a slow pipe
    else:
        db.exec_driver_sql("BEGIN")
    for name, query in queries.items():
        for row in db.execute(query.execution_options(yield_per=_PAGE)).mappings():
            yield name, {str(key): value.hex() if isinstance(value, bytes) else value for key, value in row.items()}


def _fits(column: Column[Any], value: object) -> bool:
    if value is None:
        return bool(column.nullable)
    if isinstance(column.type, LargeBinary):
        return isinstance(value, str) and _HEX.fullmatch(value) is not None
    if isinstance(column.type, Integer):
        bits = {"big_integer": 63, "small_integer": 15}.get(column.type.__visit_name__, 31)
        return type(value) is int and abs(value) < 2**bits
    kinds = (float, int) if column.type.python_type is float else (column.type.python_type,)
    return type(value) in kinds and "\0" not in str(value)

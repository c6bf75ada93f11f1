"""A whole export or import: the games of both stores, and the archive's rows that go with them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal

import orjson
from sqlalchemy import Connection

from schemas.exports import EXPORT_FORMAT, EXPORT_VERSION
from services.archiving.archiver import work_off
from services.archiving.ledgers import LEDGERS
from services.replays.backup import export_games, import_parsed_game
from services.replays.export_lines import BadExport, parse_line
from services.runtime.wiring import Services
from store.archive import exported_rows

Kind = Literal["game", "row"]

_LINES_BETWEEN_WRITES = 500
_ROW_HEAD = {"format": EXPORT_FORMAT, "format_version": EXPORT_VERSION}


def export_all(services: Services, *, with_reviews: bool = True) -> Iterator[tuple[Kind, bytes]]:
    """Raises BadExport after the last line, if it left out damaged games.

    Ratings come first, so a game that is rated meanwhile is rated on import. The results of expired games come last,
    so a game that expires meanwhile still has its results in the file.
    """
    yield from _rows(services, exported_rows.of_ledgers)
    left_out = None
    try:
        yield from (("game", line) for line in export_games(services, with_reviews=with_reviews))
    except BadExport as fault:
        left_out = fault
    yield from _rows(services, exported_rows.of_expired_games)
    if left_out:
        raise left_out


def _rows(
    services: Services, read: Callable[[Connection], Iterator[exported_rows.Row]]
) -> Iterator[tuple[Kind, bytes]]:
    if services.archive.url:
        with services.archive.reading() as db:
            for table, row in read(db):
                yield "row", orjson.dumps(_ROW_HEAD | {"table": table, "row": row}, option=orjson.OPT_APPEND_NEWLINE)


class Importer:
    """Give it each line in turn, then call `finish`. Old games move on to the archive as it goes."""

    def __init__(self, services: Services, *, replace: bool = False) -> None:
        self._services, self._replace = services, replace
        self._rows: defaultdict[str, list[Mapping[str, Any]]] = defaultdict(list)
        self._games = 0
        self._restored_rows = False

    def add(self, line: bytes | str) -> Literal["new", "known", "row"]:
        """Raises BadExport for a line that is refused."""
        parsed = parse_line(line)
        if isinstance(parsed, dict) and "table" in parsed:
            self._add_row(parsed)
            if sum(map(len, self._rows.values())) >= _LINES_BETWEEN_WRITES:
                self._write_rows()
            return "row"
        self._settle_rows()  # or an archiver could rate this game before its old rating change is back
        self._games += 1
        if self._games % _LINES_BETWEEN_WRITES == 0:
            self._archive_games()
        return "new" if import_parsed_game(self._services, parsed, replace=self._replace) else "known"

    def finish(self) -> None:
        self._settle_rows()
        self._archive_games()

    def _add_row(self, parsed: dict[str, Any]) -> None:
        table, row = parsed.pop("table"), parsed.pop("row", None)
        if parsed != _ROW_HEAD or not isinstance(table, str) or not isinstance(row, dict):
            raise BadExport(f"Not a row of an export in format {EXPORT_VERSION}.")
        if not self._services.archive.url:
            raise BadExport("Ratings, contests and results need an archive. Set SPADES_DATABASE_URL.")
        try:
            exported_rows.check(table, row)
        except ValueError as error:
            raise BadExport(f"Not an exported row. {error}") from None
        self._rows[table].append(row)

    def _write_rows(self) -> None:
        if self._rows:
            with self._services.archive.writing() as db:
                for table, rows in self._rows.items():
                    exported_rows.restore(db, table, rows, replace=self._replace)
            self._rows.clear()
            self._restored_rows = True

    def _settle_rows(self) -> None:
        self._write_rows()
        if self._restored_rows:
            with self._services.archive.writing() as db:
                for ledger in LEDGERS:
                    ledger.after_import(db)
            self._restored_rows = False

    def _archive_games(self) -> None:
        if self._services.archive.url:
            work_off(self._services)

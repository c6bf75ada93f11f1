"""Connections to the archive, and the check that it is the one that belongs to this Redis."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from store.archive.urls import sqlite_file
from store.errors import ArchiveUnavailable, WrongArchive
from store.redis.archive_link import ArchiveLink
from store.redis.connections import Database

if TYPE_CHECKING:
    from sqlalchemy import Connection, Engine

_logger = logging.getLogger(__name__)

_REQUEST_SECONDS = 5
_IF_IT_IS_LOST = (
    "Set SPADES_DATABASE_URL to the archive that belongs to it, or restore that from a backup. If it is lost for "
    "good, `spades adopt-archive` goes on without the games that had left Redis."
)


class Archive:
    """Nothing connects, and SQLAlchemy is not loaded, until it is used. `url` is None if there is no archive."""

    def __init__(self, url: str | None, redis: Database) -> None:
        self.url = url
        self.file = sqlite_file(url) if url else None
        self.link = ArchiveLink(redis)
        self._id: str | None = None

    @contextmanager
    def reading(self) -> Iterator["Connection"]:
        """Any failure of the database within the block becomes ArchiveUnavailable."""
        self.prepare()
        with self._reporting_failures(), self.time_limit(_REQUEST_SECONDS), self.engine.connect() as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator["Connection"]:
        """One transaction, which commits at the end of the block. No other writer runs meanwhile, so keep it short."""
        from store.archive.schema import identity

        with self.reading() as db, db.begin():
            ours = identity.update().where(identity.c.id == self._id).values(writes=identity.c.writes + 1)
            writes = db.scalar(ours.returning(identity.c.writes))
            if writes is None or (self.file and not self.file.exists()):
                self._id = None
                raise WrongArchive("The archive was removed or replaced while the service was running.")
            self.notice_a_restore(self.link.writes(), writes - 1)  # before this write makes up the difference
            yield db

    def notice_a_restore(self, seen: int, committed: int) -> None:
        """An archive with fewer writes than Redis has seen is from a backup, and may lack games."""
        if seen > committed:
            _logger.warning("The archive has been set back, so every ended game in Redis will be written to it again.")
            self.link.count_again()

    @contextmanager
    def time_limit(self, seconds: float) -> Iterator[None]:
        """psycopg would wait for ever on a server that has stalled, and no request should."""
        from gevent import Timeout, monkey

        if self.file or not monkey.is_module_patched("socket"):
            yield
            return
        # It passes through SQLAlchemy, which then drops the connection. False makes it end the block quietly.
        with Timeout(seconds, False) as timer:  # type: ignore[arg-type]
            try:
                yield
                return
            except Exception:
                if timer.pending:  # otherwise this error came from tidying up after the timeout
                    raise
        raise ArchiveUnavailable(f"The archive's database did not answer in {seconds} seconds.")

    def prepare(self) -> None:
        """Creates or migrates the tables. Raises WrongArchive, and changes nothing, if Redis has another archive."""
        if self._id is None:
            self._id = self._open(expected=self.link.archive_id())

    def adopt(self) -> None:
        """Makes this the archive of this Redis, whichever it had before."""
        self.link.forget()
        self._id = self._open(expected=None)

    def close(self) -> None:
        if "engine" in vars(self):
            self.engine.dispose()

    @cached_property
    def engine(self) -> "Engine":
        if self.url is None:
            raise ArchiveUnavailable("This service has no archive. Set SPADES_DATABASE_URL.")
        from store.archive.engines import open_engine

        return open_engine(self.url)

    def _open(self, expected: str | None) -> str | None:
        if self.url is None:
            if expected:
                raise WrongArchive(f"This Redis has an archive, and no database is named. {_IF_IT_IS_LOST}")
            return None
        from store.archive import migrating

        with self._reporting_failures():
            if expected:
                missing = self.file and not self.file.exists()
                self._require(expected, None if missing else migrating.stored_id(self.engine))
            migrating.migrate(self.engine, self.file)
            found = migrating.stored_id(self.engine) or ""
        self._require(self.link.claim(found), found)
        return found

    def _require(self, expected: str, found: str | None) -> None:
        if found != expected:
            self.close()  # so that the next try sees a file that has been put in its place
            state = f"holds another archive, {found}" if found else "is empty"
            where = self.file or "The PostgreSQL database"
            raise WrongArchive(f"{where} {state}, and this Redis keeps its games in {expected}. {_IF_IT_IS_LOST}")

    @contextmanager
    def _reporting_failures(self) -> Iterator[None]:
        from sqlalchemy import exc

        try:
            yield
        except (exc.IntegrityError, exc.DataError):  # a fault of ours, which waiting will not mend
            raise
        except (exc.DBAPIError, exc.TimeoutError, OSError) as error:
            cause = re.sub(r"\s+", " ", str(getattr(error, "orig", error)))
            raise ArchiveUnavailable(f"The archive's database failed: {cause}") from error

"""How the archive is doing. An outage of it never stops play, so that is a warning and not a fault."""

import logging
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engine.hosted.clock import now
from services.runtime.settings import Settings
from services.runtime.wiring import Services
from store.archive.database import Archive
from store.errors import ArchiveUnavailable, WrongArchive

if TYPE_CHECKING:
    from sqlalchemy import Connection

_logger = logging.getLogger(__name__)

_MB = 1 << 20
_PROBE_SECONDS = 0.4  # a load balancer may give /readyz only a second, and a stalled archive must not fail it
_LATE_MS = 30_000
# SQLite usually shares its disk with the private Redis, which needs room to rewrite its own files.
_RESERVE_BYTES = 1024 * _MB
_RESERVE_SHARE = 10  # of a small disk, a tenth


class ArchiveState(NamedTuple):
    backlog: int  # games and deletions that the archive is owed
    size: int | None  # in bytes; None if it does not answer


def state(services: Services) -> ArchiveState:
    return ArchiveState(services.handover.count_owed(), _size(services))


def faults(services: Services) -> list[str]:
    """A process that has the wrong archive, or lacks one, would answer that archived games do not exist."""
    try:
        with services.archive.time_limit(_PROBE_SECONDS):
            services.archive.prepare()
    except ArchiveUnavailable as error:
        return [str(error)] if isinstance(error, WrongArchive) else []
    return []


def warnings(services: Services) -> list[str]:
    if services.archive.url is None:
        return []
    backlog = f"The archive's backlog is {services.handover.count_owed()}."
    if _size(services) is None:
        return [f"The archive is not answering, so games that have left Redis cannot be read. {backlog}"]
    if full := why_full(services.archive, services.settings):
        return [f"{full} No new game is stored. {backlog}"]
    if services.archive.link.reported().failing:
        return [f"The archive cannot be written, and the archiver's log says why. {backlog}"]
    if services.handover.owed(now() - _LATE_MS, 1):
        return [f"The archive is behind, and so are players' figures. {backlog}"]
    return []


def why_full(archive: Archive, settings: Settings) -> str | None:
    """Only SQLite's disk can be seen from here. For PostgreSQL's, the operator sets SPADES_MAX_ARCHIVE_MB."""
    file, most = archive.file, settings.max_archive_mb
    if file and file.exists() and (free := shutil.disk_usage(file.parent).free) < _reserve(file):
        return f"The archive's disk has only {free // _MB} MB free."
    if not (file or most):
        return None
    reported = archive.link.reported()
    if reported.short_of_disk:
        return "The archive's disk needs free room of twice the archive's size, to rewrite it after a deletion."
    if most and reported.size >= most * _MB:
        return f"The archive has reached SPADES_MAX_ARCHIVE_MB, which is {most}."
    return None


def report_size(archive: Archive, db: "Connection") -> None:
    """The archiver does this, since only it knows that no rewrite is using the disk just now."""
    from store.archive import upkeep

    file = archive.file
    short = file is not None and upkeep.free_during_a_rewrite(db, file) < _reserve(file)
    archive.link.report(size=upkeep.size(db), short_of_disk=int(short))


def _reserve(file: Path) -> int:
    return min(_RESERVE_BYTES, shutil.disk_usage(file.parent).total // _RESERVE_SHARE)


def _size(services: Services) -> int | None:
    from store.archive import upkeep

    try:
        with services.archive.time_limit(_PROBE_SECONDS), services.archive.reading() as db:
            return upkeep.size(db)
    except ArchiveUnavailable as error:
        _logger.warning("%s", error)
        return None

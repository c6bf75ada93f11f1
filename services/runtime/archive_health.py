"""How the archive is doing. An outage of it never stops play, so that is a warning and not a fault."""

import logging
import shutil
from typing import NamedTuple

from engine.hosted.clock import now
from services.runtime.settings import Settings
from services.runtime.wiring import Services
from store.archive.database import Archive
from store.errors import ArchiveUnavailable, WrongArchive

_logger = logging.getLogger(__name__)

_MB = 1 << 20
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
    if services.archive.link.is_failing():
        return [f"The archive cannot be written, and the archiver's log says why. {backlog}"]
    if services.handover.owed(now() - _LATE_MS, 1):
        return [f"The archive is behind, and so are players' figures. {backlog}"]
    return []


def why_full(archive: Archive, settings: Settings) -> str | None:
    """Only SQLite's disk can be seen from here. For PostgreSQL's, the operator sets SPADES_MAX_ARCHIVE_MB."""
    file, most = archive.file, settings.max_archive_mb
    if file and file.exists():
        disk = shutil.disk_usage(file.parent)
        if disk.free < min(_RESERVE_BYTES, disk.total // _RESERVE_SHARE):
            return f"The archive's disk has only {disk.free // _MB} MB free."
    if most and archive.link.size() >= most * _MB:
        return f"The archive has reached SPADES_MAX_ARCHIVE_MB, which is {most}."
    return None


def _size(services: Services) -> int | None:
    from store.archive import upkeep

    try:
        with services.archive.reading() as db:
            return upkeep.size(db)
    except ArchiveUnavailable as error:
        _logger.warning("%s", error)
        return None

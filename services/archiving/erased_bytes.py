"""Makes sure that what was erased or deleted does not linger in the SQLite file or its journal."""

from services.runtime.wiring import Services
from store.archive import upkeep


def empty_journal(services: Services) -> None:
    """Quick, and removes nearly all such bytes."""
    if services.archive.file:
        with services.archive.reading() as db:
            upkeep.empty_journal(db)


def rewrite_if_needed(services: Services) -> None:
    """Removes the rest, if anything has been erased since the last time. Other writers wait meanwhile."""
    archive = services.archive
    if not archive.file:
        return
    with archive.reading() as db:
        if (erasure := upkeep.last_erasure(db)) is None:
            return
        upkeep.rewrite(db, archive.file)
        if not upkeep.empty_journal(db):
            return
    with archive.writing() as db:
        upkeep.note_rewrite(db, erasure)

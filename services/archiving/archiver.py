"""The order in which the archiver does its work."""

from collections.abc import Callable, Iterator

from services.archiving import moving_out
from services.archiving.writing import BATCH, write_owed
from services.runtime.archive_health import report_size
from services.runtime.wiring import Services
from store.archive import upkeep
from store.errors import ArchiveUnavailable

Task = Callable[[Services], Iterator[None]]

_TASKS: tuple[Task, ...] = (
    moving_out.count_earlier_games,
    moving_out.move_out_old_games,
    moving_out.expire_archived_games,
)
_FINISHED = object()


class Archiver:
    """Any number may run at once, and any may be killed: Redis records what is still to be done."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._under_way: dict[Task, Iterator[None]] = {}

    def step(self, *, start_tasks: bool = True) -> bool:
        """Writes one batch of what is owed, and if that was all, does one batch of each task. False when idle."""
        link = self._services.archive.link
        try:
            if start_tasks:
                self._start_tasks()
            more = self._step()
        except ArchiveUnavailable:
            link.report(failing=1)
            raise
        link.report(failing=0)
        return more

    def _start_tasks(self) -> None:
        archive = self._services.archive
        with archive.reading() as db:
            seen = archive.link.writes()  # read first, or another writer's commit would look like a restore
            archive.notice_a_restore(seen, upkeep.count_of_writes(db))
            report_size(archive, db)
        self._under_way = {task: task(self._services) for task in _TASKS} | self._under_way

    def _step(self) -> bool:
        if (wrote := write_owed(self._services, moving_out.old_enough(self._services))) == BATCH:
            return True  # more may be owed, and results go first
        for task, steps in list(self._under_way.items()):
            if next(steps, _FINISHED) is _FINISHED:
                del self._under_way[task]
        return bool(wrote or self._under_way)


def work_off(services: Services) -> None:
    """Does all that an archiver would do now."""
    archiver = Archiver(services)
    more = archiver.step()
    while more:
        more = archiver.step(start_tasks=False)

"""The dependencies of the use cases, built once for each process."""

from dataclasses import dataclass

from services.runtime.settings import Settings
from store.connections import Database
from store.games import GameStore
from store.queues import Queues
from store.watcher import Watcher


@dataclass(frozen=True)
class Services:
    settings: Settings
    redis: Database
    games: GameStore
    queues: Queues
    watcher: Watcher

    def close_streams(self) -> None:
        """Ends this process's streams and long polls, for a shutdown."""
        self.watcher.close()


def wire(settings: Settings) -> Services:
    """Opens no connection: each is made when it is first needed."""
    database = Database(settings.store_url)
    return Services(
        settings=settings,
        redis=database,
        games=GameStore(database),
        queues=Queues(settings.jobs_url, settings.max_queued_jobs),
        watcher=Watcher(database, settings.max_streams),
    )

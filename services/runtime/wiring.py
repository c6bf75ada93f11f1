"""The dependencies of the use cases, built once for each process."""

from dataclasses import dataclass
from functools import partial

from services.apps.announcing import announcement
from services.apps.registry import Apps, load_apps
from services.runtime.daily_storage import DailyStorage
from services.runtime.settings import Settings
from store.archive.database import Archive
from store.archived_games import ArchivedGames
from store.redis.app_games import AppGames
from store.redis.connections import Database
from store.redis.games import GameStore
from store.redis.handover import Handover
from store.redis.outbox import Outbox
from store.redis.queues import Queues
from store.redis.tickets import TicketStore
from store.redis.watcher import Watcher


@dataclass(frozen=True)
class Services:
    settings: Settings
    redis: Database
    archive: Archive
    handover: Handover
    games: GameStore
    queues: Queues
    watcher: Watcher
    apps: Apps
    app_games: AppGames
    outbox: Outbox
    daily_storage: DailyStorage
    tickets: TicketStore

    def close_streams(self) -> None:
        """Ends this process's streams and long polls, for a shutdown."""
        self.watcher.close()


def wire(settings: Settings) -> Services:
    """Opens no connection: each is made when it is first needed."""
    database = Database(settings.store_url, settings.wait_for_replicas)
    archive = Archive(settings.archive_url, database)
    archived = ArchivedGames(database, archive)
    apps = load_apps(settings.apps, settings.api_keys)
    return Services(
        settings=settings,
        redis=database,
        archive=archive,
        handover=archived.handover,
        games=GameStore(database, archived, partial(announcement, apps)),
        queues=Queues(settings.jobs_urls, settings.max_queued_jobs),
        watcher=Watcher(database, settings.max_streams),
        apps=apps,
        app_games=AppGames(database),
        outbox=Outbox(database),
        daily_storage=DailyStorage(settings),
        tickets=TicketStore(database),
    )

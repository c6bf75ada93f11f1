"""Opens the stored games for a command, whether or not a service is running."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from click import ClickException

from cli import append_only
from cli.private_redis import PrivateRedis, answers
from cli.redis_programs import HOW_TO_GET_REDIS, find_redis
from cli.supervisor import Supervisor
from services.runtime.health import full_disk
from services.runtime.settings import Settings
from services.runtime.wiring import Services, wire
from store.errors import ArchiveUnavailable, DamagedGame, StorageUnavailable, WrongArchive
from store.redis.memory import read_memory


@contextmanager
def open_storage(settings: Settings, *, may_be_new: bool = False, any_archive: bool = False) -> Iterator[Services]:
    """Starts the data folder's Redis for the length of the block, unless a service already has it running."""
    with ExitStack() as stack:
        if settings.redis_url is None and not answers(settings.store_url):
            if not (may_be_new or append_only.holds_data(settings.data_dir)):
                raise ClickException(f"No games are kept in {settings.data_dir}. Check --data-dir or --redis-url.")
            if not (program := find_redis(settings.data_dir)):
                raise ClickException(f"No Redis was found to open {settings.data_dir}. {HOW_TO_GET_REDIS}")
            redis = stack.enter_context(PrivateRedis(settings, program))
            redis.start(stack.enter_context(Supervisor(settings.shutdown_seconds)))
        try:
            services = wire(settings)
            if may_be_new and (memory := read_memory(services.redis)) and memory.eviction_fault:
                raise ClickException(memory.eviction_fault)
            stack.callback(services.archive.close)
            if not any_archive:
                services.archive.prepare()
            yield services
        except WrongArchive as error:
            raise ClickException(str(error)) from None
        except ArchiveUnavailable as error:
            raise ClickException(f"This is incomplete, and can be run again. {error}") from None
        except StorageUnavailable as error:
            cause = full_disk(settings) or error
            raise ClickException(f"Redis failed, so this is incomplete and can be run again: {cause}") from None
        except DamagedGame as error:
            raise ClickException(f"{error} Run `spades check --repair` first.") from None


def count_games(count: int) -> str:
    return f"{count} game{'' if count == 1 else 's'}"

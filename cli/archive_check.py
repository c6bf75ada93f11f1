"""Stops a start whose archive is missing, or is not the one that belongs to its Redis."""

import subprocess
import sys

from click import ClickException

from cli.process import child_environment, python_module
from services.runtime.settings import Settings
from store.archive.database import Archive
from store.errors import ArchiveUnavailable, StorageUnavailable, WrongArchive
from store.redis.connections import Database


def require_own_archive(settings: Settings) -> None:
    """Also creates or migrates its tables. A child does that, so that the supervisor never loads SQLAlchemy."""
    if settings.apps and settings.archive_url is None:
        raise ClickException(
            "Apps need an archive, which keeps their players' figures. With a Redis of your own, name one in "
            "--database-url or SPADES_DATABASE_URL, such as postgresql://user:password@host/spades."
        )
    if settings.archive_url is None:
        refusal = _prepare(settings)
    else:
        command, environment = python_module(__name__), child_environment(settings)
        refusal = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True).stdout
    if refusal:
        raise ClickException(refusal)


def _prepare(settings: Settings) -> str:
    """The reason to refuse the start, if there is one."""
    try:
        Archive(settings.archive_url, Database(settings.store_url)).prepare()
    except WrongArchive as error:
        return str(error)
    except ArchiveUnavailable as error:
        print(f"WARNING: Games can be played, but none leaves Redis for now. {error}", file=sys.stderr)
    except StorageUnavailable:  # the start waits for Redis, and each process checks again before it uses the archive
        pass
    return ""


if __name__ == "__main__":
    print(_prepare(Settings.from_env()), end="")

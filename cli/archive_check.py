"""Stops a start whose archive is missing, or is not the one that belongs to its Redis."""

import subprocess
import sys

from click import ClickException

from cli.process import child_environment, python_module
from services.runtime.settings import Settings

_REFUSED = 3


def require_own_archive(settings: Settings) -> None:
    """Also creates or migrates its tables. A child does that, so that the supervisor never loads SQLAlchemy."""
    if settings.apps and settings.archive_url is None:
        raise ClickException(
            "Apps need an archive, which keeps their players' figures. With a Redis of your own, name one in "
            "--database-url or SPADES_DATABASE_URL, such as postgresql://user:password@host/spades."
        )
    child = subprocess.run(python_module(__name__), env=child_environment(settings), stdout=subprocess.PIPE, text=True)
    if child.returncode == _REFUSED:
        raise ClickException(child.stdout.strip())


def _prepare() -> None:
    from services.runtime.wiring import wire
    from store.errors import ArchiveUnavailable, StorageUnavailable, WrongArchive

    try:
        wire(Settings.from_env()).archive.prepare()
    except WrongArchive as error:
        print(error)
        sys.exit(_REFUSED)
    except ArchiveUnavailable as error:
        print(f"WARNING: Games can be played, but none leaves Redis for now. {error}", file=sys.stderr)
    except StorageUnavailable:  # the start waits for Redis, and each process checks again before it uses the archive
        return


if __name__ == "__main__":
    _prepare()

"""The database URLs that the service takes."""

from pathlib import Path
from urllib.parse import quote, unquote

_SQLITE = "sqlite:///"


def sqlite_url(file: Path) -> str:
    return _SQLITE + quote(str(file))


def sqlite_file(url: str) -> Path | None:
    """None for a PostgreSQL URL."""
    return Path(unquote(url.removeprefix(_SQLITE))) if url.startswith(_SQLITE) else None

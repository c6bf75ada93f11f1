"""Reads the text of a setting. Each reader returns the value, or raises Expected."""

import re
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote, urlsplit

from store.archive.urls import sqlite_file, sqlite_url

NONE = "none"

_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(("off", "false", "no", "0"), False)
_RATE = re.compile(r"[1-9]\d{0,8} ?(/|per) ?([1-9]\d{0,5} ?)?(second|minute|hour|day)s?", re.ASCII)
_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://[a-z0-9_.:\[\]-]+")
_ADDRESS = re.compile(r"([\w.-]+|\[[0-9a-fA-F:.]+\])(:(?P<port>\d{1,5}))?", re.ASCII)
_ONE_SERVER = "redis://host:port/db, unix:///path or redis+sentinel://host:port,host:port/service"


class Expected(Exception):
    """Its message completes the sentence "The setting must be ..."."""


def whole(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (re.fullmatch(r"[0-9]{1,12}", text) and low <= int(text) <= high):
            raise Expected(f"a whole number from {low} to {high}")
        return int(text)

    return read


def one_of(*choices: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text.lower() not in choices:
            raise Expected(f"one of {', '.join(choices)}")
        return text.lower()

    return read


def switch(text: str) -> bool:
    if text.lower() not in _SWITCH:
        raise Expected("on or off")
    return _SWITCH[text.lower()]


def host(text: str) -> str:
    bare = text.removeprefix("[").removesuffix("]")
    if not re.fullmatch(r"[\w.-]+|[0-9a-fA-F.]*(:[0-9a-fA-F.]*){2,}", bare):
        raise Expected("a host name or an IP address, without a scheme or a port")
    return bare


def folder(text: str) -> Path:
    if not text or not text.isprintable():
        raise Expected("the path of a folder")
    return Path(text).expanduser().resolve()


def file(text: str) -> Path:
    if not text or not text.isprintable():
        raise Expected("the path of a file")
    return Path(text).expanduser().absolute()


def rate(text: str) -> str:
    if not _RATE.fullmatch(text.lower()):
        raise Expected("a rate such as 600/minute or 20/second")
    return text.lower()


def keys(text: str) -> tuple[str, ...]:
    found = _items(text)
    # A list of nothing but commas must not leave the service open by accident.
    if not all(key.isascii() and key.isprintable() for key in found) or not (found or text.lower() == NONE):
        raise Expected("a list of keys in printable ASCII, separated by commas")
    return found


def origins(text: str) -> tuple[str, ...]:
    found = tuple(origin.lower().rstrip("/") for origin in _items(text))
    if not all(_ORIGIN.fullmatch(origin) for origin in found):
        raise Expected(f"*, {NONE}, or a list of origins such as https://example.com, separated by commas")
    return found


def queue_url(text: str) -> str:
    if not all(map(_is_redis_url, urls_in(text))) or "+cluster:" in text:
        raise Expected(f"one URL or several, such as {_ONE_SERVER} (job queues cannot run on a cluster)")
    return text


def urls_in(text: str) -> list[str]:
    """Spaces or commas separate URLs only before a scheme, since a Sentinel URL has commas of its own."""
    return list(dict.fromkeys(re.split(r"[\s,]+(?=[a-z+]+://)", text)))


def redis_url(text: str) -> str:
    if not _is_redis_url(text):
        raise Expected(f"a URL such as redis+cluster://host:port, {_ONE_SERVER}")
    return text


def database_url(text: str) -> str:
    """A relative path is made absolute, so that every process opens the same file."""
    if (path := sqlite_file(text)) and path.name not in ("", ":memory:") and "?" not in text:
        return sqlite_url(file(str(path)))
    if not re.fullmatch(r"postgres(ql)?(\+psycopg)?://([^/]*@)?(\[[^/]*\]|[^/:@]*)(:\d+)?([/?].*)?", text):
        raise Expected("a URL such as postgresql://user:password@host/database or sqlite:////path/archive.sqlite")
    if not find_spec("psycopg"):
        raise Expected("an SQLite URL, until PostgreSQL's driver is installed: pip install 'spades-api[postgresql]'")
    return text


def socket_url(path: Path) -> str:
    return f"unix://{quote(str(path))}"


def _items(text: str) -> tuple[str, ...]:
    return () if text.lower() == NONE else tuple(text.replace(",", " ").split())


def _is_redis_url(text: str) -> bool:
    if not (scheme := re.match(r"(unix|rediss?(?P<kind>\+cluster|\+sentinel)?)://", text)):
        return False
    try:
        url = urlsplit(text)
    except ValueError:
        return False
    if url.scheme == "unix":
        return len(url.path) > 1
    addresses = [_ADDRESS.fullmatch(address) for address in url.netloc.rpartition("@")[2].split(",")]
    path = r"/[^/]+(/\d*)?" if scheme["kind"] == "+sentinel" else r"(/\d*)?"
    return (
        all(address and int(address["port"] or 0) < 65536 for address in addresses)
        and (len(addresses) == 1 or scheme["kind"] is not None)
        and re.fullmatch(path, url.path) is not None
    )

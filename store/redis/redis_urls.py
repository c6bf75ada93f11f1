"""Reads the URL of a Redis Cluster or of a Sentinel group. Its login and query mean what they do for one server."""

from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from redis import Connection, RedisError
from redis.connection import parse_url

_DEFAULT_PORTS = {"cluster": 6379, "sentinel": 26379}
_PATH_OPTIONS = ("ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile")
_POOL_OPTIONS = ("max_connections", "timeout")


class Group(NamedTuple):
    kind: str  # cluster or sentinel
    nodes: list[tuple[str, int]]
    master: str
    options: dict[str, Any]

    @property
    def tls_options(self) -> dict[str, Any]:
        return {name: value for name, value in self.options.items() if name.startswith("ssl")}


def parse_group(url: str) -> Group | None:
    """None for the URL of one server."""
    transport, _, kind = url.partition("://")[0].partition("+")
    if not kind:
        return None
    if transport not in ("redis", "rediss") or kind not in _DEFAULT_PORTS:
        raise ValueError("A Redis URL starts with redis://, rediss://, unix://, redis+cluster:// or redis+sentinel://.")
    parts = urlsplit(url)
    addresses = [urlsplit(f"//{host}") for host in parts.netloc.rpartition("@")[2].split(",")]
    nodes = [(address.hostname or "localhost", address.port or _DEFAULT_PORTS[kind]) for address in addresses]
    options = _options_of(url)
    if options.pop("connection_class", None):
        options["ssl"] = True
    master, _, database = parts.path.removeprefix("/").partition("/")
    if kind == "sentinel":
        if not master or not (database or "0").isdecimal():
            raise ValueError("Write a Sentinel URL as redis+sentinel://host:port,host:port/master_name/0.")
        options.setdefault("db", int(database or 0))
    elif options.pop("db", 0):
        raise ValueError("A cluster has only database 0.")
    return Group(kind, nodes, unquote(master), options)


def check_options(url: str) -> None:
    """Raises ValueError for a query that would otherwise fail at every connection."""
    parse_group(url)
    options = {name: value for name, value in _options_of(url).items() if name not in _POOL_OPTIONS}
    if not url.startswith("rediss") and any(name.startswith("ssl") for name in options):
        raise ValueError("Its ssl options need TLS, so start it with rediss.")
    for name in _PATH_OPTIONS:
        if name in options and not Path(options[name]).exists():
            raise ValueError(f"Its {name} names {options[name]}, which does not exist.")
    try:
        options.pop("connection_class", Connection)(**options)  # connects only when it is used
    except (TypeError, RedisError) as error:
        raise ValueError(f"The Redis client does not take its query: {error}.") from None


def _options_of(url: str) -> dict[str, Any]:
    transport, _, kind = url.partition("://")[0].partition("+")
    if kind:
        parts = urlsplit(url)
        url = f"{transport}://{parts.netloc.rpartition('@')[0]}@?{parts.query}"
    return dict(parse_url(url))  # type: ignore[no-untyped-call]

"""Reads the URL of a Redis Cluster or of a Sentinel group, and checks the options in any Redis URL."""

import math
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from redis import Connection, RedisError
from redis.connection import parse_url

_DEFAULT_PORTS = {"cluster": 6379, "sentinel": 26379}
_PATH_OPTIONS = ("ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile")
# The client takes others, but they change the type of its answers, repeat writes, or are not passed on correctly.
_OPTIONS = (
    *("db", "username", "password", "client_name", "protocol", "max_connections"),
    *("socket_timeout", "socket_connect_timeout", "socket_keepalive", "health_check_interval"),
    *(*_PATH_OPTIONS, "ssl_ca_data", "ssl_password", "ssl_cert_reqs", "ssl_check_hostname", "ssl_ciphers"),
    "ssl_min_version",
)
# A write waits up to half a second for a replica, and the subscriber and the sweeps each hold a connection.
_MINIMUMS = {"socket_timeout": 1, "socket_connect_timeout": 0.1, "max_connections": 16, "db": 0}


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
    """Raises ValueError for an option that the service would not work with."""
    for name, _ in parse_qsl(urlsplit(url).query):
        if name not in _OPTIONS:
            raise ValueError(f"The service cannot work with its option {name!r}. It takes {', '.join(_OPTIONS)}.")
    parse_group(url)
    options = _options_of(url)
    if str(options.get("protocol", 2)) != "2":
        raise ValueError("Its protocol must be 2, or left out.")
    for name, least in _MINIMUMS.items():
        if not least <= options.get(name, least) < math.inf:
            raise ValueError(f"Its {name} must be at least {least}.")
    options.pop("max_connections", None)  # the pool takes this one, and each connection the rest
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

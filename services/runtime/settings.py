"""Everything an operator can configure. The field `some_name` is read from the variable SPADES_SOME_NAME."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from hashlib import sha256
from pathlib import Path
from typing import Any, Self, TypeVar

from platformdirs import user_data_path

from services.runtime import setting_values as values
from store.archive.urls import sqlite_url

_T = TypeVar("_T")
_ALIASES = {"port": "PORT", "redis_url": "REDIS_URL"}
_LONGEST_SOCKET_PATH = 100  # bytes; the system allows a little over this
_DAY = 24 * 60 * 60


class BadSetting(ValueError):
    """A setting that cannot be used. The message names it and says what it takes."""


def _setting(default: _T, parse: Callable[[str], object], *, secret: bool = False, kw_only: bool = False) -> _T:
    """Add a new setting as `kw_only`, so that the others keep their places as arguments."""
    return field(default=default, repr=not secret, kw_only=kw_only, metadata={"parse": parse, "secret": secret})


@dataclass(frozen=True)
class Settings:
    host: str = _setting("127.0.0.1", values.host)
    port: int = _setting(8000, values.whole(0, 65535))
    data_dir: Path = _setting(user_data_path("spades", appauthor=False), values.folder)
    redis_url: str | None = _setting(None, values.redis_url, secret=True)
    queue_url: str | None = _setting(None, values.queue_url, secret=True)
    database_url: str | None = _setting(None, values.database_url, secret=True, kw_only=True)
    wait_for_replicas: int | None = _setting(None, values.whole(0, 16), kw_only=True)

    api_processes: int = _setting(1, values.whole(1, 256))
    workers: int = _setting(1, values.whole(0, 256))
    search_workers: int = _setting(1, values.whole(0, 256), kw_only=True)
    batch_workers: int = _setting(1, values.whole(0, 256))
    metrics_port: int | None = _setting(None, values.whole(0, 65535))
    shutdown_seconds: int = _setting(10, values.whole(1, 3600))

    api_keys: tuple[str, ...] = _setting((), values.keys, secret=True)
    apps: Path | None = _setting(None, values.file, kw_only=True)
    cors_origins: tuple[str, ...] = _setting(("*",), values.origins)
    trusted_proxies: int = _setting(0, values.whole(0, 16))

    rate_limit: bool = _setting(True, values.switch)
    rate_limit_default: str = _setting("3000/minute", values.rate)
    rate_limit_create: str = _setting("120/minute", values.rate)
    rate_limit_search: str = _setting("600/minute", values.rate)

    max_streams: int = _setting(5000, values.whole(1, 1_000_000))
    max_queued_jobs: int = _setting(1000, values.whole(1, 1_000_000))
    max_stored_mb: int | None = _setting(None, values.whole(1, 1_000_000_000), kw_only=True)
    daily_stored_mb: int = _setting(20, values.whole(1, 1_000_000), kw_only=True)
    max_archive_mb: int | None = _setting(None, values.whole(1, 1_000_000_000), kw_only=True)
    search_threads: int = _setting(1, values.whole(1, 256))
    search_backlog: int = _setting(32, values.whole(0, 10_000))

    abandon_seconds: int = _setting(_DAY, values.whole(1, 3650 * _DAY))
    archive_after_seconds: int = _setting(30 * _DAY, values.whole(0, 3650 * _DAY), kw_only=True)
    retention_seconds: int | None = _setting(None, values.whole(1, 3650 * _DAY))

    log_level: str = _setting("info", values.one_of("debug", "info", "warning", "error"))

    @classmethod
    def from_env(cls, environ: Mapping[str, str] = os.environ) -> Self:
        """An empty variable counts as unset, and so does one that Kubernetes made for a Service."""
        found: dict[str, Any] = {}
        for setting in fields(cls):
            for name in (variable(setting.name), _ALIASES.get(setting.name, "")):
                if (text := environ.get(name, "").strip()) and not _is_service_link(name, text):
                    found[setting.name] = parse(setting.name, text, source=name)
                    break
        settings = cls(**found)
        if settings.queue_url is None and "+cluster:" in settings.store_url:
            raise BadSetting("Job queues cannot run on Redis Cluster: set SPADES_QUEUE_URL to a Redis of their own.")
        return settings

    def to_env(self) -> dict[str, str]:
        """The variables from which a child process reads these same settings."""
        written = {variable(setting.name): _as_text(getattr(self, setting.name)) for setting in fields(self)}
        return written | dict.fromkeys(_ALIASES.values(), "")

    @property
    def private_socket(self) -> Path:
        beside_data = os.fsencode(self.data_dir / "redis.sock")
        if len(beside_data) <= _LONGEST_SOCKET_PATH:
            return Path(os.fsdecode(beside_data))
        return Path("/tmp", f"spades-{sha256(beside_data).hexdigest()[:16]}", "redis.sock")

    @property
    def private_queue_socket(self) -> Path:
        return self.private_socket.with_name("queue.sock")

    @property
    def store_url(self) -> str:
        """Where games are kept: the given Redis, or else the private one of the data folder."""
        return self.redis_url or values.socket_url(self.private_socket)

    @property
    def archive_url(self) -> str | None:
        """An operator's own Redis gets no default, since a file on one of its machines could be lost with it."""
        if self.database_url or self.redis_url:
            return self.database_url
        return sqlite_url(self.data_dir.absolute() / "archive.sqlite")

    @property
    def jobs_urls(self) -> list[str]:
        """The servers that share the job queues. None is a cluster."""
        if self.queue_url:
            return values.urls_in(self.queue_url)
        return [self.redis_url or values.socket_url(self.private_queue_socket)]

    @property
    def jobs_url(self) -> str:
        """The first of them, which also keeps the counts of the rate limits."""
        return self.jobs_urls[0]


def variable(name: str) -> str:
    return f"SPADES_{name.upper()}"


def parse(name: str, text: str, source: str) -> object:
    """The value of one setting. `source` is the variable or flag that the text came from."""
    about = next(setting.metadata for setting in fields(Settings) if setting.name == name)
    try:
        return about["parse"](text.strip())
    except values.Expected as expected:
        given = "" if about["secret"] else f", not {text!r}"
        raise BadSetting(f"{source} must be {expected}{given}.") from None


def _is_service_link(name: str, text: str) -> bool:
    """For a Service named `spades`, Kubernetes gives every pod SPADES_PORT=tcp://10.0.0.1:80."""
    return name.endswith("_PORT") and text.startswith(("tcp://", "udp://", "sctp://"))


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return ",".join(value) or values.NONE
    return "" if value is None else str(value)

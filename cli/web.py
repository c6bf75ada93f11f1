"""Gunicorn's settings, and a gunicorn for a socket that is already listening: `python -m cli.web DESCRIPTOR`."""

import logging
import sys
from collections.abc import Callable
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.config import Config
from gunicorn.glogging import Logger

from cli.process import name_process
from services.runtime import logs
from services.runtime.loading import load_sharp
from services.runtime.settings import Settings

_CONNECTIONS_BESIDE_STREAMS = 5000
# Longer than the minute for which load balancers usually keep an idle connection, so that they close it first.
IDLE_SECONDS = 75
# A process that has not come back to its event loop for this long is replaced.
_HUNG_SECONDS = 180


def gunicorn_options(settings: Settings) -> dict[str, Any]:
    return {
        "workers": settings.api_processes,
        "worker_class": "cli.gevent_worker.Worker",
        "worker_connections": settings.max_streams + _CONNECTIONS_BESIDE_STREAMS,
        "keepalive": IDLE_SECONDS,
        "timeout": _HUNG_SECONDS,
        "graceful_timeout": settings.shutdown_seconds,
        "forwarded_allow_ips": "",  # the application decides which proxies to trust
        "control_socket_disable": True,
        "post_fork": lambda _arbiter, _worker: name_process("spades-api"),
        "pre_request": lambda _worker, _request: None,  # the default makes a debug line of the path
    }


class _SharedLog(Logger):
    """Sends gunicorn's warnings through the service's own log format."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True
        self.error_log.setLevel(logging.WARNING)


class _QuickConfig(Config):
    """Gunicorn reads dozens of its settings for each request. Remembering them saves about 6% of a small one."""

    def __getattr__(self, name: str) -> Any:
        value = vars(self)[name] = super().__getattr__(name)
        return value

    def set(self, name: str, value: Any) -> None:
        super().set(name, value)
        vars(self).pop(name, None)


def _create_app(settings: Settings) -> object:
    # Imported in each API process, after gevent has patched the standard library.
    from app import create_app

    return create_app(settings)


class Server(BaseApplication):
    def __init__(
        self, descriptor: int, settings: Settings, make_app: Callable[[Settings], object] = _create_app
    ) -> None:
        self._descriptor = descriptor
        self._settings = settings
        self._make_app = make_app
        logs.configure(settings.log_level)
        super().__init__()

    def load_default_config(self) -> None:
        self.cfg = _QuickConfig()

    def load_config(self) -> None:
        options = gunicorn_options(self._settings) | {"bind": f"fd://{self._descriptor}", "logger_class": _SharedLog}
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        return self._make_app(self._settings)


def serve(descriptor: int) -> None:
    Server(descriptor, Settings.from_env()).run()


if __name__ == "__main__":
    load_sharp()
    serve(int(sys.argv[1]))

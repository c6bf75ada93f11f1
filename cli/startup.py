"""Waits for a service that is starting, and tells its operator what is wrong or that it is ready."""

import http.client
import time
from contextlib import closing, suppress

import click

from cli.supervisor import Supervisor
from services.runtime import health
from services.runtime.wiring import Services
from store.errors import StorageUnavailable

_PATIENCE_SECONDS = 10
_EXAMINE_SECONDS = 1
_COMPILING = "The first start compiles the Sharp bot, which takes up to a minute"


class Startup:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._said: set[str] = set()
        self._faulty = self._answers = False
        self._next_examination = 0.0

    def examine_redis(self) -> bool:
        """Returns whether Redis answers. Prints each fault and warning once."""
        try:
            faults, warnings = health.examine_redis(self._services)
        except StorageUnavailable:
            return False
        for line in [*(f"ERROR: {fault}" for fault in faults), *(f"WARNING: {warning}" for warning in warnings)]:
            if line not in self._said:
                self._said.add(line)
                say(line)
        self._faulty = bool(faults)
        return True

    def wait(self, supervisor: Supervisor, host: str, port: int) -> None:
        """Returns once it has said that the service is ready, or has been told to stop."""
        url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

        def started() -> bool:
            return not self._awaited(host, port)

        if not supervisor.wait_until(started, _PATIENCE_SECONDS) and not supervisor.stopping:
            if reason := self._awaited(host, port):
                say(f"Listening on port {port}, but still waiting for {reason}.")
            supervisor.wait_until(started)
        if self._faulty and not supervisor.stopping:
            say(f"Spades is listening at {url}, but it is not ready for hosted games until that is mended.")
            supervisor.run(until=lambda: started() and not self._faulty)
        if not supervisor.stopping:
            click.echo(f"Spades is ready at {url} (the API is described at /docs). Ctrl-C stops it.")

    def _awaited(self, host: str, port: int) -> str | None:
        # Asked of Redis directly, since polling /readyz would fill the log with failed requests.
        if time.monotonic() >= self._next_examination:
            self._answers = self.examine_redis()
            self._next_examination = time.monotonic() + _EXAMINE_SECONDS
        if self._services.settings.workers and not self._faulty:
            if not self._answers:
                return "Redis to answer. Check its URL, and that it is running"
            if not health.readiness(self._services)["worker"]:
                return f"a worker. {_COMPILING}"
        return None if _api_answers(host, port) else f"the API. {_COMPILING}"


def _api_answers(host: str, port: int) -> bool:
    with suppress(OSError, http.client.HTTPException), closing(http.client.HTTPConnection(host, port, 2)) as api:
        api.request("GET", "/healthz")
        return api.getresponse().status == http.HTTPStatus.OK
    return False


def say(text: str) -> None:
    with suppress(OSError):  # the log may be on the disk that is full
        click.echo(text, err=True)

"""What `spades serve` and `spades worker` start, and in what order."""

import errno
import http.client
import resource
import socket
import tempfile
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial

import click

from cli.private_redis import HOW_TO_GET_REDIS, PrivateRedis, answers, find_redis
from cli.process import Process, child_environment, python_module
from cli.supervisor import Supervisor
from services.runtime import logs, metrics
from services.runtime.health import readiness
from services.runtime.settings import Settings
from services.runtime.wiring import wire

_BATCH_NICENESS = 19
_PATIENCE_SECONDS = 10
_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_MOST_OPEN_FILES = 1 << 20


def run_service(settings: Settings) -> None:
    logs.configure(settings.log_level)
    allow_many_open_files()
    with ExitStack() as stack:
        listener = stack.enter_context(listen(settings.host, settings.port))
        host, port = _LOOPBACK_FOR.get(settings.host, settings.host), listener.getsockname()[1]
        redis = None
        if settings.redis_url is None:
            if program := find_redis():
                redis = stack.enter_context(PrivateRedis(settings, program))
            else:
                _say(f"No Redis was found, so only the stateless routes will work. {HOW_TO_GET_REDIS}")
                settings = replace(settings, workers=0)
        counts = {_METRICS_FOLDER: stack.enter_context(tempfile.TemporaryDirectory(prefix="spades-"))}
        supervisor = stack.enter_context(Supervisor(settings.shutdown_seconds))
        supervisor.stop_on_signals()

        if redis:
            redis.start(supervisor)
        web = python_module("cli.web", str(listener.fileno()))
        environment = child_environment(settings, **counts)
        supervisor.start("API", partial(Process, web, env=environment, pass_fds=[listener.fileno()]))
        _start_workers(supervisor, settings, **counts)

        if _wait_until_ready(supervisor, settings, host, port):
            url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
            click.echo(f"Spades is ready at {url} (the API is described at /docs). Ctrl-C stops it.")
            if redis:
                _say(f"Games are kept in {settings.data_dir}.")
        supervisor.run()
        listener.close()


def run_workers(settings: Settings) -> None:
    if settings.workers == 0:
        raise click.UsageError("With --workers 0 there is nothing to run.")
    if settings.redis_url is None and not answers(settings.store_url):
        raise click.UsageError(
            f"No service is running on {settings.data_dir}. Name the Redis to work for with --redis-url."
        )
    logs.configure(settings.log_level)
    with tempfile.TemporaryDirectory(prefix="spades-") as folder, Supervisor(settings.shutdown_seconds) as supervisor:
        supervisor.stop_on_signals()
        if settings.metrics_port is not None:
            _serve_metrics(folder, settings.host, settings.metrics_port)
        _start_workers(supervisor, settings, **{_METRICS_FOLDER: folder})
        _say(f"Started {settings.workers} turn and {settings.batch_workers} batch workers. Ctrl-C stops them.")
        supervisor.run()


def _serve_metrics(folder: str, host: str, port: int) -> None:
    try:
        _say(f"Metrics are on port {metrics.serve(folder, host, port)}.")
    except (OSError, UnicodeError) as error:
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {error}. Check --host and --metrics-port."
        ) from None


def _start_workers(supervisor: Supervisor, settings: Settings, **variables: str) -> None:
    def launch(kind: str) -> Process:
        process = Process(python_module("workers.runner", kind), env=child_environment(settings, **variables))
        if kind == "batch":
            process.lower_priority(_BATCH_NICENESS)
        return process

    counts = {"turns": settings.workers, "batch": settings.batch_workers if settings.workers else 0}
    for kind, count in counts.items():
        for _ in range(count):
            supervisor.start(f"{kind} worker", partial(launch, kind))


def listen(host: str, port: int) -> socket.socket:
    """The supervisor owns the socket, so requests queue up, rather than fail, while an API process restarts."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise click.ClickException(
                f"Port {port} on {host} is in use. Stop the program that has it, or choose another with --port."
            ) from None
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {error}. Check --host and --port.") from None
    # Gunicorn sets this too, but too late for a connection that is already queued: each answer on it would take 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _wait_until_ready(supervisor: Supervisor, settings: Settings, host: str, port: int) -> bool:
    services = wire(settings)

    def awaited() -> str | None:
        # Asked of Redis directly, since polling /readyz would fill the log with failed requests.
        if settings.workers:
            ready = readiness(services)
            if not ready["redis"]:
                return "Redis to answer. Check its URL, and that it is running"
            if not ready["worker"]:
                return "a worker. The first start compiles the Sharp bot, which takes up to a minute"
        return None if _api_answers(host, port) else "the API to start"

    if not supervisor.wait_until(lambda: not awaited(), _PATIENCE_SECONDS) and not supervisor.stopping:
        if reason := awaited():
            _say(f"Listening on port {port}, but still waiting for {reason}.")
        supervisor.wait_until(lambda: not awaited())
    return not supervisor.stopping


def _api_answers(host: str, port: int) -> bool:
    with suppress(OSError, http.client.HTTPException), closing(http.client.HTTPConnection(host, port, 2)) as api:
        api.request("GET", "/healthz")
        return api.getresponse().status == http.HTTPStatus.OK
    return False


def allow_many_open_files() -> None:
    """Each open stream is a socket, and the usual soft limit is only 256 or 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = _MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    for wanted in (most, 10_240):  # macOS refuses more than its own ceiling, whatever the hard limit says
        with suppress(ValueError, OSError):
            return resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return None


def _say(text: str) -> None:
    click.echo(text, err=True)

"""What `spades serve` and `spades worker` start, and in what order."""

import errno
import resource
import socket
import tempfile
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial

import click

from cli.archive_check import require_own_archive
from cli.private_redis import PrivateRedis, answers
from cli.process import Process, child_environment, python_module
from cli.redis_programs import HOW_TO_GET_REDIS, find_redis
from cli.startup import Startup, say
from cli.supervisor import Supervisor
from services.apps.registry import load_apps
from services.runtime import logs, metrics
from services.runtime.metric_series import FOLDER_VARIABLE
from services.runtime.settings import Settings
from services.runtime.wiring import wire

_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_MOST_OPEN_FILES = 1 << 20


def run_service(settings: Settings) -> None:
    logs.configure(settings.log_level)
    allow_many_open_files()
    with ExitStack() as stack:
        listener = stack.enter_context(listen(settings.host, settings.port))
        host, port = _LOOPBACK_FOR.get(settings.host, settings.host), listener.getsockname()[1]
        redis = None
        if settings.redis_url is None:
            if program := find_redis(settings.data_dir):
                redis = stack.enter_context(PrivateRedis(settings, program))
            else:
                say(f"No Redis was found, so only the stateless routes will work. {HOW_TO_GET_REDIS}")
                settings = replace(settings, workers=0)
        metrics_folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="spades-"))
        supervisor = stack.enter_context(Supervisor(settings.shutdown_seconds))
        supervisor.stop_on_signals()

        if redis:
            redis.start(supervisor)
        require_own_archive(settings)
        _start_launcher(supervisor, settings, metrics_folder, listener)

        Startup(wire(settings)).wait(supervisor, host, port)
        if redis and not supervisor.stopping:
            say(f"Games are kept in {settings.data_dir}.")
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
    require_own_archive(settings)
    with tempfile.TemporaryDirectory(prefix="spades-") as folder, Supervisor(settings.shutdown_seconds) as supervisor:
        supervisor.stop_on_signals()
        if settings.metrics_port is not None:
            _serve_metrics(folder, settings.host, settings.metrics_port)
        _start_launcher(supervisor, settings, folder)
        Startup(wire(settings)).examine_redis()
        started = f"{settings.workers} turn, {settings.search_workers} search and {settings.batch_workers} batch"
        say(f"Started {started} workers. Ctrl-C stops them.")
        supervisor.run()


def _serve_metrics(folder: str, host: str, port: int) -> None:
    try:
        say(f"Metrics are on port {metrics.serve(folder, host, port)}.")
    except (OSError, UnicodeError) as error:
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {error}. Check --host and --metrics-port."
        ) from None


def _start_launcher(
    supervisor: Supervisor, settings: Settings, metrics_folder: str, listener: socket.socket | None = None
) -> None:
    descriptors = [listener.fileno()] if listener else []
    command = python_module("cli.launcher", str(descriptors[0]) if descriptors else "-", *_workers_to_start(settings))
    environment = child_environment(settings, **{FOLDER_VARIABLE: metrics_folder})
    supervisor.start("launcher", partial(Process, command, env=environment, pass_fds=descriptors))


def _workers_to_start(settings: Settings) -> list[str]:
    counts = {"turns": settings.workers, "search": settings.search_workers, "batch": settings.batch_workers}
    counts["webhooks"] = int(load_apps(settings.apps).have_webhooks)
    counts["archive"] = int(settings.archive_url is not None)
    return [kind for kind, count in counts.items() for _ in range(count)] if settings.workers else []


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


def allow_many_open_files() -> None:
    """Each open stream is a socket, and the usual soft limit is only 256 or 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = _MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    for wanted in (most, 10_240):  # macOS refuses more than its own ceiling, whatever the hard limit says
        with suppress(ValueError, OSError):
            return resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return None

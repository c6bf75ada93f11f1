"""What `spades serve` and `spades worker` start, and in what order."""

import errno
import resource
import socket
import tempfile
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial

import click

from cli.private_redis import HOW_TO_GET_REDIS, PrivateRedis, answers, find_redis
from cli.process import Process, child_environment, python_module
from cli.startup import Startup, say
from cli.supervisor import Supervisor
from services.apps.registry import load_apps
from services.runtime import logs, metrics
from services.runtime.metric_series import FOLDER_VARIABLE
from services.runtime.settings import Settings
from services.runtime.wiring import wire

_NICENESS = {"search": 10, "batch": 19}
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
            if program := find_redis():
                redis = stack.enter_context(PrivateRedis(settings, program))
            else:
                say(f"No Redis was found, so only the stateless routes will work. {HOW_TO_GET_REDIS}")
                settings = replace(settings, workers=0)
        counts = {FOLDER_VARIABLE: stack.enter_context(tempfile.TemporaryDirectory(prefix="spades-"))}
        supervisor = stack.enter_context(Supervisor(settings.shutdown_seconds))
        supervisor.stop_on_signals()

        if redis:
            redis.start(supervisor)
        web = python_module("cli.web", str(listener.fileno()))
        environment = child_environment(settings, **counts)
        supervisor.start("API", partial(Process, web, env=environment, pass_fds=[listener.fileno()]))
        _start_workers(supervisor, settings, **counts)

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
    with tempfile.TemporaryDirectory(prefix="spades-") as folder, Supervisor(settings.shutdown_seconds) as supervisor:
        supervisor.stop_on_signals()
        if settings.metrics_port is not None:
            _serve_metrics(folder, settings.host, settings.metrics_port)
        _start_workers(supervisor, settings, **{FOLDER_VARIABLE: folder})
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


def _start_workers(supervisor: Supervisor, settings: Settings, **variables: str) -> None:
    def launch(kind: str) -> Process:
        process = Process(python_module("workers.runner", kind), env=child_environment(settings, **variables))
        if kind in _NICENESS:
            process.lower_priority(_NICENESS[kind])
        return process

    counts = {"turns": settings.workers, "search": settings.search_workers, "batch": settings.batch_workers}
    counts["webhooks"] = int(load_apps(settings.apps).have_webhooks)
    for kind, count in counts.items():
        for _ in range(count if settings.workers else 0):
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


def allow_many_open_files() -> None:
    """Each open stream is a socket, and the usual soft limit is only 256 or 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = _MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    for wanted in (most, 10_240):  # macOS refuses more than its own ceiling, whatever the hard limit says
        with suppress(ValueError, OSError):
            return resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return None

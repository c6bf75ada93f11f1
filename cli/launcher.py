"""Starts the API and the workers, and keeps them running: `python -m cli.launcher DESCRIPTOR KIND...`.

DESCRIPTOR is the API's listening socket, or `-` for no API. Each KIND is a worker to start.

It loads Sharp once and then forks each of them, so they share that memory and a replacement starts at once. It opens
no connection and starts no thread, since a forked child could not use either.
"""

import gc
import importlib
import os
import sys
from functools import partial

from click import ClickException

from cli.process import Forked, python_module
from cli.supervisor import Supervisor
from services.runtime import logs
from services.runtime.loading import load_sharp
from services.runtime.settings import Settings

_NICENESS = {"search": 10, "archive": 10, "batch": 19}
_STARTUP_SECONDS = 10
_COMPILED_VARIABLE = "SPADES_LAUNCHER_HAS_COMPILED"
# These are shared too. List nothing that uses sockets: the API must import that after gevent has patched them.
_SHARED_MODULES = ("engine.coach.review", "schemas.games", "sqlalchemy")
_WORKERS_MODULE = "workers.runner"


def launch(settings: Settings, listener: int | None, workers: list[str]) -> None:
    logs.configure(settings.log_level)
    _load_shared()
    with Supervisor(settings.shutdown_seconds) as supervisor:
        supervisor.stop_on_signals()
        if listener is not None:
            supervisor.start("API", partial(Forked, "spades-gunicorn", partial(_serve, listener)))
        if workers:
            importlib.import_module(_WORKERS_MODULE)
            gc.freeze()
        for kind in workers:
            worker = partial(Forked, f"spades-{kind}", partial(_work, kind, listener))
            # The archiver outlives the API, so that the last requests' deletions reach the archive too.
            supervisor.start(f"{kind} worker", worker, stop_last=kind == "archive")
        supervisor.wait_until(lambda: False, _STARTUP_SECONDS)  # fails if a child cannot start
        supervisor.run()
        if listener is not None:
            os.close(listener)  # so that new connections are refused while the last requests finish


def _load_shared() -> None:
    # The compiler never gives its memory back, so after compiling, start again and load what it saved.
    if load_sharp() and _COMPILED_VARIABLE not in os.environ:
        os.execve(sys.executable, sys.orig_argv, os.environ | {_COMPILED_VARIABLE: "1"})
    for name in _SHARED_MODULES:
        importlib.import_module(name)
    gc.freeze()


def _serve(listener: int) -> None:
    if _WORKERS_MODULE in sys.modules:  # gunicorn is being replaced, and it is too late for gevent to patch this fork
        os.execv(sys.executable, python_module("cli.web", str(listener)))
    from cli import web

    web.serve(listener)


def _work(kind: str, listener: int | None) -> None:
    if listener is not None:
        os.close(listener)
    os.nice(_NICENESS.get(kind, 0))
    if kind == "archive":  # the one worker that takes no jobs
        importlib.import_module("workers.archiver").run()
    else:
        sys.modules[_WORKERS_MODULE].run(kind)


if __name__ == "__main__":
    descriptor, *kinds = sys.argv[1:]
    try:
        launch(Settings.from_env(), None if descriptor == "-" else int(descriptor), kinds)
    except ClickException as error:
        sys.exit(error.message)

"""The `spades` command. Each subcommand imports what it needs when it runs, so that --help is quick."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import click

from cli.arena import arena
from services.runtime.settings import BadSetting, Settings, parse, variable

_FLAGS = {
    "host": ("ADDRESS", "The address to listen on; 0.0.0.0 is every network."),
    "port": ("PORT", "The port to listen on; 0 picks a free one."),
    "data_dir": ("FOLDER", "Where the private Redis keeps the games."),
    "redis_url": ("URL", "A Redis to use instead of the private one."),
    "queue_url": ("URL", "A separate Redis for the job queues, or several; needed with Redis Cluster."),
    "apps": ("FILE", "A TOML file of the apps that may use this service; `spades apps add` writes one."),
    "api_processes": ("N", "Processes that answer HTTP requests."),
    "workers": ("N", "Workers that play CPU turns; 0 starts no workers of any kind."),
    "search_workers": ("N", "Workers that run Sharp's searches; with 0, the workers above do."),
    "batch_workers": ("N", "Workers that run simulations and reviews."),
    "metrics_port": ("PORT", "A port for these workers' /metrics."),
}
_STORAGE = ("data_dir", "redis_url", "queue_url")


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _setting_flags(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for name in reversed(names):
            metavar, text = _FLAGS[name]
            default = getattr(Settings, name)
            note = variable(name) if default is None else f"{variable(name)}; default: {default}"
            command = click.option(_flag(name), metavar=metavar, help=f"{text}  [{note}]")(command)
        return command

    return decorate


def _settings(flags: dict[str, str | None]) -> Settings:
    """A flag wins over its variable."""
    given = {name: text for name, text in flags.items() if text is not None}
    try:
        for name, text in given.items():
            parse(name, text, source=_flag(name))
        return Settings.from_env({**os.environ, **{variable(name): text for name, text in given.items()}})
    except BadSetting as error:
        raise click.UsageError(str(error)) from None


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="spades-api")
def main() -> None:
    """A REST service for four-player partnership Spades."""


main.add_command(arena)


@main.command()
@_setting_flags("host", "port", *_STORAGE, "apps", "api_processes", "workers", "search_workers", "batch_workers")
def serve(**flags: Any) -> None:
    """Run the API, the workers and, without a Redis URL, a private Redis."""
    settings = _settings(flags)
    from cli.serve import run_service

    run_service(settings)


@main.command()
@_setting_flags(*_STORAGE, "apps", "workers", "search_workers", "batch_workers", "host", "metrics_port")
def worker(**flags: Any) -> None:
    """Run workers alone, to add a machine to a service."""
    settings = _settings(flags)
    from cli.serve import run_workers

    run_workers(settings)


@main.command("export")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path), default="-")
@_setting_flags(*_STORAGE)
def export_command(file: Path, **flags: Any) -> None:
    """Write every stored game to FILE, or to standard output, as JSON Lines."""
    settings = _settings(flags)
    from cli.backup import export_to

    export_to(file, settings)


@main.command("import")
@click.argument("file", type=click.File("rb"), default="-")
@_setting_flags(*_STORAGE)
def import_command(file: BinaryIO, **flags: Any) -> None:
    """Store the games that `spades export` wrote, from FILE or from standard input."""
    settings = _settings(flags)
    from cli.backup import import_from

    import_from(file, settings)

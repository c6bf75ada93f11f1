"""The settings that are also flags, and the checks that stop a command before it starts anything."""

import os
from collections.abc import Callable

import click

from services.runtime.settings import BadSetting, Settings, parse, variable

_FLAGS = {
    "host": ("ADDRESS", "The address to listen on; 0.0.0.0 is every network."),
    "port": ("PORT", "The port to listen on; 0 picks a free one."),
    "data_dir": ("FOLDER", "Where the private Redis keeps the games."),
    "redis_url": ("URL", "A Redis to use instead of the private one."),
    "queue_url": ("URL", "A separate Redis for the job queues, or several; needed with Redis Cluster."),
    "database_url": ("URL", "The SQL archive; with the private Redis, archive.sqlite in the data folder."),
    "apps": ("FILE", "A TOML file of the apps that may use this service; `spades apps add` writes one."),
    "api_processes": ("N", "Processes that answer HTTP requests."),
    "workers": ("N", "Workers that play CPU turns; 0 starts no workers of any kind."),
    "search_workers": ("N", "Workers that run Sharp's searches; with 0, the workers above do."),
    "batch_workers": ("N", "Workers that run simulations and reviews."),
    "metrics_port": ("PORT", "A port for these workers' /metrics."),
}
STORAGE = ("data_dir", "redis_url", "queue_url", "database_url")


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def setting_flags(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for name in reversed(names):
            metavar, text = _FLAGS[name]
            default = getattr(Settings, name)
            note = variable(name) if default is None else f"{variable(name)}; default: {default}"
            command = click.option(_flag(name), metavar=metavar, help=f"{text}  [{note}]")(command)
        return command

    return decorate


def settings_from(flags: dict[str, str | None]) -> Settings:
    """A flag wins over its variable."""
    given = {name: text for name, text in flags.items() if text is not None}
    try:
        for name, text in given.items():
            parse(name, text, source=_flag(name))
        settings = Settings.from_env({**os.environ, **{variable(name): text for name, text in given.items()}})
        _check_urls(settings)
        _check_apps(settings)
    except BadSetting as error:
        raise click.UsageError(str(error)) from None
    return settings


def _check_urls(settings: Settings) -> None:
    from store.redis.redis_urls import check_options

    for name, url in [("redis_url", settings.store_url), *(("queue_url", url) for url in settings.jobs_urls)]:
        try:
            check_options(url)
        except ValueError as error:
            raise BadSetting(f"The URL in {_flag(name)} or {variable(name)} cannot be used. {error}") from None


def _check_apps(settings: Settings) -> None:
    if settings.apps:
        from services.apps.registry import load_apps

        load_apps(settings.apps, settings.api_keys)

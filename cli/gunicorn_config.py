"""Settings for a gunicorn of your own: `gunicorn -c python:cli.gunicorn_config 'app:create_app()'`.

Gunicorn's default worker answers one request at a time, so a single stream would block it.
"""

from cli.web import gunicorn_options
from services.runtime.loading import load_sharp
from services.runtime.settings import Settings

_settings = Settings.from_env()

bind = f"[{_settings.host}]:{_settings.port}" if ":" in _settings.host else f"{_settings.host}:{_settings.port}"
globals().update(gunicorn_options(_settings))


def on_starting(_arbiter: object) -> None:
    """The API processes are forked after this, so they share Sharp, and no request waits for it."""
    load_sharp()

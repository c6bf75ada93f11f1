"""Writes a new app, with fresh secrets, into the apps file."""

import json
import os
import secrets
from base64 import b64encode
from pathlib import Path

from services.apps.registry import APP_NAME, NAME_RULE, SECRET_PREFIX, App, read_apps, read_text
from services.runtime.settings import BadSetting

_PRIVATE = 0o600


def add_app(path: Path, name: str, webhook_url: str | None = None) -> App:
    """Appends, so that the operator's comments stay. Nothing is written unless the whole file would then be good."""
    if not APP_NAME.match(name):
        raise BadSetting(f"An app's name must be {NAME_RULE}, not {name!r}.")
    before = read_text(path) if path.exists() else ""
    if name in read_apps(before, path).by_name:
        raise BadSetting(f"The apps file {path} already has [apps.{name}]. To rotate a key, add one to its keys.")
    entry = ("" if not before else "\n" if before.endswith("\n") else "\n\n") + _entry(name, webhook_url)
    app = read_apps(before + entry, path).by_name[name]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "a", encoding="utf-8", opener=lambda file, flags: os.open(file, flags, _PRIVATE)) as file:
            os.fchmod(file.fileno(), _PRIVATE)  # for a file that was there already
            file.write(entry)
    except OSError as error:
        raise BadSetting(f"The apps file {path} cannot be written: {error.strerror}.") from None
    return app


def _entry(name: str, webhook_url: str | None) -> str:
    url = f"webhook_url = {json.dumps(webhook_url)}" if webhook_url else '# webhook_url = "https://example.com/spades"'
    secret = SECRET_PREFIX + b64encode(secrets.token_bytes(32)).decode()
    return f'[apps.{name}]\nkeys = ["app_{secrets.token_hex(24)}"]\n{url}\nwebhook_secret = "{secret}"\n'

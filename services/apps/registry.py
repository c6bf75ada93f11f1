"""The apps that the operator's TOML file names, with their keys, webhooks and limits."""

import re
import tomllib
from base64 import b64decode
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from hashlib import sha256
from pathlib import Path
from typing import Any

from urllib3.util import parse_url

from services.apps.allowances import Limits
from services.runtime import setting_values as values
from services.runtime.setting_values import Expected
from services.runtime.settings import BadSetting

APP_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}\Z")
NAME_RULE = "1 to 40 letters, digits, - and _, starting with a letter or a digit"
SECRET_PREFIX = "whsec_"
DEFAULT_BACKLOG = 100_000

_SHORTEST_SECRET_BYTES = 24  # as Standard Webhooks requires


@dataclass(frozen=True)
class App:
    name: str
    keys: tuple[str, ...] = field(repr=False)
    webhook_url: str | None = field(default=None, repr=False)
    webhook_secrets: tuple[str, ...] = field(default=(), repr=False)  # several while one is being rotated
    webhook_backlog: int = DEFAULT_BACKLOG
    webhook_connections: int = 8
    rate_limit: str = "60000/minute"
    rate_limit_create: str = "6000/minute"
    rate_limit_search: str = "6000/minute"
    max_streams: int | None = None

    @property
    def limits(self) -> Limits:
        return Limits(
            {"default": self.rate_limit, "create": self.rate_limit_create, "search": self.rate_limit_search},
            self.max_streams,
        )


class Apps:
    def __init__(self, apps: Iterable[App] = ()) -> None:
        self.by_name = {app.name: app for app in apps}
        # Looked up by digest, so that the time taken says nothing of a key.
        self._names = {sha256(key.encode()).digest(): app.name for app in self.by_name.values() for key in app.keys}

    def name_for_key(self, key: bytes) -> str | None:
        return self._names.get(sha256(key).digest())

    @property
    def have_webhooks(self) -> bool:
        return any(app.webhook_url for app in self.by_name.values())


NO_APPS = Apps()


def load_apps(path: Path | None, service_keys: Iterable[str] = ()) -> Apps:
    """Raises BadSetting, which names the entry at fault and never quotes a secret."""
    return NO_APPS if path is None else read_apps(read_text(path), path, service_keys)


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise BadSetting(f"The apps file {path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadSetting(f"The apps file {path} is not UTF-8. Save it as UTF-8.") from None


def read_apps(text: str, path: Path, service_keys: Iterable[str] = ()) -> Apps:
    try:
        document = tomllib.loads(text)
        entries = document.pop("apps", {})
        if document or not isinstance(entries, dict):
            raise BadSetting(f"{next(iter(document), 'apps')!r} is not an entry. Start each with a line [apps.NAME].")
        apps = [_read_app(name, entry) for name, entry in entries.items()]
        _check_keys_differ(apps, service_keys)
    except tomllib.TOMLDecodeError as error:
        raise BadSetting(f"The apps file {path} is not TOML: {error}.") from None
    except BadSetting as error:
        raise BadSetting(f"In the apps file {path}, {error}") from None
    return Apps(apps)


def _read_app(name: str, entry: object) -> App:
    if not APP_NAME.match(name):
        raise BadSetting(f"the name of the entry {name!r} must be {NAME_RULE}.")
    if not isinstance(entry, dict):
        raise BadSetting(f"apps.{name} is not an entry. Start each with a line [apps.NAME].")
    read: dict[str, Any] = {}
    for option, value in entry.items():
        if option not in _READERS:
            close = get_close_matches(option.lower(), _READERS, n=1)
            advice = f"Did you mean {close[0]}?" if close else f"The options are {', '.join(_READERS)}."
            raise BadSetting(f"[apps.{name}] has an unknown option {option!r}. {advice}")
        try:
            read[option] = _READERS[option](value)
        except Expected as expected:
            raise BadSetting(f"{option} of [apps.{name}] must be {expected}.") from None
    if "keys" not in read:
        raise BadSetting(f'[apps.{name}] needs keys, such as keys = ["..."].')
    if "webhook_url" in read and "webhook_secret" not in read:
        raise BadSetting(f"[apps.{name}] has a webhook_url, and so needs a webhook_secret.")
    return App(name, webhook_secrets=read.pop("webhook_secret", ()), **read)


def _check_keys_differ(apps: list[App], service_keys: Iterable[str]) -> None:
    holders = dict.fromkeys(service_keys, "SPADES_API_KEYS, whose keys may be in browsers")
    for app in apps:
        for key in dict.fromkeys(app.keys):
            if key in holders:
                raise BadSetting(f"[apps.{app.name}] has a key that is also in {holders[key]}.")
            holders[key] = f"[apps.{app.name}]"


def _keys(value: object) -> tuple[str, ...]:
    keys = [value] if isinstance(value, str) else value
    if not (isinstance(keys, list) and keys and all(isinstance(key, str) and _KEY.match(key) for key in keys)):
        raise Expected("a list of one or more keys in quotes, each in printable ASCII with no spaces")
    return tuple(keys)


def _url(value: object) -> str:
    try:
        url = parse_url(value) if isinstance(value, str) and _KEY.match(value) else None
    except ValueError:
        url = None
    if not (url and url.scheme in ("http", "https") and url.host and not url.auth):
        raise Expected("an http:// or https:// URL with no spaces, user name or password")
    return url.url


def _secrets(value: object) -> tuple[str, ...]:
    secrets = value if isinstance(value, list) and value else [value]
    if not all(_secret_bytes(secret) >= _SHORTEST_SECRET_BYTES for secret in secrets):
        raise Expected(
            f"{SECRET_PREFIX} and then at least {_SHORTEST_SECRET_BYTES} random bytes in base 64, as `spades apps add` "
            "writes it, or a list of such secrets"
        )
    return tuple(map(str, secrets))


def _secret_bytes(secret: object) -> int:
    """The length of a webhook secret once it is decoded, or 0 if it is malformed."""
    if not (isinstance(secret, str) and secret.startswith(SECRET_PREFIX)):
        return 0
    digits = secret.removeprefix(SECRET_PREFIX).rstrip("=")
    try:
        return len(b64decode(digits + "=" * (-len(digits) % 4), validate=True))
    except ValueError:
        return 0


def _as_setting(read: Callable[[str], object]) -> Callable[[object], object]:
    return lambda value: read(str(value).strip())


_KEY = re.compile(r"[!-~]+\Z")
_READERS: dict[str, Callable[[object], object]] = {
    "keys": _keys,
    "webhook_url": _url,
    "webhook_secret": _secrets,
    "webhook_backlog": _as_setting(values.whole(1, 10_000_000)),
    "webhook_connections": _as_setting(values.whole(1, 32)),
    "rate_limit": _as_setting(values.rate),
    "rate_limit_create": _as_setting(values.rate),
    "rate_limit_search": _as_setting(values.rate),
    "max_streams": _as_setting(values.whole(1, 1_000_000)),
}

"""Who may call, and how often: service keys, apps' keys and rate limits."""

import hmac
import ipaddress
from collections.abc import Callable
from wsgiref.types import WSGIEnvironment

from services.apps.allowances import Allowances, Rate
from services.apps.registry import NO_APPS, Apps
from services.errors import Forbidden, Unauthorized
from services.runtime import metrics
from services.runtime.settings import Settings

__all__ = ["Gate", "Rate"]

_APP = "spades.app"


class Gate:
    def __init__(self, settings: Settings, apps: Apps = NO_APPS) -> None:
        self._keys = [key.encode() for key in settings.api_keys]
        self._apps = apps
        self._allowances = Allowances(settings, {name: app.limits for name, app in apps.by_name.items()})

    def app_of(self, environ: WSGIEnvironment) -> str | None:
        if "HTTP_X_API_KEY" not in environ:
            return None
        if _APP not in environ:
            environ[_APP] = self._apps.name_for_key(_given_key(environ))
        app: str | None = environ[_APP]
        return app

    def caller(self, environ: WSGIEnvironment) -> str:
        """Whom a request is counted against: `app:NAME`, or else its address."""
        app = self.app_of(environ)
        return f"app:{app}" if app else _client(environ.get("REMOTE_ADDR") or "")

    def refuse_unknown_key(self, environ: WSGIEnvironment) -> None:
        """Even where no key is needed, since an app with a mistyped key would make games that it does not own."""
        if "HTTP_X_API_KEY" in environ and not (self.app_of(environ) or self._has_service_key(environ)):
            raise Unauthorized("The X-API-Key header holds no key of this service.")

    def check_key(self, environ: WSGIEnvironment) -> None:
        """If the operator has set service keys, the caller needs one of them or an app's key."""
        if self._keys and not (self.app_of(environ) or self._has_service_key(environ)):
            raise Unauthorized("This route needs a service key. Send it in the X-API-Key header.")

    def require_app(self, environ: WSGIEnvironment) -> str:
        if app := self.app_of(environ):
            return app
        if self._has_service_key(environ):
            raise Forbidden("That is a service key, and this route needs the key of an app.")
        raise Unauthorized("This route needs the key of an app, in the X-API-Key header.")

    def charge(self, environ: WSGIEnvironment, rate: Rate, cost: int = 1) -> None:
        app, caller = self.app_of(environ), self.caller(environ)
        if app and rate not in (charged := environ.setdefault("spades.charged", set())):
            charged.add(rate)
            metrics.app_request(app, rate)
            if "default" not in charged:  # an app's `rate_limit` covers its stricter routes too
                self.charge(environ, "default")
        self._allowances.spend(caller, app, rate, cost)

    def hold_stream(self, environ: WSGIEnvironment) -> Callable[[], None]:
        """Counts a stream or long poll against its caller, until the function that this returns is called."""
        return self._allowances.hold_stream(self.caller(environ), self.app_of(environ))

    def _has_service_key(self, environ: WSGIEnvironment) -> bool:
        given = _given_key(environ)
        return any(hmac.compare_digest(given, key) for key in self._keys)


def _given_key(environ: WSGIEnvironment) -> bytes:
    given: str = environ.get("HTTP_X_API_KEY", "")
    return given.strip().encode("latin-1", "replace")


def _client(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to call from."""
    if ":" not in address:
        return address
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:  # some proxies forward an IPv4 address with its port
        return address.rpartition(":")[0]
    return str(parsed.ipv4_mapped or ipaddress.IPv6Address(int(parsed) >> 64 << 64))

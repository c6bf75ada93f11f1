"""The WSGI application, for `flask run` or `gunicorn -c python:cli.gunicorn_config 'app:create_app()'`."""

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from api import pages
from api.blueprints import BLUEPRINTS
from api.framework.cors import Cors
from api.framework.edge import Edge
from api.framework.gate import Gate
from api.framework.problems import answer_error
from services.analysis.thinking import Thinker
from services.runtime import logs
from services.runtime.settings import Settings
from services.runtime.wiring import wire

__all__ = ["create_app"]


def create_app(settings: Settings | None = None) -> Flask:
    """Reads the environment unless given settings. Opens no connection."""
    settings = settings or Settings.from_env()
    logs.configure(settings.log_level)

    app = Flask(__name__, static_folder=None)
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    services = app.extensions["spades"] = wire(settings)
    app.extensions["spades.settings"] = settings
    app.extensions["spades.gate"] = Gate(settings, services.apps)
    app.extensions["spades.thinker"] = Thinker(settings.search_threads, settings.search_backlog)

    for blueprint in (*BLUEPRINTS, pages.blueprint):
        app.register_blueprint(blueprint)
    app.register_error_handler(Exception, answer_error)

    hops = settings.trusted_proxies
    edge = Edge(app.wsgi_app, Cors(settings.cors_origins))
    app.wsgi_app = ProxyFix(edge, x_for=hops, x_proto=hops) if hops else edge  # type: ignore[method-assign]
    return app

"""The baseline: a Flask route that does nothing, on the very server that `spades serve` runs."""

from flask import Flask

from cli.serve import listen
from cli.web import Server
from services.runtime.settings import Settings


def _bare_app(_: Settings) -> Flask:
    app = Flask(__name__)
    app.add_url_rule("/", "bare", lambda: {"status": "ok"})
    return app


if __name__ == "__main__":
    listener = listen("127.0.0.1", 0)
    print(f"The bare route is ready at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    Server(listener.detach(), Settings.from_env(), _bare_app).run()

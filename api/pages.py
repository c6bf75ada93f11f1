"""What a browser loads: the table, the API's documentation, and the files that they need."""

from importlib.util import find_spec
from pathlib import Path

from flask import Blueprint, Response, send_from_directory

blueprint = Blueprint("pages", __name__)

_API = Path(__file__).parent
_SWAGGER_UI = Path(str(getattr(find_spec("flask_swagger_ui"), "origin", ""))).parent / "dist"
_HEADERS = {
    # Swagger UI's stylesheet holds its icons as data: URLs.
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    # Always revalidated, so that an upgrade never mixes old and new modules.
    "Cache-Control": "no-cache",
}


@blueprint.after_request
def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


@blueprint.get("/")
@blueprint.get("/static/<path:name>")
def table(name: str = "index.html") -> Response:
    return send_from_directory(_API / "static", name)


@blueprint.get("/docs")
@blueprint.get("/docs/<name>")
def docs(name: str = "index.html") -> Response:
    vendored = name in ("swagger-ui-bundle.js", "swagger-ui.css")
    return send_from_directory(_SWAGGER_UI if vendored else _API / "docs", name)


@blueprint.get("/openapi.yaml")
def openapi_file() -> Response:
    return send_from_directory(_API.parent, "openapi.yaml", mimetype="application/yaml")

"""The web application, built from its settings."""

import io
from importlib import metadata
from pathlib import Path
from typing import Any

from dash import Dash
from dash.fingerprint import build_fingerprint
from flask import Flask, Response, abort, send_file

from mathgraph.core.errors import InputError
from mathgraph.core.tables import Table, to_excel
from mathgraph.dashboard import access
from mathgraph.dashboard.page import EXCEL, Download
from mathgraph.dashboard.pages import load_pages
from mathgraph.dashboard.settings import Settings, check_settings
from mathgraph.dashboard.shell import Shell
from mathgraph.dashboard.view import View
from mathgraph.dashboard.workspace import Workspace

ASSETS = Path(__file__).parents[1] / "assets"

# Dash serves this file. With a version in its name, browsers may keep it.
_PLOTLY = "/_dash-component-suites/plotly/" + build_fingerprint(
    "package_data/plotly.min.js", metadata.version("plotly"), 0
)
_INDEX = """<!DOCTYPE html>
<html lang="en">
<head>{%metas%}<title>{%title%}</title><link rel="icon" href="/assets/icon.svg">{%css%}</head>
<body>{%app_entry%}<footer>{%config%}{%scripts%}{%renderer%}</footer></body>
</html>"""


def create_app(settings: Settings) -> Dash:
    check_settings(settings)
    workspace, pages = Workspace(settings), load_pages()
    server = Flask(__name__, static_folder=None)
    server.extensions["workspace"] = workspace
    server.config.update(COMPRESS_LEVEL=1)
    access.protect(server, settings, workspace)

    @server.get("/healthz")
    def health() -> str:
        return "ok"

    @server.get("/download/<page>/<name>")
    def download(page: str, name: str) -> Response:
        if page not in pages or name not in pages[page].downloads:
            abort(404)
        file = pages[page].downloads[name](View.of_request())
        if isinstance(file, Table):
            file = Download(f"mathgraph-{name}.xlsx", to_excel(file), EXCEL)
        filename = " ".join(file.filename.split())
        return send_file(io.BytesIO(file.content), file.media_type, True, filename)

    @server.errorhandler(InputError)
    def refuse(error: InputError) -> tuple[dict[str, Any], int]:
        return {"error": str(error)}, 400

    for page in pages.values():
        if page.blueprint:
            server.register_blueprint(page.blueprint)

    app = Dash(
        __name__,
        server=server,  # type: ignore[arg-type]  # Dash documents a Flask here, but omits its type.
        title="Mathgraph",
        update_title="",
        index_string=_INDEX,
        assets_folder=str(ASSETS),
        compress=not settings.is_local,
        suppress_callback_exceptions=True,
        add_log_handler=False,
        meta_tags=[{"name": "plotly", "content": _PLOTLY}],
    )
    Shell(workspace, pages).install(app)
    # Dash sets itself up on its first request, which must not race with a second.
    server.test_client().get("/healthz")
    return app

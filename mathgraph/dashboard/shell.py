"""The frame around the pages: three callbacks that open a page, draw a panel and run an action.

`assets/shell.js` owns the address, and asks for just the panels that a change concerns.
"""

import logging
from collections.abc import Mapping
from concurrent.futures import wait
from dataclasses import asdict
from typing import Any

from dash import MATCH, Dash, Input, Output, dcc, html

from mathgraph.core.errors import InputError
from mathgraph.core.progress import Cancelled
from mathgraph.dashboard.components import Receipt, fragment
from mathgraph.dashboard.jobs import Jobs
from mathgraph.dashboard.page import Outcome, Page, Panel
from mathgraph.dashboard.pages import TITLES, path_of
from mathgraph.dashboard.view import View
from mathgraph.dashboard.workspace import Workspace

PATIENCE_SECONDS = 0.8
UNEXPECTED = "Something went wrong on our side. Nothing was lost; the server's log has the cause."

_log = logging.getLogger(__name__)


class Shell:
    def __init__(self, workspace: Workspace, pages: Mapping[str, Page]) -> None:
        self.workspace = workspace
        self.pages = pages
        self.jobs = Jobs()
        self.panels = {"header": Panel("header", self._header, keys=("path",))} | {
            f"{name}-{panel.name}": panel for name, page in pages.items() for panel in page.panels
        }

    def install(self, app: Dash) -> None:
        app.layout = html.Div(
            [
                html.Header(self._slot("header")),
                html.Main(id="page", tabIndex=-1),
                html.Div(id="toast", role="status"),
                *(dcc.Store(id=name) for name in ("path", "action", "outcome")),
                Receipt(answers="start"),
            ]
        )
        once = {"prevent_initial_call": True}
        app.callback(Output("page", "children"), Input("path", "data"), **once)(self.open_page)
        app.callback(Output("outcome", "data"), Input("action", "data"), **once)(self.run_action)
        app.callback(
            Output(_id("body", MATCH), "children"), Input(_id("request", MATCH), "data"), **once
        )(self.draw_panel)
        app.clientside_callback("mathgraph.settle", Input("outcome", "data"), **once)

    def open_page(self, path: str) -> Any:
        for name, page in self.pages.items():
            if path_of(name) == path:
                slots = {each.name: self._slot(f"{name}-{each.name}") for each in page.panels}
                body = page.layout(slots) if page.layout else list(slots.values())
                return [html.Div(body, className=f"page {name}", key=name), Receipt(answers=name)]
        return fragment("problem.html", message="There is no page at this address.")

    def draw_panel(self, request: dict[str, Any]) -> list[Any]:
        content = self._content(request)
        parts = content if isinstance(content, list) else [content]
        return [*parts, Receipt(answers=str(request["serial"]))]

    def _content(self, request: dict[str, Any]) -> Any:
        panel, view = self.panels[request["panel"]], View(self.workspace, request["query"])
        try:
            if request.get("cancel"):
                self.jobs.cancel(request["job"])
                if not panel.watches_a_change:
                    raise Cancelled
            job = self.jobs.resume(request.get("job", ""), lambda: panel.render(view))
            if wait([job.outcome], PATIENCE_SECONDS).not_done:
                return fragment("progress.html", job=job)
            self.jobs.forget(job)
            return job.outcome.result()
        except Cancelled:
            return fragment("problem.html", message="Cancelled.")
        except Exception as error:
            return fragment("problem.html", message=_explain(error))

    def run_action(self, request: dict[str, Any]) -> dict[str, Any]:
        page_name, action_name = request["name"].split(".")
        try:
            if not self.workspace.can_edit:
                raise InputError(self.workspace.read_only_reason)
            action = self.pages[page_name].actions[action_name]
            outcome: Outcome = action(View(self.workspace, request["query"]), request["form"])
            answer = asdict(outcome)
        except Exception as error:
            answer = {"error": _explain(error)}
        return answer | {"serial": request["serial"]}

    def _slot(self, name: str) -> html.Div:
        panel = self.panels[name]
        data: dict[str, Any] = {
            "data-panel": name,
            "data-keys": "*" if panel.keys is None else " ".join(panel.keys),
            "data-can-wait": panel.can_wait,
            "data-urgent-keys": " ".join(panel.urgent_keys),
        }
        parts = [
            dcc.Store(id=_id("request", name)),
            html.Div(id=_id("body", name), className="content"),
        ]
        return html.Div(parts, className=f"panel {name}", **data)

    def _header(self, view: View) -> Any:
        links = [(path_of(name), TITLES[name]) for name in self.pages]
        try:
            curricula = self.workspace.listing()
        except InputError:
            curricula = []  # The page below says what is wrong; the links must still work.
        return fragment("header.html", view=view, links=links, curricula=curricula)


def _explain(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    _log.error("A page failed", exc_info=error)
    return UNEXPECTED


def _id(part: str, panel: Any) -> dict[str, Any]:
    return {"part": part, "panel": panel}

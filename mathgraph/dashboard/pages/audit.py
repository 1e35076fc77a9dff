"""The Audit page: the findings, the two tables behind them, and the report."""

from collections import Counter
from typing import Any

from dash import html

from mathgraph.core.audit import TITLES, Audit, Finding, audit
from mathgraph.core.audit.dismissals import KIND, Dismissals, dismissal
from mathgraph.core.audit.interleaving import mixing, mixing_table
from mathgraph.core.audit.standards import coverage
from mathgraph.core.errors import InputError
from mathgraph.core.tables import Table
from mathgraph.dashboard.components import fragment, graph
from mathgraph.dashboard.figures.interleaving import interleaving_figure
from mathgraph.dashboard.page import Download, Form, Outcome, Page, Panel
from mathgraph.dashboard.report import build_report
from mathgraph.dashboard.view import View

TABS = {
    "findings": "Findings",
    "interleaving": "Blocked or interleaved",
    "standards": "Standards",
    "dismissed": "Dismissed",
}
FINDINGS_A_PAGE = 20
ROWS_A_PAGE = 120
NO_STANDARDS = "To count exercises by standard, add a “standard” column to your file."


def _audit(view: View) -> Audit:
    return audit(view.analysis, view.book.edits)


def _tab(view: View) -> str:
    return view.choice("tab", TABS, "findings")


def _listed(view: View, result: Audit) -> list[Finding]:
    """The open tab's findings, in the chosen chapter."""
    findings = result.dismissed if _tab(view) == "dismissed" else result.findings
    outline = view.analysis.outline
    chapter = view.number("chapter", 0, 0, len(outline.chapters))
    return [f for f in findings if chapter in (0, outline.chapter_of_section[f.section] + 1)]


def _of_kind(view: View, findings: list[Finding]) -> list[Finding]:
    return [each for each in findings if view.choice("finding", TITLES) in ("", each.kind)]


def _heading(view: View) -> Any:
    tabs = {name: title for name, title in TABS.items() if name != "dismissed" or view.can_edit}
    return fragment("audit/heading.html", view=view, tabs=tabs, tab=_tab(view))


def _body(view: View) -> Any:
    return {"interleaving": _interleaving, "standards": _standards}.get(_tab(view), _findings)(view)


def _findings(view: View) -> Any:
    result = _audit(view)
    listed = _listed(view, result)
    counts, chosen = Counter(each.kind for each in listed), _of_kind(view, listed)
    page, shown = view.paged(chosen, FINDINGS_A_PAGE)
    kinds = [kind for kind in TITLES if counts[kind] or kind == view.get("finding")]
    return fragment(
        "audit/findings.html",
        view=view,
        result=result,
        is_dismissed=_tab(view) == "dismissed",
        shown=[(each, dismissal(view.curriculum, each).key) for each in shown],
        pages=(page, len(chosen), FINDINGS_A_PAGE),
        kinds=[
            ("", f"All kinds ({len(listed):,})"),
            *((kind, f"{TITLES[kind]} ({counts[kind]:,})") for kind in kinds),
        ],
    )


def _interleaving(view: View) -> Any:
    survey = _audit(view).survey
    sections = mixing(survey)
    page, shown = view.paged(sections, ROWS_A_PAGE)
    values = {"view": view, "shown": shown, "labels": survey.labels}
    parts: list[Any] = [fragment("audit/interleaving.html", **values)]
    if len(shown) > 1:
        parts.append(graph(interleaving_figure(shown, survey.labels), "Interleaving by section"))
    if shown:
        pages = (page, len(sections), ROWS_A_PAGE)
        parts.append(fragment("audit/sections.html", pages=pages, **values))
    return html.Section(parts, className="card stack")


def _standards(view: View) -> Any:
    covered = coverage(view.analysis)
    rows = list(covered.table().rows) if covered else []
    page, shown = view.paged(rows, ROWS_A_PAGE)
    return fragment(
        "audit/standards.html",
        view=view,
        covered=covered,
        shown=shown,
        pages=(page, len(rows), ROWS_A_PAGE),
        need=NO_STANDARDS,
    )


def _named(view: View, form: Form, findings: list[Finding]) -> Finding:
    for each in findings:
        if dismissal(view.curriculum, each).key == form.get("finding"):
            return each
    raise InputError("That finding has changed since this page was drawn. Reload the page.")


def _dismiss(view: View, form: Form) -> Outcome:
    finding = _named(view, form, _audit(view).findings)
    view.workspace.edit(view.book.id, put=[dismissal(view.curriculum, finding)])
    return Outcome("Dismissed. You can restore it under “Dismissed”.")


def _restore(view: View, form: Form) -> Outcome:
    finding = _named(view, form, _audit(view).dismissed)
    covering = Dismissals(view.curriculum, view.book.edits).of(finding)
    view.workspace.edit(view.book.id, remove=[(KIND, each.key) for each in covering])
    return Outcome("Restored.")


def _findings_table(view: View) -> Table:
    result = _audit(view)
    return result.table(_of_kind(view, _listed(view, result)))


def _standards_table(view: View) -> Table:
    if covered := coverage(view.analysis):
        return covered.table()
    raise InputError(NO_STANDARDS)


def _report(view: View) -> Download:
    content = build_report(view.analysis, view.book.edits, view.book.name)
    return Download(f"{view.book.name} report.html", content.encode(), "text/html")


PAGE = Page(
    panels=(Panel("heading", _heading, ("tab",)), Panel("body", _body)),
    actions={"dismiss": _dismiss, "restore": _restore},
    downloads={
        "findings": _findings_table,
        "interleaving": lambda view: mixing_table(_audit(view).survey),
        "standards": _standards_table,
        "report": _report,
    },
)

"""The Skills page: the map, the chart, the list, the author's labels and the designer's changes."""

import io
from collections.abc import Callable, Mapping
from typing import Any

from dash import html

from mathgraph.core.skills import LEVELS, skills_table
from mathgraph.core.skills.editing import changes_at, undone_with, working_level
from mathgraph.core.skills.exports import coverage_table, fits_q_matrix, q_matrix, summary_table
from mathgraph.core.skills.labels import advice_table, review_labels
from mathgraph.core.skills.timeline import timeline
from mathgraph.core.tables import Table, write_csv
from mathgraph.dashboard.components import fragment, graph
from mathgraph.dashboard.figures.skills_chart import skills_by_section
from mathgraph.dashboard.figures.skills_map import MOST_SKILLS, skill_map
from mathgraph.dashboard.page import Download, Page, Panel
from mathgraph.dashboard.pages.skills_editor import ACTIONS, editor
from mathgraph.dashboard.pages.skills_view import SkillsView
from mathgraph.dashboard.view import View

TABS = {
    "map": "Map",
    "chart": "Where each is taught",
    "list": "List",
    "labels": "Author’s labels",
    "changes": "Your changes",
}
ROWS_A_PAGE = 50
CARDS_A_PAGE = 15


def heading(view: View) -> Any:
    at = SkillsView(view)
    return fragment(
        "skills/heading.html",
        view=view,
        skills=at.skills,
        levels=LEVELS,
        working_level=working_level(view.book.edits),
        tabs=TABS,
        tab=view.choice("tab", TABS, "map"),
        fits_q_matrix=fits_q_matrix(at.skills),
    )


def body(view: View) -> Any:
    draw = _TAB_BODIES[view.choice("tab", TABS, "map")]
    return html.Section(draw(SkillsView(view)), className="card stack")


def _map(at: SkillsView) -> list[Any]:
    figure = skill_map(at.analysis, at.skills, at.chapter, at.selected)
    meta = figure["layout"]["meta"]
    drawing = html.Div(graph(figure, "Skill map"), style={"minWidth": meta["width"]})
    return [
        fragment("skills/map.html", at=at, view=at.view, most=MOST_SKILLS, focus=meta["focus"]),
        html.Div(drawing, className="scroll skill-map", tabIndex=0),
    ]


def _chart(at: SkillsView) -> list[Any]:
    page, shown = at.view.paged(at.listed, ROWS_A_PAGE)
    has_parts = len(at.analysis.outline.sections) > 1
    parts: list[Any] = [fragment("skills/chart.html", at=at, view=at.view, has_parts=has_parts)]
    if has_parts and len(shown):
        parts.append(graph(skills_by_section(at.analysis, at.skills, shown), "Skills by section"))
        parts.append(fragment("skills/pager.html", pages=(page, len(at.listed), ROWS_A_PAGE)))
    return parts


def _list(at: SkillsView) -> Any:
    page, shown = at.view.paged(at.listed, ROWS_A_PAGE)
    return fragment(
        "skills/list.html",
        at=at,
        view=at.view,
        shown=shown,
        page=page,
        size=ROWS_A_PAGE,
        course=timeline(at.analysis, at.skills),
        sections=at.analysis.outline.section_labels(),
    )


def _labels(at: SkillsView) -> Any:
    review = review_labels(at.analysis)
    lists = {"disagreements": review.disagreements, "suggestions": review.suggestions}
    chosen = at.view.choice("advice", lists, "disagreements")
    page, shown = at.view.paged(lists[chosen], CARDS_A_PAGE)
    values = {"chosen": chosen, "total": len(lists[chosen]), "page": page, "size": CARDS_A_PAGE}
    return fragment("skills/labels.html", view=at.view, review=review, shown=shown, **values)


def _changes(at: SkillsView) -> Any:
    edits = at.view.book.edits
    changes = changes_at(edits, at.skills.level)
    page, shown = at.view.paged(changes[::-1], ROWS_A_PAGE)
    return fragment(
        "skills/changes.html",
        view=at.view,
        shown=[(each, len(undone_with(changes, each.key)) - 1) for each in shown],
        total=len(changes),
        page=page,
        size=ROWS_A_PAGE,
        elsewhere={
            level: name
            for level, name in LEVELS.items()
            if level != at.skills.level and changes_at(edits, level)
        },
    )


_TAB_BODIES: dict[str, Callable[[SkillsView], Any]] = {
    "map": _map,
    "chart": _chart,
    "list": _list,
    "labels": _labels,
    "changes": _changes,
}


def _q_matrix_file(view: View) -> Download:
    stream = io.StringIO()
    write_csv(q_matrix(view.analysis, SkillsView(view).skills), stream)
    return Download("q-matrix.csv", stream.getvalue().encode("utf-8-sig"), "text/csv")


def _exercises(view: View) -> Table:
    return skills_table(view.analysis, SkillsView(view).skills.level, view.book.edits)


def _changes_table(view: View) -> Table:
    changes = changes_at(view.book.edits, SkillsView(view).skills.level)
    rows = [(each.value["summary"], ";".join(each.exercises)) for each in changes]
    return Table(("change", "exercises"), rows)


def _layout(panels: Mapping[str, Any]) -> list[Any]:
    return [panels["heading"], html.Div([panels["body"], panels["editor"]], className="workbench")]


PAGE = Page(
    panels=(
        Panel("heading", heading, ("level", "tab")),
        Panel("body", body, ("level", "tab", "chapter", "find", "page", "advice", "exercise")),
        Panel("editor", editor, ("level", "exercise", "from")),
    ),
    layout=_layout,
    actions=ACTIONS,
    downloads={
        "q-matrix": _q_matrix_file,
        "exercises": _exercises,
        "changes": _changes_table,
        "skills": lambda view: summary_table(view.analysis, SkillsView(view).skills),
        "by-section": lambda view: coverage_table(view.analysis, SkillsView(view).skills),
        "disagreements": lambda view: advice_table(
            view.analysis, review_labels(view.analysis).disagreements
        ),
        "suggestions": lambda view: advice_table(
            view.analysis, review_labels(view.analysis).suggestions
        ),
    },
)

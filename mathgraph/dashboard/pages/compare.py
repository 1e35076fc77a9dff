"""The Compare page: this curriculum against another, or its tests against the course."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any

from dash import html

from mathgraph.core import compare
from mathgraph.core.audit.roles import Role, role_of_kind
from mathgraph.core.compare import Side
from mathgraph.core.compare_gaps import gaps, gaps_table
from mathgraph.core.errors import InputError
from mathgraph.core.tables import Table
from mathgraph.dashboard.components import fragment, graph
from mathgraph.dashboard.figures.compare import overlap_figure
from mathgraph.dashboard.page import Page, Panel
from mathgraph.dashboard.view import CURRICULUM_KEY, View

TABS = {"map": "Section by section", "matches": "Best matches", "gaps": "What each lacks"}
BOOK, KIND = "book:", "kind:"
MOST_KINDS = 20
EXERCISES_A_PAGE = 15
GAPS_A_PAGE = 10


@dataclass(frozen=True)
class Shown:
    """A side, with the view that its links and buttons belong to."""

    side: Side
    view: View


def _options(view: View) -> dict[str, str]:
    books = {
        BOOK + entry.id: f"{view.book.name} with {entry.name}"
        for entry in view.workspace.listing()
        if entry.id != view.book.id
    }
    exercises = view.curriculum.exercises
    counts = view.analysis.remembered("kind counts", lambda: Counter(e.kind for e in exercises))
    kinds = [kind for kind, _ in counts.most_common(MOST_KINDS) if kind and len(counts) > 1]
    kinds.sort(key=lambda kind: -role_of_kind(kind))
    return books | {KIND + kind: f"The “{kind}” items with the rest of the book" for kind in kinds}


def _chosen(view: View, options: dict[str, str]) -> str:
    """By default the tests, which need no second book to be opened."""
    kinds = (each for each in options if each.startswith(KIND))
    tests = (each for each in kinds if role_of_kind(each.removeprefix(KIND)) == Role.TEST)
    return view.choice("with", options, next(tests, ""))


def _sides(view: View, chosen: str) -> tuple[Shown, Shown]:
    if chosen.startswith(KIND):
        other, sides = view, compare.within(view.analysis, chosen.removeprefix(KIND))
    else:
        other = View(view.workspace, {CURRICULUM_KEY: chosen.removeprefix(BOOK)})
        sides = compare.between(view.analysis, other.analysis, (view.book.name, other.book.name))
    first, second = Shown(sides[0], view), Shown(sides[1], other)
    return (second, first) if view.get("flip") else (first, second)


def _heading(view: View) -> Any:
    options = _options(view)
    chosen = _chosen(view, options)
    is_gone = view.get("with") not in ("", chosen)
    return fragment(
        "compare/heading.html", view=view, options=options, chosen=chosen, is_gone=is_gone
    )


def _body(view: View) -> Any:
    chosen = _chosen(view, _options(view))
    if not chosen:
        return None
    first, second = _sides(view, chosen)
    tab = view.choice("tab", TABS, "map")
    shares = [(each.side, compare.shares(each.side)) for each in (first, second)]
    draw = {"map": _map, "matches": _matches, "gaps": _gaps}[tab]
    is_approximate = any(side.analysis.measure("match").approximate for side, _ in shares)
    values = {"shares": shares, "tabs": TABS, "tab": tab, "is_approximate": is_approximate}
    return [
        fragment("compare/summary.html", view=view, **values),
        html.Section(draw(view, first, second), className="card stack"),
    ]


def _map(view: View, first: Shown, second: Shown) -> Any:
    return [
        fragment("compare/map.html", view=view),
        graph(overlap_figure(first.side, second.side), "Overlap of the two, section by section"),
    ]


def _part(view: View, key: str, count: int) -> int | None:
    part = view.number(key, -1, -1, count - 1)
    return None if part < 0 else part


def _matches(view: View, first: Shown, second: Shown) -> Any:
    side = first.side
    names, (other_names, other_part_of) = side.parts[0], second.side.parts
    part, column = _part(view, "part", len(names)), _part(view, "in", len(other_names))
    listed = compare.matched_between(side, second.side, part, column)
    page, shown = view.paged(listed, EXERCISES_A_PAGE)

    def found(index: int) -> list[tuple[int, float]]:
        every = compare.matches_of(side, index)
        return [each for each in every if column in (None, other_part_of[each[0]])][:3]

    return fragment(
        "compare/matches.html",
        view=view,
        first=first,
        second=second,
        rows=[(index, found(index)) for index in shown],
        parts=[("", "All"), *enumerate(names)],
        other_parts=[("", "Anywhere"), *enumerate(other_names)],
        pages=(page, len(listed), EXERCISES_A_PAGE),
    )


def _gaps(view: View, first: Shown, second: Shown) -> Any:
    columns = []
    for key, own, other in (("page", first, second), ("second", second, first)):
        found = gaps(own.side, other.side, own.view.book.edits)
        page, shown = view.paged(found, GAPS_A_PAGE, key)
        columns.append((own, shown, (page, len(found), GAPS_A_PAGE, key)))
    return fragment("compare/gaps.html", view=view, columns=columns)


def _table(name: str, view: View) -> Table:
    chosen = _chosen(view, _options(view))
    if not chosen:
        raise InputError("Choose what to compare first.")
    first, second = _sides(view, chosen)
    if name == "summary":
        shares = [(each.side, compare.shares(each.side)) for each in (first, second)]
        rows = [(side.name, len(side), *graded.values()) for side, graded in shares]
        return Table(("side", "exercises", *shares[0][1]), rows)
    if name == "gaps":
        return gaps_table(first.side, second.side, first.view.book.edits)
    build = compare.overlap_table if name == "overlap" else compare.matches_table
    return build(first.side, second.side)


PAGE = Page(
    panels=(Panel("heading", _heading, ("with",)), Panel("body", _body)),
    downloads={name: partial(_table, name) for name in ("summary", "overlap", "matches", "gaps")},
)

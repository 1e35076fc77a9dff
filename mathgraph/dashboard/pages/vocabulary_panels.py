"""What the Vocabulary page shows."""

from typing import Any

from dash import html

from mathgraph.core.arrays import Ints
from mathgraph.core.edits import Edit, of_kind
from mathgraph.core.vocabulary import agreement, editing
from mathgraph.core.vocabulary.labels import read_labels
from mathgraph.core.vocabulary.suggestions import Suggestion, excerpt, suggestions
from mathgraph.core.vocabulary.usage import ORDERS, listed_terms, usage_of
from mathgraph.dashboard.components import Fragment, fragment, graph
from mathgraph.dashboard.figures.vocabulary import term_spread
from mathgraph.dashboard.view import View, change

# The name of the uploaded labels, and the kind of the edit that notes the file's name.
LABELS = "term-labels"
TABS = {
    "": "Terms",
    "missing": "Suggested words",
    "none": "Exercises with no term",
    "changes": "Changes and lists",
    "agreement": "Agreement",
}
PAGE_SIZE, USES_SHOWN = 20, 6


def address_of(term: str) -> str:
    return change(term=term, part="", uses="")


def changes(view: View) -> list[Edit]:
    return editing.changes_in(view.book.edits)


def suggested(view: View) -> list[Suggestion]:
    off = {edit.key for edit in of_kind(view.book.edits, editing.OFF)}
    unedited = view.book.base_vocabulary
    return [
        each
        for each in suggestions(view.analysis)
        if (unedited.term_for(each.word) or each.word) not in off
    ]


def stored_labels(view: View) -> agreement.Labels | None:
    notes = of_kind(view.book.edits, LABELS)
    if not notes:
        return None

    def read() -> agreement.Labels:
        data = view.workspace.attachment(view.book.id, LABELS)
        return read_labels(data or b"", notes[0].value["name"])

    return view.analysis.remembered(f"labels {notes[0].value['digest']}", read)


def chosen_term(view: View) -> str:
    """The term in the address, or else the most used."""
    counts = usage_of(view.analysis).counts
    return view.get("term") or max(counts, key=counts.__getitem__, default="")


def uses(view: View) -> Ints:
    usage = usage_of(view.analysis)
    positions, part = usage.positions(chosen_term(view)), _part(view)
    return positions[usage.part_of[positions] == part - 1] if part else positions


def _part(view: View) -> int:
    return view.number("part", 0, 0, len(usage_of(view.analysis).parts))


def _paged(view: View, items: Any, size: int = PAGE_SIZE, key: str = "page") -> dict[str, Any]:
    page, shown = view.paged(items, size, key)
    return {"page": page, "size": size, "total": len(items), "shown": shown}


def _drawn(template: str, view: View, **values: Any) -> Any:
    shared = {"view": view, "vocabulary": view.analysis.vocabulary, "address_of": address_of}
    return fragment(
        f"vocabulary/{template}.html", usage=usage_of(view.analysis), **shared, **values
    )


def heading(view: View) -> Any:
    return _drawn("heading", view, tabs=TABS, tab=view.choice("tab", TABS), changes=changes(view))


def filters(view: View) -> Any:
    if view.choice("tab", TABS):
        return Fragment("")
    used = usage_of(view.analysis).column_of
    terms = view.analysis.vocabulary.terms.values()
    topics = dict.fromkeys(each.topic for each in terms if each.topic and each.name in used)
    return _drawn("filters", view, topics=[(topic, topic) for topic in topics], sorts=ORDERS)


def terms(view: View) -> Any:
    if view.choice("tab", TABS):
        return Fragment("")
    order = view.choice("sort", ORDERS)
    names = listed_terms(view.analysis, view.get("q"), view.get("topic"), order)
    return _drawn("terms", view, chosen=chosen_term(view), **_paged(view, names))


def term(view: View) -> Any:
    name = chosen_term(view)
    if view.choice("tab", TABS) or not name:
        return Fragment("")
    usage, vocabulary = usage_of(view.analysis), view.analysis.vocabulary
    about = [edit for edit in changes(view) if name in (edit.key, edit.value.get("into"))]
    parts = [_drawn("term", view, name=name, changes=about, described=editing.described)]
    if name in usage.column_of:
        if len(usage.parts) > 1:
            parts.append(graph(term_spread(usage, name), f"Use of {name} by {usage.part_name}"))
        paging = _paged(view, uses(view), USES_SHOWN, "uses")
        exercises = [view.curriculum.exercises[position] for position in paging["shown"]]
        marked = [
            (each, [hit[:2] for hit in vocabulary.find(each.content) if hit.term == name])
            for each in exercises
        ]
        parts.append(_drawn("uses", view, name=name, part=_part(view), marked=marked, **paging))
    return html.Section(parts, className="card stack")


def other_tab(view: View) -> Any:
    match view.choice("tab", TABS):
        case "missing":
            return _drawn("suggestions", view, excerpt=excerpt, **_paged(view, suggested(view)))
        case "none":
            return _drawn("no_term", view, **_paged(view, usage_of(view.analysis).without_terms))
        case "changes":
            paging = _paged(view, changes(view))
            return _drawn("changes", view, described=editing.described, **paging)
        case "agreement":
            labels = stored_labels(view)
            paging = _paged(view, labels.disputed() if labels else ())
            notes = of_kind(view.book.edits, LABELS)
            return _drawn("agreement", view, labels=labels, notes=notes, bounds=agreement, **paging)
    return Fragment("")

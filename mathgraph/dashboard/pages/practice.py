"""Practice sets: collect exercises or ask for a mixed review, then arrange, print and download.

A saved set lives in the book's edits. An unsaved review lives in the address, so it also works
on a read-only site.
"""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any

from dash import html

from mathgraph.core.audit.wording import without_lead_in
from mathgraph.core.errors import InputError
from mathgraph.core.messages import counted
from mathgraph.core.practice import sets
from mathgraph.core.practice.review import MOST_PROBLEMS, Review
from mathgraph.core.practice.sets import PracticeSet
from mathgraph.core.practice.variety import alternatives
from mathgraph.core.tables import to_excel
from mathgraph.dashboard.components import fragment
from mathgraph.dashboard.page import EXCEL, Download, Form, Outcome, Page, Panel
from mathgraph.dashboard.view import View, change

WHOLE_BOOK = "all"
USUAL_COUNT = 12
GONE = "That set is no longer there. Someone may have deleted it."

Action = Callable[[View, Form], Outcome]

_changing = threading.Lock()


@dataclass(frozen=True)
class Sheet:
    """What the page shows: a `saved` set, or a `review` that is not saved yet."""

    name: str
    positions: list[int]
    saved: PracticeSet | None = None
    review: Review | None = None


def _count(view: View) -> int:
    return view.number("count", USUAL_COUNT, 1, MOST_PROBLEMS)


def _draw(view: View) -> int:
    return view.number("draw", 0, 0, 10**6)


def _sheet(view: View) -> Sheet | None:
    if view.get("review"):
        return _review_sheet(view)
    saved = sets.saved_sets(view.book.edits)
    shown = next((each for each in saved if view.get("set") in ("", each.key)), None)
    return Sheet(shown.name, shown.positions(view.curriculum), saved=shown) if shown else None


def _review_sheet(view: View) -> Sheet:
    labels = view.analysis.outline.section_labels()
    is_whole = view.get("review") == WHOLE_BOOK or len(labels) == 1
    section = None if is_whole else view.number("review", 0, 0, len(labels) - 1)
    review = Review(view.analysis, view.book.edits, section)
    if view.get("items"):
        listed = (int(each[:9]) for each in view.get("items").split(".") if each.isdecimal())
        known = dict.fromkeys(each for each in listed if each < len(view.curriculum))
        positions = list(known)[:MOST_PROBLEMS]
    else:
        positions = review.draw(_count(view), _draw(view))
    name = "Mixed review" if section is None else f"Mixed review for {labels[section]}"
    return Sheet(name[: sets.LONGEST_NAME], positions, review=review)


def _choices(view: View) -> Any:
    labels = view.analysis.outline.section_labels()
    return fragment(
        "practice/choices.html",
        view=view,
        sections=[*(enumerate(labels) if len(labels) > 1 else ()), (WHOLE_BOOK, "the whole book")],
        count=_count(view),
        most=MOST_PROBLEMS,
        saved=sets.saved_sets(view.book.edits),
    )


def _worksheet(view: View) -> Any:
    sheet = _sheet(view)
    if sheet is None:
        return fragment("practice/empty.html", view=view, problem=view.get("set") and GONE)
    swapping = view.curriculum.positions.get(view.get("swap"))
    offered = []
    if swapping is not None and swapping in sheet.positions:
        offered = alternatives(view.analysis, view.book.edits, sheet.positions, swapping)
    return fragment(
        "practice/sheet.html",
        view=view,
        sheet=sheet,
        asked=_count(view),
        draw=_draw(view),
        swapping=swapping,
        offered=offered,
        moved=sets.moved,
        swapped=sets.swapped,
        without_lead_in=without_lead_in,
    )


def _download(view: View) -> Download:
    sheet = _sheet(view)
    if sheet is None:
        raise InputError(GONE)
    table = sets.set_table(view.curriculum, sheet.positions)
    return Download(f"{sheet.name}.xlsx", to_excel(table), EXCEL)


def _one_at_a_time(action: Action) -> Action:
    """A set is read, changed and written whole, so two quick clicks must not overlap."""

    @wraps(action)
    def run(view: View, form: Form) -> Outcome:
        with _changing:
            return action(view, form)

    return run


def _named(view: View, form: Form) -> PracticeSet:
    for each in sets.saved_sets(view.book.edits):
        if each.key == form.get("set"):
            return each
    raise InputError(GONE)


def _store(view: View, changed: PracticeSet, message: str = "") -> Outcome:
    view.workspace.edit(view.book.id, put=[changed.used_now()])
    return Outcome(message, change(set=changed.key, review="", items="", draw="", swap=""))


def _add(view: View, form: Form) -> Outcome:
    ids = form.get("exercise", "").split("\n")
    for each in ids:
        view.curriculum.position(each)
    saved = sets.saved_sets(view.book.edits)
    current = saved[0] if saved else sets.new_set(sets.FIRST_NAME, ())
    grown = current.adding(ids)
    if grown == current:
        return Outcome(f"That is already in “{current.name}”.")
    _store(view, grown)
    size = counted(len(grown.positions(view.curriculum)), "exercise")
    return Outcome(f"Added to “{grown.name}”, which now has {size}.")


def _create(view: View, form: Form) -> Outcome:
    created = sets.new_set(form.get("name", ""), sets.saved_sets(view.book.edits))
    return _store(view, created, f"“Add to set” now adds to “{created.name}”.")


def _save(view: View, form: Form) -> Outcome:
    created = sets.new_set(form.get("name", ""), sets.saved_sets(view.book.edits))
    filled = created.arranged(view.curriculum, _review_sheet(view).positions)
    return _store(view, filled, f"Saved as “{filled.name}”.")


def _rename(view: View, form: Form) -> Outcome:
    chosen = _named(view, form)
    others = (each for each in sets.saved_sets(view.book.edits) if each != chosen)
    name = sets.distinct_name(form.get("name", ""), others)
    return _store(view, replace(chosen, name=name), f"Renamed to “{name}”.")


def _arrange(view: View, form: Form) -> Outcome:
    """Move an exercise one `step`, or put `other` in its place. With neither, remove it."""
    chosen, curriculum = _named(view, form), view.curriculum
    positions = chosen.positions(curriculum)
    position = curriculum.position(form.get("exercise", ""))
    if position not in positions:
        raise InputError(f"That exercise is no longer in “{chosen.name}”.")
    if form.get("step"):
        positions = sets.moved(positions, position, -1 if form["step"] == "-1" else 1)
    else:
        other = curriculum.position(form["other"]) if form.get("other") else None
        positions = sets.swapped(positions, position, other)
    return _store(view, chosen.arranged(curriculum, positions))


def _delete(view: View, form: Form) -> Outcome:
    chosen = _named(view, form)
    view.workspace.edit(view.book.id, remove=[(sets.KIND, chosen.key)])
    return Outcome(f"Deleted “{chosen.name}”.", change(set=""))


def _layout(panels: Mapping[str, Any]) -> list[Any]:
    columns = html.Div([panels["choices"], panels["sheet"]], className="practice-columns")
    return [panels["heading"], columns]


_ACTIONS: dict[str, Action] = {
    "add": _add,
    "create": _create,
    "open": lambda view, form: _store(view, _named(view, form)),
    "save": _save,
    "rename": _rename,
    "arrange": _arrange,
    "delete": _delete,
}

PAGE = Page(
    panels=(
        Panel("heading", lambda view: fragment("practice/heading.html", view=view), ()),
        Panel("choices", _choices, ("review", "count", "set")),
        Panel("sheet", _worksheet),
    ),
    layout=_layout,
    actions={name: _one_at_a_time(action) for name, action in _ACTIONS.items()},
    downloads={"set": _download},
)

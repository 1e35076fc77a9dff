"""Library: bring a curriculum in, and switch between, rename, replace, download and delete them."""

from typing import Any

from mathgraph.core import limits
from mathgraph.core.errors import InputError
from mathgraph.core.tables import Table, to_excel
from mathgraph.dashboard import errands
from mathgraph.dashboard.access import UPLOAD_FILES
from mathgraph.dashboard.components import fragment
from mathgraph.dashboard.library import LONGEST_NAME, Library
from mathgraph.dashboard.page import EXCEL, Download, Form, Outcome, Page, Panel
from mathgraph.dashboard.pages import library_import
from mathgraph.dashboard.view import CURRICULUM_KEY, View

TEMPLATE = Table(
    ("id", "chapter", "section", "kind", "instruction", "text", "skills", "standard"),
    (
        (
            *("1.1-1", "1 Ratios", "1.1 Unit rates", "example", ""),
            "A printer makes 84 pages in 6 minutes. How many pages does it make in one minute?",
            *("unit rate", "7.RP.A.1"),
        ),
        (
            *("1.1-2", "1 Ratios", "1.1 Unit rates", "exercise", ""),
            "Five notebooks cost $12.50. What is the price per notebook?",
            *("unit rate; dividing decimals", "7.RP.A.1"),
        ),
        (
            *("1.2-1", "1 Ratios", "1.2 Proportions", "exercise", "Solve the proportion."),
            r"\(\frac{x}{12} = \frac{3}{4}\)",
            *("solving proportions", "7.RP.A.2"),
        ),
        (
            *("", "2 Equations", "2.1 Two-step equations", "", "Solve the equation."),
            r"\(3x + 5 = 26\)",
            *("", ""),
        ),
    ),
)


def shelves(view: View) -> Any:
    if library_import.is_importing(view):
        return library_import.heading(view)
    return fragment(
        "library/list.html",
        view=view,
        entries=view.workspace.listing(),
        limits=limits,
        most_files=UPLOAD_FILES,
        longest_name=LONGEST_NAME,
    )


def about(view: View) -> Any:
    """What the open curriculum's import reported, and the edits that its last draft stranded."""
    if library_import.is_importing(view):
        return None
    try:
        book = view.book
    except InputError as error:
        return fragment("library/missing.html", message=str(error))
    left = Library(view.workspace).stranded(book.id)
    return fragment("library/about.html", view=view, book=book, stranded=left)


def rename(view: View, form: Form) -> Outcome:
    Library(view.workspace).rename(form["id"], form["name"])
    return Outcome("Renamed.", "?rename=")


def delete(view: View, form: Form) -> Outcome:
    Library(view.workspace).delete(form["id"])
    is_open = view.get(CURRICULUM_KEY) == form["id"]
    return Outcome("Deleted, with its edits and results.", "/library" if is_open else "")


def original(view: View) -> Download:
    name, content = Library(view.workspace).original(view.get(CURRICULUM_KEY))
    return Download(name, content, "application/octet-stream")


def exercises(view: View) -> Download:
    from mathgraph.core.readers.table import curriculum_table

    table = curriculum_table(view.curriculum, view.analysis.terms.of)
    return Download(f"{view.book.name}.xlsx", to_excel(table), EXCEL)


def curricula(view: View) -> Table:
    entries = view.workspace.listing()
    return Table(("curriculum", "exercises"), [(each.name, each.size) for each in entries])


def stranded(view: View) -> Table:
    left = Library(view.workspace).stranded(view.book.id)
    rows = [(each.label, *lost) for each in left for lost in each.lost]
    return Table(("edit", "id", "text"), rows)


PAGE = Page(
    panels=(
        Panel("shelves", shelves, keys=("upload", "replace", "rename")),
        errands.PANEL,
        Panel("check", library_import.check, keys=("upload", "replace", "book", "column")),
        Panel("about", about, keys=("upload",)),
    ),
    actions={
        "finish": library_import.finish,
        "discard": library_import.discard,
        "rename": rename,
        "delete": delete,
    },
    downloads={
        "template": lambda view: TEMPLATE,
        "original": original,
        "exercises": exercises,
        "curricula": curricula,
        "stranded-edits": stranded,
    },
    blueprint=library_import.blueprint,
)

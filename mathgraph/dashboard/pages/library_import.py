"""The Library's import: receiving files, previewing them, and taking them in."""

from typing import TYPE_CHECKING, Any

from flask import Blueprint, request

from mathgraph.core.curriculum import Curriculum
from mathgraph.core.errors import InputError
from mathgraph.core.messages import counted, first_few
from mathgraph.core.outline import Outline
from mathgraph.core.progress import report
from mathgraph.dashboard import errands
from mathgraph.dashboard.components import fragment
from mathgraph.dashboard.library import LONGEST_NAME, Library
from mathgraph.dashboard.open_drafts import Choices
from mathgraph.dashboard.page import Form, Outcome
from mathgraph.dashboard.view import View

if TYPE_CHECKING:
    from mathgraph.core.readers.preview import Preview

ROLE_NAMES = {
    "text": "Exercise text",
    "instruction": "Instruction",
    "chapter": "Chapter",
    "section": "Section",
    "id": "Id",
    "kind": "Kind",
    "skills": "Your skill labels",
}
# In the address, `column.text=:Aufgabe` names a header and `column.kind=:` says there is none.
CHOSEN = ":"
LONGEST_HEADER = 150
EXAMPLES = 4

blueprint = Blueprint("library", __name__)


@blueprint.post("/library/upload")
def receive() -> dict[str, str]:
    view = View.of_request()
    library = Library(view.workspace)
    # A next draft is most likely laid out like the last one.
    choices = library.record(view.get("replace")).choices if view.get("replace") else {}
    files = [
        (each.filename, each.stream) for each in request.files.getlist("files") if each.filename
    ]
    keys = {f"column.{role}": CHOSEN + name for role, name in choices.get("columns", {}).items()}
    keys |= {"book": choices.get("book", ""), "replace": view.get("replace")}
    return {"address": view.link("/library", upload=library.receive(files), **keys)}


def is_importing(view: View) -> bool:
    """Back can return to the address of an import that was finished or cancelled."""
    upload = view.get("upload")
    return bool(upload) and view.can_edit and view.workspace.store.uploads.is_pending(upload)


def heading(view: View) -> Any:
    """A panel of its own, so that the way out is there while a large file is being read."""
    names = view.workspace.store.uploads.names(view.get("upload"))
    replaced = Library(view.workspace).record(view.get("replace")) if view.get("replace") else None
    dropped = first_few(dict.fromkeys(name.partition("/")[0] for name in names))
    return fragment("library/importing.html", dropped=dropped, count=len(names), replaced=replaced)


def check(view: View) -> Any:
    if not is_importing(view):
        return None
    from mathgraph.core.readers.preview import Preview

    report("Looking at the files")
    upload, choices, library = view.get("upload"), _choices(view), Library(view.workspace)
    found, result = Preview((), {}), {}
    try:
        found = view.workspace.drafts.preview(upload, choices)
        curriculum = view.workspace.drafts.pending(upload, choices)
        result = _summary(view, curriculum)
        if book_id := view.get("replace"):
            result["edits"] = len(view.workspace.open(book_id).edits)
            result["stranded"] = library.stranded(book_id, curriculum)
    except InputError as error:
        result = {"problem": str(error)}
    return fragment(
        "library/preview.html",
        view=view,
        found=found,
        result=result,
        selects=_selects(view, found),
        books=[("", "Choose a book"), *found.books.items()],
        role_names=ROLE_NAMES,
        longest_name=LONGEST_NAME,
    )


def finish(view: View, form: Form) -> Outcome:
    if view.get("replace"):
        return errands.run(lambda: _replace(view))
    return errands.run(lambda: _add(view, form.get("name", "")))


def _add(view: View, name: str) -> Outcome:
    book_id = Library(view.workspace).add(view.get("upload"), _choices(view), name)
    return Outcome("Saved in your library.", view.link("/", curriculum=book_id))


def _replace(view: View) -> Outcome:
    book_id = view.get("replace")
    if left := Library(view.workspace).replace(book_id, view.get("upload"), _choices(view)):
        message = f"Replaced. {counted(left, 'edit')} lost an exercise: see the list below."
        return Outcome(message, view.link("/library", curriculum=book_id))
    return Outcome("Replaced, with every edit kept.", view.link("/", curriculum=book_id))


def discard(view: View, form: Form) -> Outcome:
    Library(view.workspace).discard(view.get("upload"))
    return Outcome("Nothing was imported.", view.link("/library", replace=view.get("replace")))


def _choices(view: View) -> Choices:
    columns = {
        role: value.removeprefix(CHOSEN)
        for role in ROLE_NAMES
        if (value := view.get(f"column.{role}"))
    }
    return {"columns": columns} | ({"book": view.get("book")} if view.get("book") else {})


def _summary(view: View, curriculum: Curriculum) -> dict[str, Any]:
    outline, size = Outline.of(curriculum), len(curriculum)
    spread = dict.fromkeys(step * size // EXAMPLES for step in range(EXAMPLES))
    return {
        "curriculum": curriculum,
        "name": _free_name(view, curriculum),
        "chapters": sum(map(bool, outline.chapters)),
        "sections": sum(map(bool, outline.sections)),
        "examples": [curriculum.exercises[position] for position in spread],
    }


def _free_name(view: View, curriculum: Curriculum) -> str:
    """A dropped folder gives its name. A name that is taken gets a number."""
    uploads = view.workspace.store.uploads
    folders = {name.partition("/")[:2] for name in uploads.names(view.get("upload"))}
    folder, slash = folders.pop()
    base = folder if slash and not folders and not curriculum.glossary else curriculum.name
    taken = {entry.name for entry in view.workspace.listing()}
    numbered = (f"{base} ({number})" for number in range(2, len(taken) + 3))
    return next(name for name in (base, *numbered) if name not in taken)


def _selects(view: View, found: "Preview") -> list[tuple[str, str, list[tuple[str, str]]]]:
    """The label, the address key and the options of each role."""
    headers = dict.fromkeys(each for table in found.tables for each in table.headers)
    options = [(CHOSEN + each, each) for each in headers if len(each) <= LONGEST_HEADER]
    selects = []
    for role, label in ROLE_NAMES.items():
        key = f"column.{role}"
        guess = next((table.roles[role] for table in found.tables if role in table.roles), "")
        automatic = "Guess" if view.get(key) else f"{guess} (guessed)" if guess else "None found"
        none = [] if role == "text" else [(CHOSEN, "No column")]
        selects.append((label, key, [("", automatic), *options, *none]))
    return selects

"""Each document handed to the reader of its format, and their exercises joined in order."""

from collections.abc import Iterable, Mapping
from importlib import import_module

from mathgraph.core import limits
from mathgraph.core.curriculum import Curriculum, Exercise
from mathgraph.core.errors import InputError
from mathgraph.core.messages import first_few
from mathgraph.core.progress import report
from mathgraph.core.readers import filetypes, table
from mathgraph.core.readers.folder import Document, File, Package, Parts, Repository, Unopened
from mathgraph.core.readers.names import placed, shared_depth, without_shared_top

# Moodle's Gitsync keeps each question in a file, beside one that names their category.
_CATEGORY_FILE = "gitsync_category"
_LISTED = 12


def read_documents(
    documents: Iterable[Document],
    name: str,
    title: str,
    book: str | None,
    columns: Mapping[str, str],
) -> Curriculum:
    """A document that can't be read is skipped with a note, unless there is nothing else.

    Messages call the source `name`, and the curriculum is called `title`.
    """
    found: list[tuple[Document, Curriculum]] = []
    problems: list[str] = []
    others: list[str] = []
    categories: dict[Parts, Parts] = {}
    count = characters = 0
    for document in documents:
        if isinstance(document, File) and document.path and not _may_hold_exercises(document.name):
            others.append(document.name)
            continue
        report(f"Reading {document.name}")
        try:
            if isinstance(document, File) and document.path[-1:] == (_CATEGORY_FILE,):
                from mathgraph.core.readers.moodle import category_in

                categories[document.path[:-1]] = category_in(document.data(), document.name)
                continue
            curriculum = _read(document, book, columns)
        except InputError as error:
            if isinstance(error, limits.LimitError) or isinstance(document, Repository):
                raise
            problems.append(str(error))
            continue
        if not curriculum.exercises:
            problems.append(" ".join([f"{document.name} holds no exercises.", *curriculum.notes]))
            continue
        found.append((document, curriculum))
        count += len(curriculum)
        characters += sum(len(each.instruction) + len(each.text) for each in curriculum.exercises)
        limits.check_exercises(count, name)
        limits.check_room(characters, name, "characters of text")
    notes = [f"Skipped: {problem}" for problem in problems]
    if others:
        notes.append(f"Skipped files of kinds that Mathgraph doesn't read: {first_few(others)}.")
    if found:
        return _joined(found, categories, title, notes)
    if len(problems) == 1:
        raise InputError(problems[0])
    raise InputError(" ".join([f"{name} holds no exercises that Mathgraph can read.", *notes[:4]]))


def _may_hold_exercises(name: str) -> bool:
    return filetypes.suffix_of(name) in filetypes.ACCEPTED or filetypes.has_advice(name)


def _read(document: Document, book: str | None, columns: Mapping[str, str]) -> Curriculum:
    if isinstance(document, Unopened):
        raise document.error
    if isinstance(document, Repository):
        return import_module(f"{__package__}.openstax").read(document.root, book)
    if isinstance(document, Package):
        return import_module(f"{__package__}.qti").read_package(document)
    assert isinstance(document, File)
    suffix = filetypes.suffix_of(document.name)
    if suffix in (*filetypes.TABLES, ""):
        return table.read(document.data(), document.name, columns)
    if suffix not in filetypes.READERS:
        raise filetypes.unreadable(document.name)
    data = document.data()
    filetypes.refuse_other_content(data, document.name)
    return import_module(f"{__package__}.{filetypes.READERS[suffix]}").read(data, document.name)


def _joined(
    found: list[tuple[Document, Curriculum]],
    categories: Mapping[Parts, Parts],
    name: str,
    skips: list[str],
) -> Curriculum:
    documents = [document for document, _ in found]
    shared = shared_depth(document.path for document in documents)
    declared = without_shared_top([categories.get(each.path[:-1], ()) for each in documents])
    exercises: list[Exercise] = []
    glossary: dict[str, str] = {}
    for (document, curriculum), category in zip(found, declared, strict=True):
        path = document.path[shared:]
        if len(curriculum) == 1 and document.name.lower().endswith(".xml"):
            path = path[:-1]  # The file's name is that of its one question.
        exercises += placed(curriculum.exercises, category or path)
        glossary |= curriculum.glossary
    notes = [*skips, *_folded_notes(found)]
    if len(found) > 1:
        counts = ", ".join(f"{document.name} ({len(each):,})" for document, each in found[:_LISTED])
        detail = f": {counts}" if len(found) <= _LISTED else ""
        notes.insert(0, f"Read {len(exercises):,} exercises from {len(found):,} files{detail}.")
    elif isinstance(documents[0], Repository):
        name = found[0][1].name
    return Curriculum(name, tuple(exercises), glossary, tuple(notes))


def _folded_notes(found: list[tuple[Document, Curriculum]]) -> list[str]:
    """What many files share, such as a copyright line, is said once and hides nothing else."""
    names: dict[str, list[str]] = {}
    for document, curriculum in found:
        for note in curriculum.notes:
            rest = note.removeprefix(f"{document.name}: ")
            names.setdefault(rest, []).extend([document.name] if rest != note else [])
    return [f"{first_few(each, 3)}: {note}" if each else note for note, each in names.items()]

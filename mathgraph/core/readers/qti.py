"""QTI packages and Common Cartridges: the questions of every quiz and bank, each read once."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

from mathgraph.core import limits
from mathgraph.core.curriculum import Curriculum, Exercise
from mathgraph.core.errors import InputError
from mathgraph.core.messages import first_few
from mathgraph.core.progress import report
from mathgraph.core.readers import qti1, qti2
from mathgraph.core.readers.filetypes import PACKAGE_XML, stem_of, suffix_of
from mathgraph.core.readers.folder import MANIFEST, Package
from mathgraph.core.readers.markup import one_line, tag_of
from mathgraph.core.readers.names import natural_key
from mathgraph.core.readers.qti_item import Item
from mathgraph.core.readers.xml import Element, parse_xml

QUESTION_ROOTS = ("questestinterop", "assessmentitem")

# An id this long was generated to be unique. A short one such as “q1” may recur in another quiz.
_UNIQUE_LENGTH = 16
_CANVAS_OWN = "non_cc_assessments/"


@dataclass
class _Contents:
    """The items of each file by its path, and what the files say of one another."""

    items: dict[str, list[Item]] = field(default_factory=dict)
    places: dict[str, tuple[str, ...]] = field(default_factory=dict)
    holders: dict[str, str] = field(default_factory=dict)
    wanted_banks: list[str] = field(default_factory=list)

    def add(self, path: str, root: Element) -> bool:
        """Whether the file is QTI."""
        match tag_of(root):
            case "questestinterop":
                self.items[path] = list(qti1.items(root))
                self.holders[path] = next((each.get("ident", "") for each in root), "")
                self.wanted_banks += qti1.outside_banks(root)
            case "assessmentitem":
                self.items[path] = [qti2.item(root)]
            case "assessmenttest":
                for address, place in qti2.references(root):
                    self.places.setdefault(_resolved(address, path), place)
            case _:
                return False
        return True


def read_file(root: Element, name: str) -> Curriculum:
    contents = _Contents()
    contents.add(name, root)
    return _curriculum(name, [(item, "") for item in contents.items[name]], [])


def read_package(package: Package) -> Curriculum:
    contents = _Contents()
    notes: list[str] = []
    others: list[str] = []
    listed: dict[str, str] = {}
    for number, (path, file) in enumerate(package.files.items()):
        report(f"Reading {package.name}", number / len(package.files))
        try:
            root = parse_xml(file.data(), file.name) if suffix_of(path) in PACKAGE_XML else None
        except limits.LimitError:
            raise
        except InputError as error:
            notes.append(f"Skipped: {error}")
            continue
        if root is not None and path.lower() == MANIFEST:
            listed = _listed_files(root)
        elif root is None or not contents.add(path, root):
            others.append(path)
    _drop_cartridge_copies(contents)
    missing = [path for path in contents.places if path not in package.files]
    missing += sorted(set(contents.wanted_banks) - set(contents.holders.values()))
    if missing:
        notes.append(
            f"{package.name} draws on questions or banks that it doesn't hold: "
            f"{first_few(missing)}. Export them too, or export the whole course."
        )
    if others:
        names = first_few(sorted(others))
        notes.append(f"Skipped in {package.name}: files that hold no QTI questions ({names}).")
    unlisted = sorted(contents.items, key=lambda path: natural_key(path.split("/")))
    items = [
        (replace(item, place=contents.places.get(path, item.place)), listed.get(path, ""))
        for path in dict.fromkeys([*contents.places, *listed, *unlisted])
        for item in contents.items.get(path, ())
    ]
    return _curriculum(package.name, items, notes)


def _resolved(address: str, beside: str) -> str:
    address = unquote(address).replace("\\", "/")
    return posixpath.normpath(posixpath.join(posixpath.dirname(beside), address))


def _listed_files(manifest: Element) -> dict[str, str]:
    """The files in the course's order, each with the title of its module, or ""."""
    resources = {each.get("identifier"): each for each in manifest.iter("{*}resource")}
    modules: dict[str | None, str] = {}
    for entry in manifest.iterfind("{*}organizations//{*}item[@identifierref]"):
        titles = [each.findtext("{*}title") or "" for each in entry.iterancestors("{*}item")]
        module = next(filter(None, map(one_line, reversed(titles))), "")
        modules.setdefault(entry.get("identifierref"), module)
    listed: dict[str, str] = {}
    for identifier in dict.fromkeys([*modules, *resources]):
        if (resource := resources.get(identifier)) is None:
            continue
        needed = (
            resources.get(each.get("identifierref")) for each in resource.iter("{*}dependency")
        )
        for holder in (resource, *(each for each in needed if each is not None)):
            for element in holder.iter():
                if address := element.get("href"):
                    listed.setdefault(_resolved(address, ""), modules.get(identifier, ""))
    return listed


def _drop_cartridge_copies(contents: _Contents) -> None:
    """Canvas writes each quiz twice: in full, and reduced to what Common Cartridge allows.

    The reduced copy gives each question the id of its original in the bank.
    """
    full = [path for path in contents.items if path.startswith(_CANVAS_OWN)]
    quizzes = {contents.holders.get(path) for path in full}
    known = {
        key for path in full for item in contents.items[path] for key in (item.id, item.original)
    }
    for path, holder in contents.holders.items():
        if holder in quizzes and not path.startswith(_CANVAS_OWN):
            contents.items[path] = [item for item in contents.items[path] if item.id not in known]


def _curriculum(name: str, items: Iterable[tuple[Item, str]], notes: list[str]) -> Curriculum:
    exercises: list[Exercise] = []
    seen: set[tuple[str, str]] = set()
    skipped: dict[str, list[str]] = {}
    for item, module in items:
        label = f"“{item.title or item.id}”"
        identity = item.id, item.text if len(item.id) < _UNIQUE_LENGTH else ""
        if not item.text:
            skipped.setdefault("items that ask nothing", []).append(label)
        elif item.id and identity in seen:
            skipped.setdefault("second copies of a question under the same id", []).append(label)
        else:
            seen.add(identity)
            exercises.append(_exercise(item, module))
    own = [f"Skipped in {name}: {why} ({first_few(labels)})." for why, labels in skipped.items()]
    return Curriculum(stem_of(name), tuple(exercises), notes=(*own, *notes))


def _exercise(item: Item, module: str) -> Exercise:
    kind = re.sub(r"^cc\.|\.v0p1$|_question$", "", item.kind).replace("_", " ").lower()
    extra = {"title": item.title, "question type": kind}
    return Exercise(
        item.text,
        id=one_line(item.id),
        instruction=item.instruction,
        chapter=module,
        section=" › ".join(item.place),
        extra={column: value for column, value in extra.items() if value},
    )

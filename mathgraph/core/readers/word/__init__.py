"""Word worksheets: headings give the outline, and numbered items are the exercises."""

import posixpath
import re
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import pairwise

from mathgraph.core.curriculum import Curriculum, Exercise
from mathgraph.core.messages import first_few
from mathgraph.core.readers.archive import damaged, open_zip
from mathgraph.core.readers.filetypes import stem_of
from mathgraph.core.readers.instructions import SharedLine
from mathgraph.core.readers.layout import picture, tidy
from mathgraph.core.readers.word.asides import split_objectives
from mathgraph.core.readers.word.headings import ANSWER, CHAPTER
from mathgraph.core.readers.word.roles import LETTER, Role, with_roles
from mathgraph.core.readers.word.runs import OLD_EQUATION
from mathgraph.core.readers.word.styles import Styles
from mathgraph.core.readers.word.text import Line, lines
from mathgraph.core.readers.word.unnumbered import numbered_by_guess
from mathgraph.core.readers.xml import Element, parse_xml

_ORIGIN = re.compile(r"(?i)\(?from ((?:unit|chapter|lesson|grade) \d[^()]{0,40})\)?")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b|CC[ -]BY")
_RULED_LINE = re.compile(r"[\s_.…-]*")
_WORDS = rb"<(?:\w+:)?t(?: [^<>]*)?>[^<]*?[A-Za-z]{2}"
_OTHER_PARTS = (
    ("page headers and footers", r"/(?:header|footer)\d*\.xml$", _WORDS),
    ("footnotes", r"/(?:foot|end)notes\.xml$", _WORDS),
    ("embedded documents", r"\.(?:docx?|mht|html?|rtf)$", b""),
)
_SKIPPED = {
    Role.COPYRIGHT: "a copyright line",
    Role.NAME_LINE: "a line for the student’s name",
    Role.ANSWER_KEY: "an answer key",
    Role.OBJECTIVE: "learning objectives",
    Role.TEXT: "text outside any numbered item",
    Role.EXERCISE: "an empty item",
}


@dataclass
class _Item:
    label: str
    headings: dict[int, str]
    instruction: list[str]
    lines: list[str] = field(default_factory=list)
    extra: dict[str, str] = field(default_factory=dict)
    in_solution: bool = False

    def add(self, line: Line) -> None:
        """Answers and “from Unit 1, Lesson 3” are kept beside the text, out of every measure."""
        answer = ANSWER.match(line.text)
        self.in_solution &= not self._is_next_part(line)
        if origin := _ORIGIN.fullmatch(line.text):
            self.extra["from"] = origin[1]
        elif answer or self.in_solution:
            given = line.text[answer.end() :] if answer else line.labelled
            self.extra["answer"] = f"{self.extra.get('answer', '')} {given.strip('_')}".strip()
            self.in_solution |= not given or line.text.lower().startswith("solution")
        elif line.label or not _RULED_LINE.fullmatch(line.text):
            self.lines.append(line.labelled)

    def _is_next_part(self, line: Line) -> bool:
        """Each part may have an “Answer:” of its own. A solution only repeats their letters."""
        parts = {found[0] for each in self.lines if (found := LETTER.match(each))}
        found = LETTER.match(line.labelled)
        return bool(parts and found and found[0].strip("(.) ") > max(parts).strip("(.) "))


def read(data: bytes, name: str) -> Curriculum:
    archive = open_zip(data, name)
    found, objectives = split_objectives(_lines(archive, name))
    notes = []
    items, skipped = _items(found)
    if not items:
        items, skipped = _items(numbered_by_guess(found))
        notes.append(
            f"{name} has no numbered items (1., 2., …), so its exercises were told by their labels "
            "or wording. Number them to be sure of the result."
            if items
            else "Number its exercises (1., 2., …), by hand or as a Word list."
        )
    skipped[Role.EXERCISE] = [item.label for item in items if not item.lines]
    skipped[Role.OBJECTIVE] = [line.labelled for line in objectives]
    exercises = _exercises([item for item in items if item.lines])
    notes += [
        f"{name}: skipped {_SKIPPED[role]} ({first_few(map(_quoted, texts), 3)})."
        for role, texts in skipped.items()
        if texts
    ]
    if unread := _unread(archive):
        notes.append(f"{name}: did not read the {' or '.join(unread)}.")
    if count := sum(exercise.text.count(OLD_EQUATION) for exercise in exercises):
        notes.append(
            f"{name}: {count:,} of its equations are MathType or Equation Editor 3 objects, which "
            f"are shown as {OLD_EQUATION}. Convert them to Word equations to have them read."
        )
    return Curriculum(stem_of(name), exercises, notes=tuple(notes))


def _unread(archive: zipfile.ZipFile) -> list[str]:
    """The kinds of part that hold words outside the document's body."""
    return [
        kind
        for kind, path, content in _OTHER_PARTS
        if any(
            re.search(path, each) and re.search(content, archive.read(each))
            for each in archive.namelist()
        )
    ]


def _lines(archive: zipfile.ZipFile, name: str) -> list[Line]:
    def part(path: str) -> Element | None:
        is_there = path in archive.NameToInfo
        return parse_xml(archive.read(path), f"{name} (its {path})") if is_there else None

    relationships = part("_rels/.rels")
    targets = (
        each.get("Target", "").lstrip("/")
        for each in (() if relationships is None else relationships)
        if each.get("Type", "").endswith("/officeDocument")
    )
    main = next(targets, "word/document.xml")
    document = part(main)
    body = None if document is None else document.find("{*}body")
    if body is None:
        raise damaged(name)
    folder = posixpath.dirname(main)
    styles = Styles(part(f"{folder}/styles.xml"), part(f"{folder}/numbering.xml"))
    found = [line for line in lines(body, styles) if line.text or line.number is not None]
    # Word's AutoCorrect turns the label (c) into a copyright sign.
    return found[:1] + [
        replace(line, text=f"(c){line.text[1:]}")
        if line.text.startswith("©")
        and before.text.startswith("(b)")
        and not _YEAR.search(line.text)
        else line
        for before, line in pairwise(found)
    ]


def _items(found: list[Line]) -> tuple[list[_Item], dict[Role, list[str]]]:
    items: list[_Item] = []
    skipped: dict[Role, list[str]] = defaultdict(list)
    headings: dict[int, str] = {}
    instruction: list[str] = []
    current: _Item | None = None
    for role, line in with_roles(found):
        if role == Role.HEADING:
            level = line.heading or 0
            above = {each: text for each, text in headings.items() if each < level}
            headings = above | {level: " ".join(line.labelled.split())}
            current, instruction = None, []
        elif role == Role.EXERCISE:
            current = _Item(line.label, headings, instruction, [line.text] if line.text else [])
            items.append(current)
        elif role == Role.INSTRUCTION and current:
            current, instruction = None, [line.labelled]
        elif role == Role.TEXT and current:
            current.add(line)
        elif role == Role.INSTRUCTION or (role == Role.TEXT and instruction):
            instruction.append(line.labelled)
        elif role == Role.ANSWER_KEY:
            current, instruction = None, []
            skipped[role] = skipped[role] or [line.labelled]
        else:
            skipped[role].append(line.labelled)
            # A publisher's logo stands above its copyright line.
            if role == Role.COPYRIGHT and current and current.lines[1:][-1:] == [picture("")]:
                current.lines.pop()
    return items, skipped


def _exercises(items: list[_Item]) -> tuple[Exercise, ...]:
    chapter_level, section_level = _outline_levels(items)
    exercises = []
    instruction: list[str] | None = None
    shared = SharedLine()
    for item in items:
        if item.instruction is not instruction:
            instruction = item.instruction
            shared = SharedLine.of(tidy("\n".join(instruction)))
        text = tidy("\n".join(item.lines))
        exercises.append(
            Exercise(
                text,
                instruction=shared.take(text),
                chapter=item.headings.get(chapter_level, ""),
                section=item.headings.get(section_level, ""),
                extra={key: value for key, value in item.extra.items() if value},
            )
        )
    return tuple(exercises)


def _outline_levels(items: list[_Item]) -> tuple[int, int]:
    """The heading levels that give chapters and sections; -1 where there is none."""
    used: dict[int, set[str]] = defaultdict(set)
    for item in items:
        for level, text in item.headings.items():
            used[level].add(text)
    levels = sorted(used)

    def names_chapters(level: int) -> bool:
        return any(CHAPTER.match(text) for text in used[level])

    # A lone heading above the outline is the document's title.
    while len(levels) > 1 and len(used[levels[0]]) == 1 and not names_chapters(levels[0]):
        if levels[0] and len(levels) == 2 and not names_chapters(levels[1]):
            break
        levels.pop(0)
    if len(levels) > 1:
        return levels[0], levels[1]
    if not levels:
        return -1, -1
    return (levels[0], -1) if names_chapters(levels[0]) else (-1, levels[0])


def _quoted(text: str) -> str:
    line = " ".join(text.split())
    return f"“{line[:60]}{'…' * (len(line) > 60)}”"

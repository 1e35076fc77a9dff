"""A curriculum from a table with one exercise a row, and the table that reads back as it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from mathgraph.core import limits
from mathgraph.core.curriculum import KINDS, Curriculum, Exercise
from mathgraph.core.errors import InputError
from mathgraph.core.formulas.delimiters import normalize
from mathgraph.core.messages import first_few
from mathgraph.core.progress import report
from mathgraph.core.readers.columns import ROLES, Header, find_header, is_header, key, plain, tidy
from mathgraph.core.readers.filetypes import stem_of
from mathgraph.core.readers.names import is_default_sheet, placed
from mathgraph.core.readers.sheets import Sheet, read_sheets
from mathgraph.core.tables import Table, unguarded

COLUMNS = (*ROLES, "terms")
# An empty chapter or section cell repeats the one above, so “none” needs a word of its own.
NONE = "(none)"

# What a spreadsheet makes of “-3 + x” and of “3/4”.
_REINTERPRETED = re.compile(r"#(NAME\?|VALUE!|REF!|DIV/0!|ERROR!)|\d{4}-\d\d-\d\d( 00:00:00)?")
_ANSWER_SHEET = re.compile(r"(?i)\b(?:answers?|key|solutions?)\b")
_KINDS = {key(kind) + plural: kind for kind in KINDS for plural in ("", "s")} | {
    "workedexample": "example",
    "readinessquiz": "readiness",
    "reviewexercise": "review",
    "chapterreview": "review",
    "practicetest": "test",
    "chaptertest": "test",
}


def read(data: bytes, name: str, columns: Mapping[str, str] | None = None) -> Curriculum:
    notes: list[str] = []
    problems: list[str] = []
    found: dict[str, list[Exercise]] = {}
    sheets = read_sheets(data, name, is_header)
    for sheet in sheets:
        if sheet.hidden and not all(each.hidden for each in sheets):
            notes.append(f"Skipped {sheet.label(name)}: it is hidden.")
            continue
        header = find_header(sheet, columns or {})
        if problem := header.problem(sheet, name):
            if header.rivals:
                raise InputError(problem)
            problems.append(problem)
        elif exercises := _exercises(sheet, header, name, notes):
            if _ANSWER_SHEET.search(sheet.name) and _repeats(exercises, found.values()):
                notes.append(f"Skipped {sheet.label(name)}: it repeats exercises as an answer key.")
                continue
            found[sheet.name] = exercises
            if above := list(sheet.numbers[: header.index]):
                notes.append(f"Skipped what is above the header in {_places(sheet, name, above)}.")
            notes += _column_notes(header, name)
        else:
            column = header.names[header.roles["text"]]
            problems.append(f"{sheet.label(name)} has no exercises under the header “{column}”.")
    if not found:
        raise InputError(" ".join(problems[:3]))
    notes += [f"Skipped: {problem}" for problem in problems]
    everything = (
        exercise
        for title, exercises in found.items()
        for exercise in placed(
            exercises, [] if len(found) == 1 or is_default_sheet(title) else [title]
        )
    )
    return Curriculum(stem_of(name), tuple(everything), notes=tuple(dict.fromkeys(notes)))


def _repeats(exercises: list[Exercise], sheets: Iterable[list[Exercise]]) -> bool:
    texts = {each.text for sheet in sheets for each in sheet}
    return all(each.text in texts for each in exercises)


def _exercises(sheet: Sheet, header: Header, name: str, notes: list[str]) -> list[Exercise]:
    _check_widths(sheet, header, name)
    label, prose = cache(tidy), cache(_prose)
    # A role with no column reads the empty cell that is added to each row.
    id_at, chapter_at, section_at, kind_at, instruction_at, text_at, skills_at = (
        header.roles.get(role, -1) for role in ROLES
    )
    limits.check_exercises(sum(bool(row[text_at]) for row in sheet.rows[header.index + 1 :]), name)
    extras = _extra_columns(header)
    header_row = sheet.rows[header.index]
    exercises: list[Exercise] = []
    textless: list[int] = []
    reinterpreted: list[int] = []
    chapter = section = ""
    for index in range(header.index + (not _is_bare_list(header)), len(sheet.rows)):
        if not index % 5000:
            report(f"Reading {name}", index / len(sheet.rows))
        if sheet.rows[index] == header_row and len(header_row) > 1:
            continue
        row = (*sheet.rows[index], "")
        if (written := label(row[chapter_at])) and written != chapter:
            chapter, section = written, ""
        section = label(row[section_at]) or section
        if (
            length := len(row[instruction_at]) + len(row[text_at])
        ) > limits.MAX_EXERCISE_CHARACTERS:
            limits.check_exercise_length(length, sheet.place(name, index))
        text = "" if (sheet.numbers[index], text_at) in sheet.merged else _prose(row[text_at])
        if not text:
            if any(
                cell.strip() for at, cell in enumerate(row) if at not in (chapter_at, section_at)
            ):
                textless.append(sheet.numbers[index])
            continue
        if _REINTERPRETED.fullmatch(text):
            reinterpreted.append(sheet.numbers[index])
        exercises.append(
            Exercise(
                text,
                tidy(row[id_at]),
                prose(row[instruction_at]),
                "" if chapter == NONE else chapter,
                "" if section == NONE else section,
                _KINDS.get(key(row[kind_at])) or label(row[kind_at]),
                tuple(filter(None, map(str.strip, label(row[skills_at]).split(";")))),
                {title: value for title, at in extras if (value := _cell(row[at]))},
            )
        )
    if textless:
        notes.append(f"Skipped what has no text of its own in {_places(sheet, name, textless)}.")
    if reinterpreted:
        notes.append(
            f"The spreadsheet turned a text into an error or a date in "
            f"{_places(sheet, name, reinterpreted)}. Format the column as Text, and type it again."
        )
    return exercises


def _is_bare_list(header: Header) -> bool:
    """A list with no header can only be chosen by its first exercise, which must not be lost."""
    first, *others = header.names
    return not (others or is_header(first)) and bool(re.search(r" .*[.?=]|\d ?[-+×÷*/]", first))


def _places(sheet: Sheet, name: str, numbers: list[int]) -> str:
    unit = sheet.unit if len(numbers) == 1 else f"{sheet.unit}s"
    return f"{sheet.label(name)}, {unit} {first_few(map(str, numbers))}"


def _column_notes(header: Header, name: str) -> Iterator[str]:
    """What was made of the columns, where their headers don't say so themselves."""
    named = {role: header.names[column] for role, column in header.roles.items()}
    if guesses := [f"“{title}” as {role}" for role, title in named.items() if key(title) != role]:
        yield f"In {name}, read {', '.join(guesses)}."
    if "terms" in map(key, header.names) and header.names[: len(COLUMNS)] != COLUMNS:
        yield f"Skipped the terms column of {name}: terms are found in the exercises' text."


def _check_widths(sheet: Sheet, header: Header, name: str) -> None:
    """In a text file, a cell past the header's last means that a delimiter split a text."""
    width = sheet.widths[header.index]
    if sheet.name or width == len(header.names):
        return
    for index in range(header.index + 1, len(sheet.rows)):
        if "".join(sheet.rows[index][width:]).strip():
            raise InputError(
                f"{sheet.place(name, index)} has {sheet.widths[index]} cells, but the header has "
                f"{width}. Put quotation marks around a text that holds a comma or semicolon, "
                "or give every column a header."
            )


def _extra_columns(header: Header) -> list[tuple[str, int]]:
    """One that has a role's name but not the role is renamed, so that an export reads back."""
    return [
        (f"{title} (other)" if key(title) in ROLES else title, at)
        for at, title in enumerate(header.names)
        if at not in header.roles.values() and key(title) != "terms"
    ]


def _cell(cell: str) -> str:
    if "\r" in cell:
        cell = cell.replace("\r\n", "\n").replace("\r", "\n")
    return unguarded(plain(cell).strip())


def _prose(cell: str) -> str:
    return normalize(_cell(cell)).strip()


def curriculum_table(curriculum: Curriculum, terms_of: Callable[[int], Sequence[str]]) -> Table:
    """`terms_of` gives the terms of the exercise at a position."""

    def rows() -> Iterator[list[str]]:
        above = Exercise("")
        for position, each in enumerate(curriculum.exercises):
            if each.chapter != above.chapter:
                above = replace(above, section="")
            yield [
                each.id,
                each.chapter or (NONE if above.chapter else ""),
                each.section or (NONE if above.section else ""),
                each.kind,
                each.instruction,
                each.text,
                ";".join(each.skills),
                ";".join(terms_of(position)),
                *(each.extra.get(column, "") for column in curriculum.extra_columns),
            ]
            above = each

    return Table((*COLUMNS, *curriculum.extra_columns), rows())

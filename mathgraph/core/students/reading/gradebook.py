"""A gradebook: one row a student and one column an exercise, or the other way round."""

import re

import numpy as np

from mathgraph.core.arrays import Ints
from mathgraph.core.errors import InputError
from mathgraph.core.readers.columns import ROWS_TO_JUDGE, tidy
from mathgraph.core.students.reading.grid import (
    Cells,
    ExerciseIds,
    Grid,
    Part,
    folded,
    is_heading,
    mapped,
    roles_in,
    taken,
)
from mathgraph.core.students.reading.scores import UNREADABLE, correctness, score

GRADEBOOK = "gradebook"

_SUMMARY = re.compile(
    r"((class|grand|overall|item) )?(sub)?"
    r"(totals?|averages?|avg|mean|median|sum|count|std|sd|percent(age)?|%|overall)(\W.*)?"
    r"|points|marks|score|weight"
)
# A whole label that says it is an exercise, with no room in it for a name or a student's number.
_CALLED_AN_EXERCISE = re.compile(
    r"(q|ex|item|question|exercise|problem|task)[ ._#-]?\d{1,3}(\.\d\d?)?[a-h]?", re.IGNORECASE
)


def read_gradebook(grid: Grid, ids: ExerciseIds) -> Part | None:
    """None if no row looks like a gradebook's header."""
    grid, header = _header(grid, ids)
    if header is None:
        return _unmatched(grid)
    exercise = ids.positions(grid.cells[header])
    columns = np.argsort(exercise, kind="stable")[(exercise < 0).sum() :]
    rows = grid.body(header)
    named = _students_column(grid, header, rows)
    labels = mapped(grid.cells[rows][:, range(columns.min()) if named is None else [named]], folded)
    if grid.is_turned and mapped(labels, _is_no_name, bool).all():
        return None  # A list of exercises with their points, or a log without its students.
    is_most = mapped(labels, lambda label: "most" in roles_in([label]), bool).any(axis=1)
    is_summary = is_most | mapped(labels, _is_summary, bool).any(axis=1)
    if named is not None and (labels != "").any():
        is_summary |= labels[:, 0] == ""
    most = grid.cells[rows[is_most][0], columns] if is_most.any() else None
    rows, labels = rows[~is_summary], labels[~is_summary]
    has_names = named is not None and (labels != "").all()
    student = labels[:, 0] if has_names else np.array([grid.place(row, 0) for row in rows], object)

    notes = []
    if skipped := (is_summary & ~is_most).sum():
        notes.append(f"Totals, averages and rows without a student were left out: {skipped:,}.")
    if repeats := len(student) - len(set(student)):
        notes.append(f"Rows that repeat a student count as later attempts: there are {repeats:,}.")
    positions = np.tile(exercise[columns], len(rows))
    correct, score_notes = correctness(
        grid.cells[np.ix_(rows, columns)].ravel(),
        positions,
        None if most is None else np.tile(most, len(rows)),
        lambda at: grid.place(rows[at // len(columns)], columns[at % len(columns)]),
    )
    is_answer = ~np.isnan(correct)
    answers = taken(
        {"student": np.repeat(student, len(columns)), "exercise": positions, "correct": correct},
        is_answer,
    )
    # Where no heading says which column has the students, it may be any before the exercises.
    others = np.flatnonzero(exercise < 0)
    unmatched = _scored(
        grid, header, rows, others[others > columns.min()] if named is None else others
    )
    # A few students' numbers may equal numeric ids by chance, which proves nothing of the others.
    are_exercises = ids.worded_in(grid.cells[header]) or len(columns) > len(unmatched)
    shown = unmatched if are_exercises else _called_exercises(unmatched)
    return Part(
        GRADEBOOK, answers, is_answer.sum(), sum(unmatched.values()), shown, notes + score_notes
    )


def _students_column(grid: Grid, header: int, rows: Ints) -> int | None:
    """Of “Name” and “ID”, the one that tells more students apart."""
    claims = [] if grid.is_turned else roles_in(grid.cells[header]).get("student", [])
    return max(claims, key=lambda column: len(set(grid.cells[rows, column])), default=None)


def _is_no_name(label: str) -> bool:
    return is_heading(label) or _is_summary(label)


def _is_summary(label: str) -> bool:
    return bool(_SUMMARY.fullmatch(label))


def _header(grid: Grid, ids: ExerciseIds) -> tuple[Grid, int | None]:
    """The grid, turned if the exercises run down it, and the row that holds their ids."""
    top, side = grid.cells[:ROWS_TO_JUDGE], grid.cells.T[:3]
    names_students = ["student" in roles_in(row) for row in top]
    across = [_count_ids(row, ids, sure) for row, sure in zip(top, names_students, strict=True)]
    header = int(np.argmax(across))
    if across[header] and names_students[header]:
        return grid, header
    down = [
        _count_ids(column, ids, "exercise" in roles_in(column[:ROWS_TO_JUDGE]), any(names_students))
        for column in side
    ]
    if max(down) > across[header]:
        return grid.turned(), int(np.argmax(down))
    for number, column in enumerate(side):
        found = column[ids.positions(column) >= 0]
        if len(found) > 2 * len(set(found)) and ids.worded_in(found):
            raise InputError(
                f"{grid.place(0, number)}: this looks like a log with one row an answer. Put the "
                "headings “student”, “exercise” and “correct” above its columns."
            )
    return grid, header if across[header] else None


def _count_ids(cells: Cells, ids: ExerciseIds, is_sure: bool, needs_words: bool = False) -> int:
    """How many exercises a row names. Scores and students' numbers can pass for numeric ids."""
    found = [tidy(cell) for cell in cells[ids.positions(cells) >= 0]]
    distinct = set(found)
    is_telling = ids.worded_in(cells) or (not needs_words and len(distinct - {"0", "1"}) > 1)
    return len(distinct) if (is_sure or is_telling) and len(found) <= 2 * len(distinct) else 0


def _scored(grid: Grid, header: int, rows: Ints, columns: Ints) -> dict[str, int]:
    """Of these columns, those that hold scores: their headings, and how many scores."""
    counts = {}
    for column in columns:
        heading = tidy(grid.cells[header, column])
        if heading and not is_heading(heading) and not _is_summary(heading.casefold()):
            scores = mapped(grid.cells[rows, column], score, float)
            if UNREADABLE not in scores and (count := int((scores >= 0).sum())):
                counts[heading] = count
    return counts


def _unmatched(grid: Grid) -> Part | None:
    """A gradebook of other exercises. Nothing tells whether its headings are the students."""
    for header, row in enumerate(grid.cells[:ROWS_TO_JUDGE]):
        roles = roles_in(row)
        if "student" in roles and "exercise" not in roles:
            counts = _scored(grid, header, grid.body(header), np.arange(len(row)))
            return Part(GRADEBOOK, {}, 0, sum(counts.values()), _called_exercises(counts))
    return None


def _called_exercises(counts: dict[str, int]) -> dict[str, int]:
    return {label: count for label, count in counts.items() if _CALLED_AN_EXERCISE.fullmatch(label)}

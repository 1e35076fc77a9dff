"""What the readers of logs and of gradebooks share."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from mathgraph.core.arrays import Ints
from mathgraph.core.curriculum import Curriculum
from mathgraph.core.errors import InputError
from mathgraph.core.outline import numbered
from mathgraph.core.readers.columns import key, tidy
from mathgraph.core.readers.sheets import Sheet

Cells = NDArray[Any]
Columns = dict[str, Cells]
Place = Callable[[int], str]

# Each role's headings, best first.
_HEADINGS = {
    "student": "anon student id, student id, student, student number, students, user id, "
    "learner id, learner, pupil id, pupil, participant id, participant, person id, person, "
    "subject id, respondent id, respondent, examinee, candidate, sis user id, id number, sid, "
    "username, user, email, email address, student name, full name, name, id",
    "exercise": "exercise, exercise id, problem name, problem id, item id, question id, task id, "
    "qid, item, problem, question, task, exercise name, item name, question name, step name",
    "correct": "correct, is correct, first attempt, correct first attempt, outcome, correctness, "
    "score, result, points, points earned, mark, marks, credit, right, success, grade, resp, "
    "response, answer",
    "most": "points possible, possible points, max points, max score, max marks, maximum points, "
    "maximum score, maximum, out of, possible",
    "time": "first transaction time, timestamp, date time, date and time, answered at, "
    "submitted at, time, step start time, start time, created at, submitted, order, order id, "
    "sequence",
    "date": "date, day",
}
_MEANING = {
    key(heading): (role, rank)
    for role, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(", "))
}


def is_heading(cell: str) -> bool:
    return key(cell) in _MEANING


def roles_in(row: Sequence[str] | Cells) -> dict[str, list[int]]:
    """The columns that claim each role, best first."""
    claims = [(_MEANING[key(cell)], at) for at, cell in enumerate(row) if is_heading(cell)]
    roles: dict[str, list[int]] = {}
    for (role, _), column in sorted(claims):
        roles.setdefault(role, []).append(column)
    return roles


def mapped(cells: Cells, function: Callable[[str], Any], kind: type = object) -> Cells:
    """`function` of each cell, called once for each distinct value."""
    distinct, codes = numbered(cells.ravel().tolist())
    values: Cells = np.fromiter(map(function, distinct), dtype=kind, count=len(distinct))
    return values[codes].reshape(cells.shape)


def taken(columns: Columns, rows: Cells) -> Columns:
    return {name: column[rows] for name, column in columns.items()}


def folded(cell: str) -> str:
    return tidy(normalize("NFKC", cell)).casefold()


@dataclass(frozen=True)
class Grid:
    """A sheet's cells, perhaps with rows and columns exchanged."""

    cells: Cells
    sheet: Sheet
    file_name: str
    is_turned: bool = False

    @classmethod
    def of(cls, sheet: Sheet, number: int, file_name: str) -> "Grid":
        """The sheet is kept only to name places: by its number, and without a second copy."""
        bare = replace(sheet, name=sheet.name and f"#{number}", rows=[])
        return cls(np.array(sheet.rows, dtype=object), bare, file_name)

    def turned(self) -> "Grid":
        return Grid(self.cells.T, self.sheet, self.file_name, not self.is_turned)

    def place(self, row: int, column: int) -> str:
        row, column = (column, row) if self.is_turned else (row, column)
        return f"{self.sheet.place(self.file_name, row)}, column {column + 1}"

    def places(self, rows: Ints, column: int) -> Place:
        return lambda index: self.place(rows[index], column)

    def body(self, header: int) -> Ints:
        """The rows below the header, without the repeats of it that joined files have."""
        if not (self.is_turned or self.sheet.name):
            width = self.sheet.widths[header]
            beyond = np.argwhere(mapped(self.cells[header:, width:], tidy) != "")
            if len(beyond):
                raise InputError(
                    f"{self.place(header + beyond[0][0], width + beyond[0][1])}: this cell has "
                    "no heading. If a value holds a comma, put it in quotation marks."
                )
        is_repeat = (self.cells[header + 1 :] == self.cells[header]).all(axis=1)
        return header + 1 + np.flatnonzero(~is_repeat)


class ExerciseIds:
    """Finds an exercise by its id, in any letter case unless that is ambiguous."""

    def __init__(self, curriculum: Curriculum) -> None:
        self.known = curriculum.positions
        by_fold = {folded(each): position for each, position in self.known.items()}
        shared = Counter(map(folded, self.known))
        self._folded = {each: at for each, at in by_fold.items() if shared[each] == 1}

    def positions(self, cells: Cells) -> Ints:
        """-1 where a cell is no exercise's id."""
        return mapped(
            cells, lambda cell: self.known.get(tidy(cell), self._folded.get(folded(cell), -1)), int
        )

    def worded_in(self, cells: Cells) -> bool:
        """Whether a cell is an id, and no plain number: students and steps are numbered too."""
        words = [cell for cell in set(cells) if not tidy(cell).isdigit()]
        return bool((self.positions(np.array(words, dtype=object)) >= 0).any())


@dataclass(frozen=True)
class Part:
    """One sheet's `answers`: student, exercise (a position), correct, and perhaps time and skills.

    `unmatched_ids` lacks the labels that could be students'.
    """

    layout: str
    answers: Columns
    matched: int
    unmatched: int
    unmatched_ids: Mapping[str, int]
    notes: Sequence[str] = ()

"""A log with one row an answer, and DataShop's two exports, which are logs with more columns."""

import re
from collections import Counter

import numpy as np

from mathgraph.core.arrays import Ints
from mathgraph.core.errors import InputError
from mathgraph.core.outline import numbered
from mathgraph.core.readers.columns import ROWS_TO_JUDGE, key, tidy
from mathgraph.core.students.reading.grid import (
    Cells,
    Columns,
    ExerciseIds,
    Grid,
    Part,
    folded,
    mapped,
    roles_in,
    taken,
)
from mathgraph.core.students.reading.scores import correctness
from mathgraph.core.students.reading.times import moments

LOG, TRANSACTIONS, STEPS = "log", "DataShop transactions", "DataShop student-steps"
CARRIED = "skills:"

_NEEDED = {"student", "exercise", "correct"}
_KC_MODEL = re.compile(r"kc ?[(（](.+)[)）]", re.IGNORECASE)


def read_log(grid: Grid, ids: ExerciseIds) -> Part | None:
    """None if no row has a log's headings."""
    if (header := _header(grid)) is None:
        return None
    roles, rows = roles_in(grid.cells[header]), grid.body(header)
    headings = [tidy(cell) for cell in grid.cells[header]]
    layout = _layout(headings)
    column = _exercise_column(grid.cells, rows, roles["exercise"], headings, ids)
    labels = mapped(grid.cells[rows, column], tidy)
    student = mapped(grid.cells[rows, roles["student"][0]], folded)
    exercise = ids.positions(labels)
    if (exercise < 0).all() and ids.worded_in(student):
        raise InputError(
            f"{grid.place(header, column)}: this column matches no exercise, but the students’ "
            "column does. Are the two headings the wrong way round?"
        )
    is_unmatched = (exercise < 0) & (labels != "")
    # A row whose cells have slipped may have a student where the exercise should be.
    names = {name for name in set(student) if not name.isdigit()}
    unmatched = {x: n for x, n in Counter(labels[is_unmatched]).items() if folded(x) not in names}
    notes = []
    if blank := (labels == "").sum():
        notes.append(f"Rows that name no exercise were left out: there are {blank:,}.")

    matched = exercise >= 0
    rows, student, exercise = rows[matched], student[matched], exercise[matched]
    if len(nameless := rows[student == ""]):
        raise InputError(
            f"{grid.place(nameless[0], roles['student'][0])}: this answer has no student. "
            "Fill the cell in, or remove the row."
        )
    if len(set(student)) == len(student) > 1:
        notes.append("Every row has a different student. Is the students’ column headed “student”?")
    cells, outcome = grid.cells[rows], roles["correct"][0]
    most = cells[:, roles["most"][0]] if "most" in roles else None
    correct, score_notes = correctness(
        cells[:, outcome], exercise, most, grid.places(rows, outcome)
    )
    answers = {"student": student, "exercise": exercise, "correct": correct}
    counted: Ints = np.flatnonzero(~np.isnan(correct))
    if len(rows) and (clock := roles.get("time") or roles.get("date")):
        answers["time"], time_notes = moments(
            _times(cells, roles), student, grid.places(rows, clock[0])
        )
        counted = counted[np.argsort(answers["time"][counted], kind="stable")]
        notes += time_notes
    if layout == TRANSACTIONS:
        counted = _first_attempts(counted, student, cells, headings)
    answers = taken(answers | _carried(cells, headings), counted)
    return Part(layout, answers, len(rows), is_unmatched.sum(), unmatched, notes + score_notes)


def _header(grid: Grid) -> int | None:
    top = enumerate(map(roles_in, grid.cells[:ROWS_TO_JUDGE]))
    return next((index for index, roles in top if roles.keys() >= _NEEDED), None)


def _layout(headings: list[str]) -> str:
    keys = set(map(key, headings))
    if not {"anonstudentid", "problemname"} <= keys:
        return LOG
    return STEPS if keys & {"firstattempt", "correctfirstattempt"} else TRANSACTIONS


def _exercise_column(
    cells: Cells, rows: Ints, claims: list[int], headings: list[str], ids: ExerciseIds
) -> int:
    """The claim that matches the most rows."""

    def matches(column: int) -> int:
        labels = cells[rows, column]
        if key(headings[column]) == "stepname" and not ids.worded_in(labels):
            return -1
        return int((ids.positions(labels) >= 0).sum())

    return max(claims, key=matches) if len(claims) > 1 else claims[0]


def _times(cells: Cells, roles: dict[str, list[int]]) -> Cells:
    """The time column, joined with the date column where it holds only the time of day."""
    if "time" not in roles:
        return cells[:, roles["date"][0]]
    times = cells[:, roles["time"][0]]
    if "date" in roles and mapped(times, lambda x: bool(re.match(r" *\d\d?:", x)), bool).any():
        return cells[:, roles["date"][0]] + " " + times
    return times


def _carried(cells: Cells, headings: list[str]) -> Columns:
    """Each KC model's skills, joined by “~~”. A transaction export has a column for each."""
    models: Columns = {}
    for column, heading in enumerate(headings):
        if model := _KC_MODEL.fullmatch(heading):
            name, skills = CARRIED + model[1].strip(), mapped(cells[:, column], tidy)
            models[name] = models[name] + "~~" + skills if name in models else skills
    return models


def _first_attempts(rows: Ints, student: Cells, cells: Cells, headings: list[str]) -> Ints:
    """Of these rows, each step's first. A step is met anew each time its problem is shown."""
    keys = [key(heading) for heading in headings]
    if "attemptatstep" in keys and "problemview" not in keys:
        attempts = mapped(cells[rows, keys.index("attemptatstep")], tidy)
        return rows[np.isin(attempts, ("1", "1.0", ""))]
    of_step = ("problemname", "problemview", "problemstarttime", "stepname")
    step = [
        mapped(cells[rows, column], folded)
        for column, name in enumerate(keys)
        if name in of_step or name.startswith("level")
    ]
    _, numbers = numbered(zip(student[rows], *step, strict=True))
    return rows[np.unique(numbers, return_index=True)[1]]

"""From a file of students' answers to `Answers`.

Any cell, heading or sheet name may name a child. So a message gives a place and never quotes
what stands there, except for labels under a log's “exercise” heading, labels in one row with the
curriculum's own ids, and labels such as “Item 12”.
"""

import numpy as np

from mathgraph.core import progress
from mathgraph.core.curriculum import Curriculum
from mathgraph.core.errors import InputError
from mathgraph.core.messages import first_few
from mathgraph.core.outline import numbered
from mathgraph.core.readers.sheets import read_sheets
from mathgraph.core.students.answers import Answers, Intake, Labelling, anonymous
from mathgraph.core.students.reading.gradebook import GRADEBOOK, read_gradebook
from mathgraph.core.students.reading.grid import Cells, ExerciseIds, Grid, Part, is_heading, taken
from mathgraph.core.students.reading.log import CARRIED, read_log

MOST_LISTED = 1_000


def read_answers(data: bytes, name: str, curriculum: Curriculum) -> Answers:
    """A workbook's visible sheets are read together, if they are laid out like the first."""
    progress.report("Reading the answers")
    ids = ExerciseIds(curriculum)
    grids = [
        Grid.of(sheet, at, name) for at, sheet in enumerate(read_sheets(data, name, is_heading), 1)
    ]
    shown = [grid for grid in grids if not grid.sheet.hidden] or grids
    found = [part for grid in shown if (part := read_log(grid, ids) or read_gradebook(grid, ids))]
    if not found:
        raise InputError(
            f"{name}: found no answers. Give one row an answer, under the headings “student”, "
            "“exercise” and “correct”; or one row a student, with “student” and then the "
            f"exercises’ ids as headings. The curriculum’s ids begin {first_few(ids.known)}."
        )
    matching = [part for part in found if part.matched]
    if not matching:
        raise _no_match(name, found[0], ids)
    parts = [part for part in matching if part.layout == matching[0].layout]
    notes = [note for part in parts for note in part.notes]
    if len(grids) > 1:
        notes.append(f"Answers were read from {len(parts)} of the {len(grids)} sheets.")
    if len(parts) > 1:
        notes.append("A name or id that stands on several sheets is taken to be one student.")
    answers = _joined(parts, list(dict.fromkeys(notes)))
    if not len(answers):
        raise InputError(f"{name} names exercises of this curriculum, but has no answer to any.")
    return anonymous(answers)


def _no_match(name: str, part: Part, ids: ExerciseIds) -> InputError:
    if not part.unmatched:
        return InputError(f"{name} has headings, but no answers under them.")
    theirs = first_few(part.unmatched_ids) or "not shown, as they could be students’ names"
    return InputError(
        f"{name}: no exercise in it matches the curriculum. Ids in the file: {theirs}. "
        f"Ids in the curriculum: {first_few(ids.known)}. Check that the right curriculum is "
        "open, and that the file names the exercises by these ids."
    )


def _joined(parts: list[Part], notes: list[str]) -> Answers:
    names = [name for name in parts[0].answers if all(name in part.answers for part in parts)]
    rows = {name: np.concatenate([part.answers[name] for part in parts]) for name in names}
    if "time" in rows:
        rows = taken(rows, np.argsort(rows["time"], kind="stable"))
    unmatched_ids: dict[str, int] = {}
    for part in parts:
        for label, count in list(part.unmatched_ids.items())[:MOST_LISTED]:
            unmatched_ids[label[:200]] = unmatched_ids.get(label[:200], 0) + count
    matched, unmatched = np.sum([(part.matched, part.unmatched) for part in parts], axis=0).tolist()
    layout = parts[0].layout
    if unmatched:
        notes.append(
            f"{unmatched:,} of {matched + unmatched:,} {'cells' if layout == GRADEBOOK else 'rows'}"
            f" match no exercise and were left out: {first_few(unmatched_ids) or 'no id is shown'}."
        )
    return Answers(
        numbered(rows["student"])[1],
        rows["exercise"].astype(np.int32),
        rows["correct"].astype(bool),
        layout != GRADEBOOK,
        Intake(layout, matched, unmatched, unmatched_ids, notes),
        {
            column.removeprefix(CARRIED): labelling
            for column in rows
            if column.startswith(CARRIED) and any((labelling := _labelling(rows[column])).sets)
        },
    )


def _labelling(cells: Cells) -> Labelling:
    distinct, set_of = numbered(cells)
    sets = [sorted({name.strip() for name in cell.split("~~")} - {""}) for cell in distinct]
    return Labelling(sets, set_of)

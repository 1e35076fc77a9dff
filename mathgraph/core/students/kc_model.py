"""The skills as a knowledge component (KC) model for DataShop.

DataShop imports a tab-separated file with its own “Step ID” column and a “KC (name)” column.
Only its KC model export has those ids, so that export is filled in.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from mathgraph.core.curriculum import Curriculum
from mathgraph.core.errors import InputError
from mathgraph.core.messages import first_few
from mathgraph.core.readers.columns import key, tidy
from mathgraph.core.readers.sheets import read_sheets
from mathgraph.core.skills import Skills
from mathgraph.core.students.reading.grid import ExerciseIds, is_heading
from mathgraph.core.tables import guarded

STEP_COLUMNS = ("Step ID", "Problem Hierarchy", "Problem Name", "Step Name")
KC_COLUMN = "KC (Mathgraph)"


def kc_model(curriculum: Curriculum, skills: Skills) -> bytes:
    """One row an exercise, with the step's id and name left for DataShop's own."""
    names = _kc_names(skills)
    return _written(
        ("", ", ".join(filter(None, (each.chapter, each.section))), each.id, "", names[skill])
        for each, skill in zip(curriculum.exercises, skills.skill_of, strict=True)
    )


def filled_kc_model(data: bytes, name: str, curriculum: Curriculum, skills: Skills) -> bytes:
    """DataShop's export with a skill for each step whose problem, or name, is an exercise's id."""
    header, *rows = read_sheets(data, name, is_heading)[0].rows
    keys = [key(cell) for cell in header]
    if missing := [column for column in STEP_COLUMNS if key(column) not in keys]:
        raise InputError(
            f"{name} has no “{missing[0]}” column. Export a KC model from DataShop’s KC Models "
            "page, and choose that file."
        )
    columns = [keys.index(key(column)) for column in STEP_COLUMNS]
    steps = np.array(rows, dtype=object).reshape(-1, len(header))[:, columns]
    ids = ExerciseIds(curriculum)
    positions = ids.positions(steps[:, 2])
    if (positions < 0).all() and ids.worded_in(steps[:, 3]):
        positions = ids.positions(steps[:, 3])
    if (positions < 0).all():
        raise InputError(
            f"{name}: no problem in it matches the curriculum. Problems in the file: "
            f"{first_few(dict.fromkeys(steps[:, 2])) or 'none'}. "
            f"Ids in the curriculum: {first_few(ids.known)}."
        )
    names = _kc_names(skills)
    return _written(
        (*step, names[skills.skill_of[position]] if position >= 0 else "")
        for step, position in zip(steps, positions, strict=True)
    )


def _kc_names(skills: Skills) -> list[str]:
    """Numbered, since DataShop merges skills that share a name. It splits a name at “~~”."""
    return [f"{number} {name.replace('~~', '~')}" for number, name in enumerate(skills.names, 1)]


def _written(rows: Iterable[Sequence[str]]) -> bytes:
    """DataShop reads no quoting, so a cell must hold no tab or line break."""
    lines = ("\t".join(guarded(tidy(cell)) for cell in row) for row in rows)
    return "\n".join(["\t".join((*STEP_COLUMNS, KC_COLUMN)), *lines, ""]).encode()

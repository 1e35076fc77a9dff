"""The editor of one skill, and the actions that change skills."""

from typing import Any

import numpy as np

from mathgraph.core.arrays import Ints
from mathgraph.core.edits import Edit
from mathgraph.core.errors import InputError
from mathgraph.core.prerequisites import skill_prerequisites
from mathgraph.core.skills import LEVELS, editing
from mathgraph.core.skills.neighborhood import similar_skills, smaller_half
from mathgraph.core.skills.timeline import timeline
from mathgraph.dashboard.components import fragment
from mathgraph.dashboard.page import Form, Outcome
from mathgraph.dashboard.pages.skills_view import SkillsView
from mathgraph.dashboard.view import View

EXERCISES_A_PAGE = 8
MOST_CHOICES = 600


def editor(view: View) -> Any:
    position = view.curriculum.positions.get(view.get("exercise"))
    if position is None:
        return fragment("skills/gone.html") if view.get("exercise") else None
    at = SkillsView(view)
    skill = int(at.skills.skill_of[position])
    typical = at.skills.typical(skill)
    members = [position, *typical[typical != position].tolist()]
    page, shown = view.paged(members, EXERCISES_A_PAGE, "from")
    others = similar_skills(at.analysis, at.skills, skill)[:MOST_CHOICES] if view.can_edit else ()
    return fragment(
        "skills/editor.html",
        at=at,
        view=view,
        skill=skill,
        course=timeline(at.analysis, at.skills),
        sections=at.analysis.outline.section_labels(),
        needs=skill_prerequisites(at.analysis, at.skills)[skill],
        shown=[view.curriculum.exercises[each] for each in shown],
        page=page,
        size=EXERCISES_A_PAGE,
        others=[(at.example(other).id, at.skills.names[other]) for other in others],
        longest_name=editing.LONGEST_NAME,
    )


def rename(view: View, form: Form) -> Outcome:
    at = SkillsView(view)
    skill = at.skill_with(view.get("exercise"))
    return _save(view, editing.rename(view.curriculum, at.skills, skill, form.get("name", "")))


def merge(view: View, form: Form) -> Outcome:
    at = SkillsView(view)
    skill, other = at.skill_with(view.get("exercise")), _chosen_skill(at, form)
    return _save(view, editing.merge(view.curriculum, at.skills, skill, other))


def halve(view: View, form: Form) -> Outcome:
    at = SkillsView(view)
    leaving = smaller_half(at.analysis, at.skills, at.skill_with(view.get("exercise")))
    return _save(view, editing.split(view.curriculum, at.skills, leaving))


def regroup(view: View, form: Form) -> Outcome:
    """Move the ticked exercises to another skill, or split them off as a new one."""
    at, ticked = SkillsView(view), _ticked(view, form)
    if form.get("do") == "split":
        return _save(view, editing.split(view.curriculum, at.skills, ticked))
    return _save(view, editing.move(view.curriculum, at.skills, ticked, _chosen_skill(at, form)))


def undo(view: View, form: Form) -> Outcome:
    changes = editing.changes_at(view.book.edits, SkillsView(view).skills.level)
    undone = editing.undone_with(changes, form.get("key", ""))
    if not undone:
        raise InputError("That change has already been undone.")
    view.workspace.edit(view.book.id, remove=[(each.kind, each.key) for each in undone])
    return Outcome(f"Undone: {undone[0].value['summary']}.")


def use_level(view: View, form: Form) -> Outcome:
    level = SkillsView(view).skills.level
    view.workspace.edit(view.book.id, put=[editing.choose_level(level)])
    return Outcome(f"The audit, practice sets and reports now use “{LEVELS[level]}”.")


def _ticked(view: View, form: Form) -> Ints:
    ids = form.get("ticked", "").splitlines()
    if not ids:
        raise InputError("Tick one or more exercises first.")
    return np.array([view.curriculum.position(each) for each in ids])


def _chosen_skill(at: SkillsView, form: Form) -> int:
    if not form.get("other"):
        raise InputError("Choose the other skill first.")
    return at.skill_with(form["other"])


def _save(view: View, edit: Edit) -> Outcome:
    view.workspace.edit(view.book.id, put=[edit])
    return Outcome(f"{edit.value['summary']}. You can undo this under “Your changes”.")


ACTIONS = {each.__name__: each for each in (rename, merge, halve, regroup, undo, use_level)}

"""Practiced skills that no test covers, or that no worked example shows."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np

from mathgraph.core.arrays import Mask
from mathgraph.core.audit.absences import Absence, absences
from mathgraph.core.audit.counterparts import Search
from mathgraph.core.audit.finding import Finding
from mathgraph.core.audit.practiced import PracticedSkill, practiced_skills
from mathgraph.core.audit.roles import Role
from mathgraph.core.audit.survey import MOST_SUSPECTS, Survey, sample
from mathgraph.core.audit.wording import has_operators
from mathgraph.core.incidence import document_frequencies
from mathgraph.core.messages import counted

# A member this much less typical than the skill's median was put there for want of a better place.
STRAY = 0.5


class Lack(NamedTuple):
    kind: str
    noun: str
    headline: str
    fix: str
    weight: float


LACKS = {
    Role.TEST: Lack(
        "untested",
        "test item",
        "No test covers",
        "Add a test item like these, or trim the practice if the skill is not a goal.",
        0.98,
    ),
    Role.EXAMPLE: Lack(
        "no-example",
        "worked example",
        "No worked example shows",
        "Add a worked example before this practice, unless the lesson’s prose has one.",
        0.9,
    ),
}


def find(survey: Survey) -> Iterator[Finding]:
    for role, lack in LACKS.items():
        among = survey.having(role)
        for skill, absence in _lacking(survey, among) if among.any() else ():
            yield Finding(
                lack.kind,
                skill.home,
                tuple(skill.practice.tolist()),
                f"{lack.headline} “{skill.name}”",
                f"It is practiced in {counted(len(skill.practice), 'exercise')}, but none of the "
                f"{counted(int(among.sum()), lack.noun)} "
                + ("has this label." if skill.is_authors else "is like them."),
                lack.fix,
                lack.weight * skill.importance(absence),
                nearest=absence.shown,
            )


def _lacking(survey: Survey, among: Mask) -> list[tuple[PracticedSkill, Absence]]:
    """The practiced skills that have none of these exercises, and nothing like them."""
    labels = survey.labels_of(among)
    suspects = [
        skill
        for skill in practiced_skills(survey)
        if not _has_member(survey, skill, among) and not survey.is_vouched(skill.practice, labels)
    ][:MOST_SUSPECTS]
    found = absences(survey, [Search(sample(each.practice)) for each in suspects], among)
    # Where all of them carry the author's labels, a missing label settles it.
    is_labelled = all(each.skills for each in compress(survey.analysis.curriculum.exercises, among))
    is_unused = document_frequencies(survey.analysis.terms.matrix[among]) == 0
    return [
        (skill, absence or Absence())
        for skill, absence in zip(suspects, found, strict=True)
        if absence or (skill.is_authors and is_labelled) or _turns_on(survey, skill, is_unused)
    ]


def _has_member(survey: Survey, skill: PracticedSkill, among: Mask) -> bool:
    typicality = survey.skills.typicality
    least = 0 if skill.is_authors else STRAY * np.median(typicality[skill.practice])
    return bool((among[skill.members] & (typicality[skill.members] >= least)).any())


def _turns_on(survey: Survey, skill: PracticedSkill, terms: Mask) -> bool:
    """One of these terms is what sets the task, as “median” does for a bare list of numbers."""
    chosen = sample(skill.practice)
    uses = document_frequencies(survey.analysis.terms.matrix[chosen])[terms]
    is_defining = skill.term is not None and terms[skill.term]
    is_key = is_defining or uses.max(initial=0) >= 0.8 * len(chosen)
    with_formulas = sum(has_operators(survey.analysis.contents[each]) for each in chosen)
    return is_key and 3 * with_formulas <= len(chosen)

"""Skills that go unseen for a long stretch before students need them again."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mathgraph.core.arrays import Ints
from mathgraph.core.audit.absences import Absence, absences
from mathgraph.core.audit.counterparts import Search
from mathgraph.core.audit.finding import Finding
from mathgraph.core.audit.practiced import LEAST_PRACTICE, PracticedSkill, practiced_skills
from mathgraph.core.audit.roles import Role
from mathgraph.core.audit.survey import MOST_SUSPECTS, Survey, sample
from mathgraph.core.messages import counted

# A long gap is at least this many sections, and at least this share of the book's.
LEAST_SECTIONS = 5
LEAST_SHARE = 0.25


@dataclass(frozen=True)
class Gap:
    """The skill is in the sections `last` and `again`, and in none between."""

    skill: PracticedSkill
    last: int
    again: int
    before: Ints
    returning: Ints


def find(survey: Survey) -> Iterator[Finding]:
    gaps = list(_gaps(survey))[:MOST_SUSPECTS]
    searches = [Search.between(sample(gap.returning), gap.last, gap.again) for gap in gaps]
    for gap, absence in zip(gaps, absences(survey, searches), strict=True):
        if absence:
            yield _finding(survey, gap, absence)


def _gaps(survey: Survey) -> Iterator[Gap]:
    least = max(LEAST_SECTIONS, LEAST_SHARE * len(survey.labels))
    # A readiness quiz is there to look far back, and a worked example teaches the skill anew.
    refreshes = survey.having(Role.READINESS, Role.EXAMPLE)
    for skill in practiced_skills(survey):
        sections = survey.section_of[skill.members]
        seen = np.unique(sections)
        for at in np.flatnonzero(np.diff(seen) > least):
            last, again = seen[at : at + 2].tolist()
            earlier, returning = skill.members[sections <= last], skill.members[sections == again]
            was_practiced = survey.is_practice[earlier].sum() >= LEAST_PRACTICE
            if was_practiced and not refreshes[returning].any() and not survey.is_prompt(returning):
                scores = survey.neighbors.scores[returning]
                closest = scores[np.isin(survey.neighbors.targets[returning], earlier)]
                if survey.is_same_skill(closest.max(initial=0)):
                    yield Gap(skill, last, again, skill.members[sections == last], returning)


def _finding(survey: Survey, gap: Gap, absence: Absence) -> Finding:
    length, is_test = gap.again - gap.last - 1, Role.TEST in survey.role_of[gap.returning]
    return Finding(
        "long-gap",
        gap.again,
        (int(gap.before[-1]), *gap.returning.tolist()),
        f"“{gap.skill.name}” returns after {counted(length, 'section')} without it",
        f"It is last seen in {survey.labels[gap.last]}, and next in {survey.labels[gap.again]}, "
        "with no example or readiness question to refresh it.",
        "Add a short review halfway, or a refresher just before it returns.",
        gap.skill.importance(absence) * (0.5 + 0.3 * length / len(survey.labels) + 0.2 * is_test),
    )

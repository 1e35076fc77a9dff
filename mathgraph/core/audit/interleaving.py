"""How blocked or interleaved each section's practice is."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mathgraph.core.arrays import Ints
from mathgraph.core.audit.finding import Finding
from mathgraph.core.audit.roles import Role
from mathgraph.core.audit.survey import Survey
from mathgraph.core.messages import counted
from mathgraph.core.tables import Table

LEAST_EXERCISES = 8
# Blocked practice changes skill at most this often, and half as often as a shuffle would at most.
BLOCKED = 0.25
# Where most sections are blocked, that is the book's style: only the plainest cases are findings.
SHOWN_OF_A_STYLE = 2


@dataclass(frozen=True)
class Mixing:
    """`share` of the exercises differ in skill from the one before; `shuffled` would by chance."""

    section: int
    exercises: Ints
    skills: int
    share: float
    shuffled: float
    longest_run: Ints

    @property
    def is_blocked(self) -> bool:
        is_long = len(self.exercises) >= LEAST_EXERCISES
        return is_long and self.share <= BLOCKED and self.share <= self.shuffled / 2


def mixing(survey: Survey) -> list[Mixing]:
    """Each section's practice and review exercises. A try-it follows its example by design."""
    practice = np.flatnonzero(survey.having(Role.PRACTICE, Role.REVIEW))
    practice = practice[np.argsort(survey.section_of[practice], kind="stable")]
    found = []
    for members in np.split(practice, np.flatnonzero(np.diff(survey.section_of[practice])) + 1):
        if len(members) < 2:
            continue
        skills = survey.skills.skill_of[members]
        sizes = np.unique(skills, return_counts=True)[1]
        changes = (np.flatnonzero(np.diff(skills)) + 1).tolist()
        start, end = max(pairwise([0, *changes, len(members)]), key=lambda run: run[1] - run[0])
        steps = len(members) - 1
        shuffled = 1 - float(sizes @ (sizes - 1)) / (len(members) * steps)
        section = int(survey.section_of[members[0]])
        share = len(changes) / steps
        found.append(Mixing(section, members, len(sizes), share, shuffled, members[start:end]))
    return found


def mixing_table(survey: Survey) -> Table:
    rows = [
        (
            survey.labels[m.section],
            len(m.exercises),
            m.skills,
            m.share,
            m.shuffled,
            len(m.longest_run),
        )
        for m in mixing(survey)
    ]
    return Table(
        ("section", "exercises", "skills", "interleaved", "if_shuffled", "longest_run"), rows
    )


def find(survey: Survey) -> Iterator[Finding]:
    if len(survey.labels) < 2:
        return
    sections = [each for each in mixing(survey) if len(each.exercises) >= LEAST_EXERCISES]
    blocked = sorted((each for each in sections if each.is_blocked), key=_plainest_first)
    is_style = 2 * len(blocked) > len(sections)
    usual = float(np.median([each.share for each in sections])) if sections else 0
    for each in blocked[:SHOWN_OF_A_STYLE] if is_style else blocked:
        run = each.longest_run
        name = survey.skills.names[survey.skills.skill_of[run[0]]]
        how_many = f"Only {each.share:.0%}" if each.share else "None"
        yield Finding(
            "blocked-practice",
            each.section,
            tuple(run.tolist()),
            f"{survey.labels[each.section]} has {len(run):,} exercises in a row on “{name}”",
            f"{how_many} of its {counted(len(each.exercises), 'exercise')} differ in "
            f"skill from the one before. The book’s median is {usual:.0%}"
            + (f", and {len(blocked):,} sections are blocked." if is_style else "."),
            "Mix in earlier skills or shuffle the later part, so students must choose a method.",
            0.25 + 0.25 * max(usual - each.share, 0) + 0.3 * min(len(run) / 40, 1),
        )


def _plainest_first(section: Mixing) -> tuple[int, float]:
    return -len(section.longest_run), section.share

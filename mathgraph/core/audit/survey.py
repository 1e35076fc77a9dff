"""What every check looks at: the book, its skills, and what each exercise is for."""

from functools import cached_property
from itertools import compress

import numpy as np

from mathgraph.core.analysis import Analysis
from mathgraph.core.arrays import Ints, Mask
from mathgraph.core.audit.counterparts import Counterparts
from mathgraph.core.audit.roles import Role, roles
from mathgraph.core.audit.wording import is_reflective
from mathgraph.core.matching.grades import GRADES, grade
from mathgraph.core.measures import Ranking
from mathgraph.core.skills import Skills

NEIGHBORS = 100
# A skill is searched for by this many of its exercises.
SAMPLE = 16
# Only this many suspects of a check are compared with the whole book, which keeps the cost linear.
MOST_SUSPECTS = 300


def sample(positions: Ints, count: int = SAMPLE) -> Ints:
    return positions[np.unique(np.linspace(0, len(positions) - 1, count).astype(int))]


class Survey:
    def __init__(self, analysis: Analysis, skills: Skills) -> None:
        self.analysis = analysis
        self.skills = skills
        self.role_of = roles(analysis)
        self.section_of = analysis.outline.section_of
        self.labels = analysis.outline.section_labels()
        self.is_practice = self.having(Role.PRACTICE, Role.TRY_IT)
        self.is_lesson = self.is_practice | self.having(Role.EXAMPLE)

    def having(self, *wanted: Role) -> Mask:
        return np.isin(self.role_of, wanted)

    def place(self, position: int) -> str:
        """“4.2 Fractions (example)”, or “exercise 12” in a book without an outline."""
        exercise = self.analysis.curriculum.exercises[position]
        where = self.labels[self.section_of[position]] or f"exercise {position + 1:,}"
        is_said = exercise.kind in ("", "exercise") or exercise.kind.lower() in where.lower()
        return where if is_said else f"{where} ({exercise.kind})"

    def is_same_skill(self, score: float) -> bool:
        return grade(score, self.analysis.semantic) in GRADES[:2]

    def is_prompt(self, positions: Ints) -> bool:
        """Most of these exercises ask for an opinion or an explanation."""
        texts = [self.analysis.contents[each] for each in sample(positions)]
        return 2 * sum(map(is_reflective, texts)) > len(texts)

    @cached_property
    def neighbors(self) -> Ranking:
        return self.analysis.measure("match").top(NEIGHBORS)

    @cached_property
    def counterparts(self) -> Counterparts:
        return Counterparts(self.analysis)

    def labels_of(self, among: Mask) -> set[str]:
        """The author's skill labels on these exercises."""
        exercises = compress(self.analysis.curriculum.exercises, among)
        return {label for exercise in exercises for label in exercise.skills}

    def is_vouched(self, positions: Ints, labels: set[str]) -> bool:
        """At least half of these exercises carry one of the author's `labels`."""
        exercises = self.analysis.curriculum.exercises
        covered = sum(not labels.isdisjoint(exercises[each].skills) for each in positions)
        return 2 * covered >= len(positions)

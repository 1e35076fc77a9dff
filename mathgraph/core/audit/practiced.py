"""The skills that a book practices enough that it should also teach, revisit and test them."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from mathgraph.core.arrays import Ints
from mathgraph.core.audit.absences import Absence
from mathgraph.core.audit.survey import Survey
from mathgraph.core.incidence import document_frequencies
from mathgraph.core.skills.profiles import props_of

# Fewer exercises than this are too few to call a practiced skill.
LEAST_PRACTICE = 4
# A group whose median exercise is less typical of it than this is a bag of leftovers.
LEAST_TYPICAL = 0.5
CLEAR_CUT = 0.8
# Stories on one topic are worded too freely to be typical, but a term holds them together if it is
# in this share of them, and they are this share of its uses.
DEFINING = 0.55


@dataclass(frozen=True)
class PracticedSkill:
    """`members` and `practice` are in book order. `home` is the section with most practice.

    `term` is the column of the one that defines it, if any does.
    """

    name: str
    members: Ints
    practice: Ints
    home: int
    typicality: float
    term: int | None
    is_authors: bool

    def importance(self, absence: Absence) -> float:
        """From 0 to 1: more for a much practiced, clear-cut skill that nothing else resembles."""
        size = len(self.practice) / (len(self.practice) + 5)
        return size * min(self.typicality / CLEAR_CUT, 1) ** 2 * min(1.3 - absence.score, 1)


def practiced_skills(survey: Survey) -> list[PracticedSkill]:
    """The discovered skills and the author's own labels, the most practiced first."""
    return survey.analysis.remembered(f"practiced:{survey.skills.key}", lambda: _practiced(survey))


def _practiced(survey: Survey) -> list[PracticedSkill]:
    skills = survey.skills
    labelled = defaultdict(list)
    for position, exercise in enumerate(survey.analysis.curriculum.exercises):
        for label in exercise.skills:
            labelled[label].append(position)
    groups = [(name, skills.members(skill), False) for skill, name in enumerate(skills.names)]
    groups += [(label, np.array(members), True) for label, members in labelled.items()]
    groups = [each for each in groups if survey.is_practice[each[1]].sum() >= LEAST_PRACTICE]
    practices = [members[survey.is_practice[members]] for _, members, _ in groups]
    found = []
    for (name, members, is_authors), practice, (term, share) in zip(
        groups, practices, _defining_terms(survey, practices), strict=True
    ):
        typicality = 1 if is_authors else max(float(np.median(skills.typicality[practice])), share)
        if typicality >= (CLEAR_CUT if survey.is_prompt(practice) else LEAST_TYPICAL):
            home = int(np.bincount(survey.section_of[practice]).argmax())
            found.append(
                PracticedSkill(name, members, practice, home, typicality, term, is_authors)
            )
    return sorted(found, key=lambda skill: -len(skill.practice))


def _defining_terms(survey: Survey, groups: list[Ints]) -> list[tuple[int | None, float]]:
    """For each group, the term that most of it has and little else does, and its share."""
    terms, sizes = survey.analysis.terms, np.array([len(each) for each in groups])
    if not groups or not terms.terms:
        return [(None, 0.0)] * len(groups)
    membership = csr_array(
        (np.ones(sizes.sum(), np.int32), np.concatenate(groups), np.cumsum([0, *sizes])),
        shape=(len(groups), terms.matrix.shape[0]),
    )
    uses = (membership @ terms.matrix).toarray()
    all_uses = document_frequencies(terms.matrix[survey.is_practice])
    uses *= (uses >= DEFINING * sizes[:, None]) & (uses >= DEFINING * all_uses)
    uses[:, np.isin(terms.terms, list(props_of(survey.analysis)))] = 0
    shares = uses.max(axis=1) / sizes
    best = zip(uses.argmax(axis=1).tolist(), shares.tolist(), strict=True)
    return [(term if share else None, share) for term, share in best]

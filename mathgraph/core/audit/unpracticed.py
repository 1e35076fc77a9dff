"""Test or review exercises with no practice like them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from math import log2

import numpy as np

from mathgraph.core.arrays import Floats, Ints
from mathgraph.core.audit.counterparts import Search
from mathgraph.core.audit.finding import Finding
from mathgraph.core.audit.roles import Role
from mathgraph.core.audit.survey import MOST_SUSPECTS, Survey, sample
from mathgraph.core.audit.wording import is_opinion
from mathgraph.core.incidence import document_frequencies
from mathgraph.core.matching.grades import grade
from mathgraph.core.messages import counted, first_few

# An item is a finding when lessons come this much less close to it than to the book's median item.
SHORTFALL = 0.29
# A term that no lesson uses, and having no related exercise in any, each add to the shortfall.
NEW_TERM, UNRELATED = 0.15, 0.05
# Closeness is the best counterpart's score for this share, and `match` for the rest.
MATHEMATICS = 0.6
CLOSEST = 3
OTHER_CHAPTER = 0.7
# The median item is taken from this many, and as at least this close.
YARDSTICK, LEAST_USUAL = 100, 0.55


@dataclass(frozen=True)
class Item:
    """`closest` is its best counterpart in the lessons, and `score` that one's."""

    position: int
    closest: int
    score: float
    new_terms: list[str]
    shortfall: float


def find(survey: Survey) -> Iterator[Finding]:
    groups, taught = defaultdict(list), survey.labels_of(survey.is_lesson)
    for item in _suspects(survey):
        exercise = survey.analysis.curriculum.exercises[item.position]
        is_vouched_for = exercise.skills and taught.issuperset(exercise.skills)
        is_excused = is_opinion(exercise.content) or (is_vouched_for and not item.new_terms)
        if item.shortfall >= SHORTFALL and not is_excused:
            chapter = survey.analysis.outline.chapter_of[item.position]
            groups[chapter, survey.skills.skill_of[item.position]].append(item)
    return (_finding(survey, items) for items in groups.values())


def _suspects(survey: Survey) -> Iterator[Item]:
    """The assessed exercises with a new term, and those that `match` puts far from the lessons."""
    assessed = np.flatnonzero(survey.having(Role.TEST, Role.REVIEW))
    if not len(assessed) or not survey.is_practice.any():
        return
    terms = survey.analysis.terms
    is_new = document_frequencies(terms.matrix[survey.is_lesson]) == 0
    new = set(compress(terms.terms, is_new))
    fits = _fits(survey, assessed)
    priority = np.where(terms.matrix[assessed] @ is_new, 0, fits)
    chosen = np.sort(np.argsort(priority, kind="stable")[:MOST_SUSPECTS])
    searches = [Search(assessed[chosen]), Search(sample(assessed, YARDSTICK))]
    (closest, scores), (_, usual) = survey.counterparts.closest_each(searches, survey.is_lesson)
    # Books differ: a drill's test items are nearly copies of it, and no two stories are.
    usual_score, usual_fit = (max(float(np.median(each)), LEAST_USUAL) for each in (usual, fits))
    for at, other, score in zip(chosen, closest.tolist(), scores.tolist(), strict=True):
        position, fit = int(assessed[at]), float(fits[at])
        new_terms = [term for term in terms.of(position) if term in new]
        shortfall = MATHEMATICS * (usual_score - score) + (1 - MATHEMATICS) * (usual_fit - fit)
        shortfall += NEW_TERM * bool(new_terms)
        shortfall += UNRELATED * (not grade(fit, survey.analysis.semantic))
        yield Item(position, other, score, new_terms, shortfall)


def _fits(survey: Survey, positions: Ints) -> Floats:
    """The mean `match` score with the closest lessons. Another chapter's count for less."""
    chapter_of, targets = survey.analysis.outline.chapter_of, survey.neighbors.targets[positions]
    scores = survey.neighbors.scores[positions] * survey.is_lesson[targets]
    scores[chapter_of[targets] != chapter_of[positions, None]] *= OTHER_CHAPTER
    return np.sort(scores, axis=1)[:, -CLOSEST:].sum(axis=1) / CLOSEST


def _finding(survey: Survey, items: list[Item]) -> Finding:
    positions = [each.position for each in items]
    section = int(survey.section_of[positions[-1]])
    nearest = max(items, key=lambda each: each.score)
    new_terms = dict.fromkeys(f"“{term}”" for each in items for term in each.new_terms)
    tested = int(np.sum(survey.role_of[positions] == Role.TEST))
    counts = {"review exercise": len(items) - tested, "test item": tested}
    what = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
    places = dict.fromkeys(filter(None, (survey.labels[s] for s in survey.section_of[positions])))
    where = f" in {first_few(places, 3)}" if places else ""
    how_much = f"more than {nearest.score:.0%}" if nearest.score >= 0.01 else "any"
    evidence = f"No exercise or example shares {how_much} of the terms and formulas here."
    least = min(each.shortfall for each in items)
    sureness = 0.24 + 2 * (least - SHORTFALL) + 0.04 * log2(len(items))
    return Finding(
        "unpracticed",
        section,
        tuple(positions),
        f"No practice prepares for {what}{where}",
        evidence + (f" None of them uses {first_few(new_terms, 3)}." if new_terms else ""),
        "Add practice of this kind before it, or replace it with something that was taught.",
        (1 if tested else 0.9) * min(sureness, 1),
        nearest=(nearest.closest,) if nearest.score else (),
    )

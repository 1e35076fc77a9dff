"""Whole sections that the tests pass over, or that have no worked example.

A section's skills may resemble its neighbors' so closely that each looks covered. The outline
tells them apart.
"""

from collections.abc import Iterator

import numpy as np

from mathgraph.core.arrays import Ints, Mask
from mathgraph.core.audit.absences import NEARLY, SURELY
from mathgraph.core.audit.counterparts import Search
from mathgraph.core.audit.finding import Finding
from mathgraph.core.audit.fits import section_fits
from mathgraph.core.audit.practiced import LEAST_PRACTICE
from mathgraph.core.audit.roles import Role
from mathgraph.core.audit.survey import MOST_SUSPECTS, Survey, sample
from mathgraph.core.audit.uncovered import LACKS
from mathgraph.core.messages import counted

CLOSEST = 3
# A section holds several skills, so it is searched for by more exercises than one skill is.
SAMPLE = 64


def find(survey: Survey) -> Iterator[Finding]:
    sizes = np.bincount(survey.section_of[survey.is_practice], minlength=len(survey.labels))
    is_lesson = sizes >= LEAST_PRACTICE
    if is_lesson.sum() < 2:
        return
    if survey.having(Role.TEST).any():
        evidence = "Every test item is closer to another section’s practice than to the {} here."
        yield from _findings(survey, Role.TEST, is_lesson & ~_tested(survey), evidence)
    is_shown = _sections_with(survey, np.flatnonzero(survey.having(Role.EXAMPLE)))
    # Otherwise the book keeps its examples apart from its practice, or has few by design.
    if is_shown[is_lesson].mean() > 0.5:
        evidence = "Most sections have an example of their own. This one has {} and none."
        yield from _findings(survey, Role.EXAMPLE, is_lesson & ~is_shown, evidence)


def _sections_with(survey: Survey, positions: Ints) -> Mask:
    return np.bincount(survey.section_of[positions], minlength=len(survey.labels)) > 0


def _tested(survey: Survey) -> Mask:
    """The sections that hold a test item, or that one fits nearly as well as any other."""
    outline, items = survey.analysis.outline, np.flatnonzero(survey.having(Role.TEST))
    fits = section_fits(survey, items, survey.is_practice, CLOSEST)
    is_own = outline.chapter_of_section[fits.section] == outline.chapter_of[fits.exercise]
    # A chapter with a test of its own answers for itself, whatever other chapters' tests touch.
    is_open = ~np.isin(outline.chapter_of_section, outline.chapter_of[items])[fits.section]
    is_final = ~np.isin(outline.chapter_of, outline.chapter_of[survey.is_practice])[fits.exercise]
    is_tested = _sections_with(survey, items)
    for rivals, counts in ((is_own, is_own), (True, is_open | is_final)):
        best = fits.spread(fits.fit * rivals, len(survey.section_of))[fits.exercise]
        is_tested[fits.section[counts & (fits.fit >= NEARLY * best)]] = True
    return is_tested


def _findings(survey: Survey, role: Role, is_bare: Mask, evidence: str) -> Iterator[Finding]:
    among, lack = survey.having(role), LACKS[role]
    labels = survey.labels_of(among)
    practices = (
        np.flatnonzero(survey.is_practice & (survey.section_of == section))
        for section in np.flatnonzero(is_bare)[:MOST_SUSPECTS]
    )
    suspects = [each for each in practices if not survey.is_vouched(each, labels)]
    searches = [Search(sample(each, SAMPLE)) for each in suspects]
    for practice, (best, scores) in zip(
        suspects, survey.counterparts.closest_each(searches, among), strict=True
    ):
        # One tersely worded test item covers a section. Examples elsewhere must show most of it.
        covered = float(scores.max() if role == Role.TEST else np.median(scores))
        if covered < SURELY and not survey.is_prompt(practice):
            section = int(survey.section_of[practice[0]])
            yield Finding(
                lack.kind,
                section,
                tuple(practice.tolist()),
                f"{lack.headline} {survey.labels[section]}",
                evidence.format(counted(len(practice), "exercise")),
                lack.fix,
                lack.weight * len(practice) / (len(practice) + 2) * min(1.3 - covered, 1),
                nearest=(int(best[scores.argmax()]),) if scores.any() else (),
            )

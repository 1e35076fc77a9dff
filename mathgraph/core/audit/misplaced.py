"""Exercises that fit another section far better than their own."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from mathgraph.core.arrays import Floats, Ints
from mathgraph.core.audit.counterparts import Search
from mathgraph.core.audit.finding import Finding
from mathgraph.core.audit.fits import section_fits
from mathgraph.core.audit.survey import Survey, sample
from mathgraph.core.audit.wording import is_opinion
from mathgraph.core.messages import counted

# An exercise's fit with a section is its mean score with this many of the closest there.
CLOSEST = 4
FAR_BETTER, LEAST_MARGIN = 2.5, 0.25
# A stray fits its section this much less than the section's median exercise does.
STANDS_OUT = 0.2
# A section with a larger share of strays is mixed practice by design.
MIXED_SHARE = 0.3
# In terms and formulas alone, a stray's best score at home is at most this share of that away.
MOST_AT_HOME = 0.7
MOST_SUSPECTS = 1000
MOST_COMPARED = 500
EXERCISES_AT_ONCE = 4096


@dataclass(frozen=True)
class Stray:
    """`closest` is its best neighbor in the `better` section, and `score` that neighbor's.

    `rival` is its best score at home: in its chapter, unless the better section is there too.
    """

    position: int
    section: int
    better: int
    fit_there: float
    closest: int
    score: float
    rival: float
    fit_here: float = 0.0


def find(survey: Survey) -> Iterator[Finding]:
    strays = [each for found in _suspects(survey).items() for each in _strays(survey, *found)]
    if not strays:
        return
    # A story can resemble another section's while its mathematics is at home.
    at_home = [Search.in_section(each.position, each.section) for each in strays]
    away = [Search.in_section(each.position, each.better) for each in strays]
    here, there = np.split(survey.counterparts.closest(at_home + away, survey.is_lesson)[1], 2)
    groups = defaultdict(list)
    for stray, ratio in zip(strays, (here / np.maximum(there, 1e-6)).tolist(), strict=True):
        if ratio <= MOST_AT_HOME:
            groups[stray.section, stray.better].append((stray, ratio))
    for group in groups.values():
        yield _finding(survey, [stray for stray, _ in group], min(ratio for _, ratio in group))


def _suspects(survey: Survey) -> dict[int, list[Stray]]:
    """By section, the exercises whose stored neighbors are mostly in one other."""
    lessons = np.flatnonzero(survey.is_lesson)
    found = [
        each
        for start in range(0, len(lessons), EXERCISES_AT_ONCE)
        for each in _drawn_away(survey, lessons[start : start + EXERCISES_AT_ONCE])
    ]
    likeliest = sorted(found, key=lambda each: each.rival - each.fit_there)[:MOST_SUSPECTS]
    suspects = defaultdict(list)
    for each in sorted(likeliest, key=lambda each: each.position):
        if not is_opinion(survey.analysis.contents[each.position]):
            suspects[each.section].append(each)
    return suspects


def _drawn_away(survey: Survey, positions: Ints) -> Iterator[Stray]:
    section_of, outline = survey.section_of, survey.analysis.outline
    fits, size = section_fits(survey, positions, survey.is_lesson, CLOSEST), len(section_of)
    is_home = fits.section == section_of[fits.exercise]
    is_near = outline.chapter_of_section[fits.section] == outline.chapter_of[fits.exercise]
    fit_here = fits.spread(fits.fit * is_home, size)
    in_section, in_chapter = (fits.spread(fits.score * each, size) for each in (is_home, is_near))
    best = fits.best()
    best = best.where(best.fit >= _far_better_than(fit_here[best.exercise]))
    for position, better, fit, closest, score in zip(*(c.tolist() for c in best), strict=True):
        is_sibling = outline.chapter_of[position] == outline.chapter_of[closest]
        rival = float((in_section if is_sibling else in_chapter)[position])
        yield Stray(position, int(section_of[position]), better, fit, closest, score, rival)


def _far_better_than(fits: Floats) -> Floats:
    return np.maximum(FAR_BETTER * fits, fits + LEAST_MARGIN)


def _strays(survey: Survey, section: int, suspects: list[Stray]) -> list[Stray]:
    """Stored neighbors may miss those at home, so the fit there is scored in full."""
    outline = survey.analysis.outline
    home = np.flatnonzero(survey.is_lesson & (survey.section_of == section))
    if len(home) <= CLOSEST:  # Too few to have a topic, so the chapter stands in.
        chapter = outline.chapter_of_section[section]
        home = np.flatnonzero(survey.is_lesson & (outline.chapter_of == chapter))
    if len(home) <= CLOSEST:
        return []
    rows = np.concatenate([[each.position for each in suspects], sample(home)])
    scores = survey.analysis.measure("match").block(rows, home[:: len(home) // MOST_COMPARED + 1])
    fits = np.sort(scores, axis=1)[:, -CLOSEST:].mean(axis=1)
    usual = np.median(fits[len(suspects) :])
    strays = [
        replace(each, fit_here=float(fit))
        for each, fit, least in zip(suspects, fits, _far_better_than(fits), strict=False)
        if each.fit_there >= least and fit <= usual - STANDS_OUT
    ]
    return strays if len(strays) <= MIXED_SHARE * len(home) else []


def _finding(survey: Survey, group: list[Stray], at_home: float) -> Finding:
    first, own, better = group[0], *(survey.labels[s] for s in (group[0].section, group[0].better))
    there = float(np.mean([each.fit_there for each in group]))
    here = float(np.mean([each.fit_here for each in group]))
    contrast = max(
        min(each.score / 0.7, 1) * max(1 - each.rival / each.score, 0) ** 2 for each in group
    )
    is_early = first.better > first.section
    is_prompt = survey.is_prompt(np.array([each.position for each in group]))
    chapter_of = survey.analysis.outline.chapter_of
    # A chapter's sections share their stories and terms.
    is_sibling = survey.analysis.outline.has_chapters and (
        chapter_of[first.position] == chapter_of[first.closest]
    )
    doubt = (1 if is_early else 0.9) * (0.5 if is_prompt else 1) * (0.5 if is_sibling else 1)
    verb = "fits" if len(group) == 1 else "fit"
    return Finding(
        "misplaced",
        first.section,
        tuple(each.position for each in group),
        f"{counted(len(group), 'exercise')} in {own} {verb} {better} far better",
        f"The closest exercises there score {there:.2f}, against {here:.2f} in this section."
        + (" That section comes later, so students may not be ready." if is_early else ""),
        f"Move to {better}{'' if is_early else ', unless it is meant as review'}.",
        min(1.35 - at_home, 1) * contrast * doubt,
        nearest=(first.closest,),
    )

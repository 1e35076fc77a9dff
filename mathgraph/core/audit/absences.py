"""Whether anything in some part of the book stands for a group of exercises."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mathgraph.core.arrays import Mask
from mathgraph.core.audit.counterparts import Search
from mathgraph.core.audit.survey import Survey

# An exercise stands for a skill if it is this close, whatever else it resembles…
SURELY = 0.75
# …or if it is fairly close, and nearly as close as it comes to any lesson's exercise.
FAIRLY, NEARLY = 0.45, 0.8


@dataclass(frozen=True)
class Absence:
    """Nothing stands for some exercises. The `closest` is not like them enough."""

    closest: int = 0
    score: float = 0.0

    @property
    def shown(self) -> tuple[int, ...]:
        return (self.closest,) if self.score >= FAIRLY else ()


def absences(
    survey: Survey, searches: Sequence[Search], among: Mask | None = None
) -> list[Absence | None]:
    """For each search, `None` if one of `among` (by default, any exercise) stands for it."""
    among = np.ones_like(survey.is_practice) if among is None else among
    found = survey.counterparts.closest_each(searches, among)
    doubtful = {
        each for best, scores in found for each in best[(scores >= FAIRLY) & (scores < SURELY)]
    }
    elsewhere = np.ones(len(among))
    if doubtful:
        rivals = Search(np.array(sorted(doubtful)))
        elsewhere[rivals.exercises] = survey.counterparts.closest([rivals], survey.is_practice)[1]
    return [
        None
        if (scores >= np.clip(NEARLY * elsewhere[best], FAIRLY, SURELY)).any()
        or _is_matched(survey, search, among)
        else Absence(int(best[scores.argmax()]), float(scores.max()))
        for search, (best, scores) in zip(searches, found, strict=True)
    ]


def _is_matched(survey: Survey, search: Search, among: Mask) -> bool:
    """The same question, put to `match` with its stored neighbors."""
    targets, scores = survey.neighbors.targets, survey.neighbors.scores
    listed = targets[search.exercises]
    stages = survey.counterparts.stage_of[listed]
    wanted = among[listed] & (search.start <= stages) & (stages < search.end)
    listed, found = listed[wanted], scores[search.exercises][wanted]
    elsewhere = (scores[listed] * survey.is_practice[targets[listed]]).max(axis=1, initial=0)
    return survey.is_same_skill(found[found >= NEARLY * elsewhere].max(initial=0))

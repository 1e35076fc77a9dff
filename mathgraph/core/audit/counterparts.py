"""A second opinion on similarity that is blind to wording.

Books word one task in several ways: “Simplify using the distributive property” in a lesson is
plain “Simplify” in its test. So before the audit says that something is missing, it looks again
at the terms, formulas and operations alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import vstack

from mathgraph.core.analysis import Analysis
from mathgraph.core.arrays import Floats, Ints, Mask
from mathgraph.core.audit.roles import Role, roles
from mathgraph.core.incidence import reciprocal, scale_rows
from mathgraph.core.matching.features import FAMILIES, WORDING
from mathgraph.core.matching.nearest import Products
from mathgraph.core.matching.search import nearest
from mathgraph.core.matching.space import placed, reader_for
from mathgraph.core.sparse import unit_rows

COLUMNS_AT_ONCE = 512


@dataclass(frozen=True)
class Search:
    """Look for the like of these exercises, at the stages from `start` to before `end`.

    Section `s` is two stages: `2s` is its readiness quiz and examples, and `2s + 1` its work.
    """

    exercises: Ints
    start: int = 0
    end: int = np.iinfo(np.int32).max

    @classmethod
    def in_section(cls, position: int, section: int) -> "Search":
        return cls(np.array([position]), 2 * section, 2 * section + 2)

    @classmethod
    def after(cls, exercises: Ints, section: int) -> "Search":
        return cls(exercises, 2 * section + 2)

    @classmethod
    def between(cls, exercises: Ints, section: int, later: int) -> "Search":
        """After one section, and before the work of a later one."""
        return cls(exercises, 2 * section + 2, 2 * later + 1)


class Counterparts:
    """`stage_of` numbers each exercise's place in the course, as `Search` does."""

    def __init__(self, analysis: Analysis) -> None:
        self._vectors = unit_rows(placed(analysis).vectors[:, _mathematical(analysis)])
        is_work = ~np.isin(roles(analysis), (Role.READINESS, Role.EXAMPLE))
        self.stage_of = 2 * analysis.outline.section_of + is_work

    def closest(self, searches: Sequence[Search], among: Mask) -> tuple[Ints, Floats]:
        """For each exercise of the searches in turn, its closest among these, and the score."""
        sizes = [len(each.exercises) for each in searches]
        rows = np.concatenate([each.exercises for each in searches])
        starts, ends = np.repeat([(each.start, each.end) for each in searches], sizes, axis=0).T
        best, scores = np.zeros(len(rows), dtype=np.intp), np.zeros(len(rows))
        sources, candidates = self._vectors[rows], np.flatnonzero(among)
        for at in range(0, len(candidates), COLUMNS_AT_ONCE):
            columns = candidates[at : at + COLUMNS_AT_ONCE]
            stages = self.stage_of[columns]
            live = np.flatnonzero((starts <= stages.max()) & (stages.min() < ends))
            if not len(live):
                continue
            cells = Products(sources[live], self._vectors[columns]).scores(slice(None))
            cells *= (starts[live, None] <= stages) & (stages < ends[live, None])
            cells *= rows[live, None] != columns
            places = cells.argmax(axis=1)
            found = cells[np.arange(len(live)), places]
            is_better = found > scores[live]
            best[live[is_better]] = columns[places[is_better]]
            scores[live[is_better]] = found[is_better]
        return best, scores

    def closest_each(self, searches: Sequence[Search], among: Mask) -> list[tuple[Ints, Floats]]:
        """The same, search by search."""
        if not searches:
            return []
        ends = np.cumsum([len(each.exercises) for each in searches])[:-1]
        best, scores = self.closest(searches, among)
        return list(zip(np.split(best, ends), np.split(scores, ends), strict=True))


def best_scores(analysis: Analysis, positions: Ints, texts: Sequence[str]) -> Floats:
    """How close each text, which may come from another book, comes to any of these exercises."""
    space, vectors, _ = placed(analysis)
    features = _mathematical(analysis)
    position_of = {text: position for position, text in enumerate(analysis.contents)}
    # Reading a text is the slow part, and two editions or two parts of a book share most.
    if new := [text for text in dict.fromkeys(texts) if text not in position_of]:
        position_of |= {text: at for at, text in enumerate(new, start=vectors.shape[0])}
        added = space.place(map(reader_for(analysis).features, new), len(new))[0]
        vectors = vstack([vectors, added], format="csr")
    sources = vectors[[position_of[text] for text in texts]]
    # What this book lacks has no column. About half of it is mathematics, which still counts.
    unknown = np.maximum(1 - sources.power(2).sum(axis=1), 0)
    sources = sources[:, features]
    known = sources.power(2).sum(axis=1)
    sources = scale_rows(sources, reciprocal(np.sqrt(known + unknown / 2)).astype(np.float32))
    return nearest(sources, unit_rows(vectors[positions][:, features]), 1, "Comparing").scores[:, 0]


def _mathematical(analysis: Analysis) -> Ints:
    space = placed(analysis).space
    kept = [space.is_in(name) for name, each in FAMILIES.items() if each.evidence != WORDING]
    return np.flatnonzero(np.any(kept, axis=0))

"""Two curricula side by side, or one kind of exercise against the rest of its book."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mathgraph.core.analysis import Analysis
from mathgraph.core.arrays import Floats, Ints, Mask
from mathgraph.core.curriculum import Exercise
from mathgraph.core.errors import InputError
from mathgraph.core.matching.grades import GRADES, grade, grade_numbers
from mathgraph.core.matching.search import nearest_both_ways
from mathgraph.core.measures import Ranking
from mathgraph.core.measures.match import load as load_match
from mathgraph.core.neighbors import ranking_table
from mathgraph.core.tables import Table

MATCHES = 10
# A side is drawn by section if it has no more than this many, else by chapter, else in runs.
MOST_PARTS = 150
RUNS = 40


@dataclass(frozen=True)
class Side:
    """Some exercises of a book. Their best `matches` count along the other side's `positions`.

    `key` tells the comparisons of one book apart.
    """

    key: str
    name: str
    analysis: Analysis
    positions: Ints
    matches: Ranking

    def __len__(self) -> int:
        return len(self.positions)

    def exercise(self, index: int) -> Exercise:
        return self.analysis.curriculum.exercises[self.positions[index]]

    def grade(self, score: float) -> str:
        return grade(float(score), self.analysis.semantic)

    @cached_property
    def best_scores(self) -> Floats:
        return self.matches.scores.max(axis=1, initial=0)

    @cached_property
    def best_grades(self) -> Ints:
        return grade_numbers(self.best_scores, self.analysis.semantic)

    @cached_property
    def parts(self) -> tuple[list[str], Ints]:
        """The names of the side's parts, and each exercise's part."""
        outline = self.analysis.outline
        for names, part_of in (
            (outline.section_labels(), outline.section_of),
            (outline.chapters, outline.chapter_of),
        ):
            used, codes = np.unique(part_of[self.positions], return_inverse=True)
            if 1 < len(used) <= MOST_PARTS:
                return [names[each] or "(none)" for each in used], codes
        step = -(-len(self) // RUNS)
        runs = ((start + 1, min(start + step, len(self))) for start in range(0, len(self), step))
        labels = [f"Exercise {a:,}" if a == b else f"Exercises {a:,}–{b:,}" for a, b in runs]
        return labels, np.arange(len(self)) // step


def between(a: Analysis, b: Analysis, names: tuple[str, str]) -> tuple[Side, Side]:
    def side(name: str, own: Analysis, other: Analysis) -> Side:
        return Side(
            f"with {other.key}",
            name,
            own,
            np.arange(len(own.curriculum)),
            _matches(own, other, MATCHES),
        )

    return side(names[0], a, b), side(names[1], b, a)


def within(analysis: Analysis, kind: str) -> tuple[Side, Side]:
    """A kind of exercise, such as the tests, against the rest of the book."""

    def search(is_kind: Mask) -> tuple[Ranking, Ranking]:
        factors = load_match(analysis).factors
        return nearest_both_ways(factors[is_kind], factors[~is_kind], MATCHES, "Comparing")

    def compute() -> tuple[Side, Side]:
        is_kind = np.array([each.kind == kind for each in analysis.curriculum.exercises])
        if is_kind.all() or not is_kind.any():
            raise InputError(f"{analysis.curriculum.name} needs “{kind}” exercises and others too.")
        own, rest = np.flatnonzero(is_kind), np.flatnonzero(~is_kind)
        outward, inward = analysis.stored(f"compare kind:{kind}", lambda: search(is_kind))
        return (
            Side(f"from:{kind}", f"The “{kind}” items", analysis, own, outward),
            Side(f"to:{kind}", "The rest of the book", analysis, rest, inward),
        )

    return analysis.remembered(f"compare sides:{kind}", compute)


def compare_table(a: Analysis, b: Analysis, top: int = MATCHES) -> Table:
    ids = [exercise.id for exercise in a.curriculum.exercises]
    return ranking_table(ids, _matches(a, b, top), b.curriculum)


def matches_table(side: Side, other: Side) -> Table:
    """Only real matches, with both texts. An exercise that has none still gets a row."""
    rows: list[tuple[object, ...]] = []
    for index in range(len(side)):
        exercise, found = side.exercise(index), matches_of(side, index)[:3]
        own = (exercise.id, exercise.section, exercise.content)
        for rank, (target, score) in enumerate(found, start=1):
            match = other.exercise(target)
            rows.append(
                (*own, rank, match.id, match.section, match.content, score, side.grade(score))
            )
        if not found:
            rows.append((*own, *[""] * 5, "no match"))
    theirs = ("neighbor", "neighbor_section", "neighbor_text")
    return Table(("id", "section", "text", "rank", *theirs, "score", "grade"), rows)


def matched_between(side: Side, other: Side, part: int | None, other_part: int | None) -> Ints:
    """The exercises of `part` that have a match in `other_part`. None stands for any part."""
    kept = np.ones(len(side), dtype=bool) if part is None else side.parts[1] == part
    if other_part is not None:
        is_there = other.parts[1][side.matches.targets] == other_part
        kept &= (is_there & (side.matches.scores > 0)).any(axis=1)
    return np.flatnonzero(kept)


def matches_of(side: Side, index: int) -> list[tuple[int, float]]:
    listed = zip(side.matches.targets[index].tolist(), side.matches.scores[index], strict=True)
    return [(target, float(score)) for target, score in listed if side.grade(score)]


def overlap(side: Side, other: Side) -> Floats:
    """Part by part: the mean, over the row's exercises, of their best score in the column."""
    row_of, (names, column_of) = side.parts[1], other.parts
    width = len(names)
    cells = np.arange(len(side))[:, None] * width + column_of[side.matches.targets]
    # Matches are listed best first, so an exercise's first in a part is its best there.
    distinct, first = np.unique(cells, return_index=True)
    sizes = np.bincount(row_of)
    pooled = row_of[distinct // width] * width + distinct % width
    sums = np.bincount(pooled, side.matches.scores.ravel()[first], len(sizes) * width)
    return sums.reshape(-1, width) / sizes[:, None]


def overlap_table(side: Side, other: Side) -> Table:
    rows = zip(side.parts[0], overlap(side, other).round(3).tolist(), strict=True)
    return Table((side.name, *other.parts[0]), [(name, *values) for name, values in rows])


def shares(side: Side) -> dict[str, float]:
    """The share of the side's exercises by the grade of their best match."""
    counts = np.bincount(side.best_grades, minlength=len(GRADES) + 1)
    return dict(zip((*GRADES, "no match"), (counts / len(side)).tolist(), strict=True))


def _matches(a: Analysis, b: Analysis, top: int) -> Ranking:
    def compute() -> Ranking:
        found = load_match(b).score_texts_top(a.contents, top, a.curriculum.digest)
        return _copies_first(found, a.contents, b.contents)

    return a.stored(f"compare:{b.key}:{top}", compute)


def _copies_first(found: Ranking, sources: list[str], targets: list[str]) -> Ranking:
    """An exercise that is unchanged in the other edition leads its list, ahead of look-alikes."""
    first_with = {text: position for position, text in reversed(list(enumerate(targets)))}
    for text, listed, scores in zip(sources, found.targets, found.scores, strict=True):
        if text in first_with and len(listed):
            others = listed != first_with[text]
            listed[1:], scores[1:] = (each[others][: len(each) - 1] for each in (listed, scores))
            listed[0], scores[0] = first_with[text], 1
    return found

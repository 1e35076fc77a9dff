"""A neighbor list as the page shows it: limited, folded, graded, and with its reasons."""

import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mathgraph.core.arrays import Floats
from mathgraph.core.curriculum import Exercise
from mathgraph.core.duplicates import forms
from mathgraph.core.matching.grades import grade
from mathgraph.core.matching.reasons import explain
from mathgraph.core.neighbors import (
    REPEATS,
    Neighbor,
    in_scope,
    marked_not_similar,
    neighbor_list,
    scopes_of,
)
from mathgraph.core.pairs import bridges
from mathgraph.core.vocabulary import TermHit
from mathgraph.dashboard.pages.explore.place import Place
from mathgraph.dashboard.rendering import Mark
from mathgraph.dashboard.view import View

FIRST_ROWS, MOST_ROWS = 10, 100


@dataclass(frozen=True)
class Row:
    neighbor: Neighbor
    exercise: Exercise
    grade: str
    reasons: list[str]
    shared_terms: list[str]
    link: Exercise | None
    marks: list[Mark]
    source_marks: list[Mark]


@dataclass(frozen=True)
class NeighborList:
    """`shortfall` says why there are no more rows; it is empty when there are."""

    measure: str
    rows: list[Row]
    shortfall: str
    has_weaker: bool
    is_approximate: bool


@dataclass(frozen=True)
class Subject:
    """Whose neighbors are listed: an exercise of the book, or a typed problem (no position)."""

    view: View
    exercise: Exercise
    position: int | None

    @property
    def key(self) -> str:
        """Names the subject in the address, for a setting that should end with it."""
        return self.exercise.id or f"{zlib.crc32(self.exercise.text.encode()):x}"

    @cached_property
    def hits(self) -> list[TermHit]:
        return list(self.view.analysis.vocabulary.find(self.exercise.content))

    @cached_property
    def terms(self) -> list[str]:
        return list(dict.fromkeys(hit.term for hit in self.hits))

    @cached_property
    def parted(self) -> list[int]:
        """The exercises marked as not similar to this one."""
        positions = self.view.curriculum.positions
        marked = marked_not_similar(self.view.book.edits, self.exercise.id)
        return [positions[other] for other in marked if other in positions]

    def scores(self, measure_name: str) -> Floats:
        measure = self.view.analysis.measure(measure_name)
        if self.position is None:
            return measure.score_text(self.exercise.text)
        return measure.row(self.position)

    def neighbors(self, measure: str, scores: Floats) -> NeighborList:
        view, analysis = self.view, self.view.analysis
        allowed = Place.of(view).kept
        allowed[self.parted] = False
        if self.position is not None:
            allowed &= in_scope(
                analysis, self.position, view.choice("scope", scopes_of(analysis.outline))
            )
        count, repeats = (
            view.number("count", FIRST_ROWS, 1, MOST_ROWS),
            view.choice("repeats", REPEATS),
        )
        folding = None if repeats == "all" else forms(analysis)
        found = neighbor_list(np.where(allowed, scores, 0), count, folding, repeats != "one")
        shown = found
        if measure == "match" and view.get("weak") != self.key:
            shown = [each for each in found if grade(each.score, analysis.semantic)]
        has_weaker = len(shown) < len(found)
        shortfall = (
            "" if len(shown) == count else self._shortfall(measure, scores, shown, has_weaker)
        )
        rows = [self.row(measure, each) for each in shown]
        is_approximate = analysis.measure(measure).approximate
        return NeighborList(measure, rows, shortfall, has_weaker, is_approximate)

    def row(self, measure: str, neighbor: Neighbor) -> Row:
        analysis = self.view.analysis
        exercises = analysis.curriculum.exercises
        other = exercises[neighbor.position]
        theirs = set(analysis.terms.of(neighbor.position))
        shared = [term for term in self.terms if term in theirs]
        marks: list[Mark]
        if measure == "match":
            positions = self.position, neighbor.position
            why = explain(analysis, self.exercise.content, other.content, positions)
            words, link = grade(neighbor.score, analysis.semantic), why.link
            reasons = why.reasons if link is None else why.reasons[:-1]  # The last names the link.
            marks, source_marks = list(why.marks_b), list(why.marks_a)
        else:
            words, reasons, link = "", [], None
            if not shared:
                through, _ = bridges(analysis, self.terms, neighbor.position, 1)
                link = through[0].position if through else None
            hits = analysis.vocabulary.find(other.content)
            marks = [(hit.start, hit.end) for hit in hits if hit.term in shared]
            source_marks = [(hit.start, hit.end) for hit in self.hits if hit.term in shared]
        if shared and not any("term" in reason for reason in reasons):
            reasons = [*reasons, f"Shared terms: {', '.join(shared)}"]
        linking = None if link is None else exercises[link]
        return Row(neighbor, other, words, reasons, shared, linking, marks, list(source_marks))

    def _shortfall(self, measure: str, scores: Floats, shown: list[Neighbor], weaker: bool) -> str:
        if weaker:
            return f"Nothing{' else' if shown else ''} here is really similar."
        if shown:
            return "No other exercise here is related under this measure."
        if len(scores) == 1 and self.position is not None:
            return "This book has no other exercise."
        if scores.any():
            return "The filters, the limit or your marks leave out every related exercise."
        if measure == "match":
            return "No other exercise has any wording or formula in common with this one."
        if not self.terms:
            return "This exercise has no mathematics term, and this measure compares only terms."
        return "No other exercise uses any of this exercise's terms."

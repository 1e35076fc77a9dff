"""The form that the paper's three measures share, which needs no n × n array.

Off the diagonal, each is `left @ kernel @ right.T`. The outer factors are sparse and have one row
an exercise; the kernel has one row and column a term. The walks then scale each row to sum to 1.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array, issparse, vstack

from mathgraph.core.arrays import Floats, Ints
from mathgraph.core.incidence import (
    TermSets,
    document_frequencies,
    reciprocal,
    scale_rows,
    term_counts,
)
from mathgraph.core.measures.protocol import Ranking
from mathgraph.core.measures.ranking import STORED_NEIGHBORS, best_of, row_batches
from mathgraph.core.progress import report

if TYPE_CHECKING:
    from mathgraph.core.analysis import Analysis

# A dense kernel multiplies faster; past this side it would take too much memory.
DENSE_KERNEL_SIDE = 2_000
# A float32 sum over more terms than this could drift past 1e-6.
LONGEST_FLOAT32_SUM = 30


def _dense(matrix: csr_array | Floats) -> Floats:
    return matrix.toarray() if issparse(matrix) else matrix  # type: ignore[union-attr]


class FactoredMatrix:
    def __init__(
        self,
        incidence: csr_array,
        left: csr_array,
        kernel: csr_array,
        right: csr_array,
        rows_sum_to_one: bool,
    ) -> None:
        self.incidence = incidence
        self.kernel = kernel.toarray() if kernel.shape[0] <= DENSE_KERNEL_SIDE else kernel
        self.right = right
        diagonal = np.concatenate(
            [
                right[rows].multiply(left[rows] @ self.kernel).sum(axis=1)
                for rows in row_batches(*left.shape)
            ]
        )
        # An isolated exercise's row sum is round-off, so the terms decide who is linked.
        self.linked = incidence @ (document_frequencies(incidence) > 1).astype(float) > 0
        sums = (left @ (self.kernel @ right.sum(axis=0)) - diagonal) * self.linked
        scale = reciprocal(sums) if rows_sum_to_one else self.linked.astype(float)
        self.left = scale_rows(left, scale)
        self.diagonal = diagonal * scale
        self.row_sums = sums * scale

    def _product(self, left: csr_array, right: csr_array, precision: type = np.float64) -> Floats:
        # The shorter side goes through the kernel, so the dense intermediate stays small.
        through: Floats
        if left.shape[0] < right.shape[0]:
            through = _dense(left @ self.kernel).T.astype(precision, order="C")
            return (right.astype(precision) @ through).T
        through = _dense(right @ self.kernel.T).T.astype(precision, order="C")
        return left.astype(precision) @ through

    def row(self, source: int) -> Floats:
        # Computed in float64 and then rounded, so that equal scores tie exactly.
        scores = self._product(self.left[[source]], self.right)[0].astype(np.float32)
        scores[source] = 0
        return scores

    def block(self, rows: Ints, columns: Ints) -> Floats:
        is_short = term_counts(self.incidence).max() <= LONGEST_FLOAT32_SUM
        precision = np.float32 if is_short else np.float64
        cells = self._product(self.left[rows], self.right[columns], precision)
        cells = cells.astype(np.float32, copy=False)
        _, in_rows, in_columns = np.intersect1d(rows, columns, return_indices=True)
        cells[in_rows, in_columns] = 0
        return cells

    def pooled(self, left: csr_array, right: csr_array) -> Floats:
        gross = self._product(left @ self.left, right @ self.right)
        net = gross - (left.multiply(self.diagonal) @ right.T).toarray()
        return np.where(net > 1e-12 * gross, net, 0.0)

    def column_sums(self) -> Floats:
        weights = reciprocal(self.row_sums)
        gross = self.right @ (self.kernel.T @ (self.left.T @ weights))
        return np.where(self.linked, gross - self.diagonal * weights, 0.0)

    def top(self, count: int) -> Ranking:
        """Ranks once for each distinct term set, with one place to spare for the source itself."""
        sets = TermSets.of(self.incidence)
        candidates = sets.earliest(count + 1)
        width = min(count + 1, len(candidates))
        sources, right = self.left[sets.first], self.right[candidates]
        targets = np.zeros((len(sets.sizes), width), dtype=np.intp)
        scores = np.zeros(targets.shape, dtype=np.float32)
        for rows in row_batches(len(targets), len(candidates)):
            report("Ranking neighbors", rows.start / len(targets))
            cells = self._product(sources[rows], right).astype(np.float32, order="C")
            best = best_of(cells, width)
            targets[rows], scores[rows] = candidates[best.targets], best.scores
        targets, scores = targets[sets.set_of], scores[sets.set_of]
        is_source = targets == np.arange(len(targets))[:, None]
        kept = np.argsort(is_source, axis=1, kind="stable")[:, : width - 1]
        return Ranking(np.take_along_axis(targets, kept, 1), np.take_along_axis(scores, kept, 1))


@dataclass(frozen=True)
class TermMeasure:
    """A factored matrix that can also take in a new text, as one more exercise of the book."""

    analysis: "Analysis"
    build: Callable[[csr_array], FactoredMatrix]
    approximate = False

    @property
    def name(self) -> str:
        return self.build.__module__

    @property
    def matrix(self) -> FactoredMatrix:
        return self.analysis.stored(self.name, lambda: self.build(self.analysis.terms.matrix))

    def row(self, source: int) -> Floats:
        return self.matrix.row(source)

    def block(self, rows: Ints, columns: Ints) -> Floats:
        return self.matrix.block(rows, columns)

    def pooled(self, left: csr_array, right: csr_array) -> Floats:
        return self.matrix.pooled(left, right)

    def column_sums(self) -> Floats:
        return self.matrix.column_sums()

    def top(self, count: int) -> Ranking:
        if count > STORED_NEIGHBORS:
            return self.matrix.top(count)
        return self.analysis.stored(f"{self.name} top {count}", lambda: self.matrix.top(count))

    def score_text(self, text: str) -> Floats:
        # The page asks again with each change to the list.
        recent = self.analysis.remembered(f"{self.name} typed", lambda: lru_cache(4)(self._new_row))
        return recent(frozenset(hit.term for hit in self.analysis.vocabulary.find(text)))

    def _new_row(self, found: frozenset[str]) -> Floats:
        terms = self.analysis.terms
        # Terms that the book never uses still lengthen the new row.
        unseen = len(found.difference(terms.terms))
        new_row = csr_array([[term in found for term in terms.terms] + [True] * unseen], dtype=bool)
        book = terms.matrix.copy()
        book.resize((book.shape[0], new_row.shape[1]))
        return self.build(vstack([book, new_row], format="csr")).row(book.shape[0])[:-1]

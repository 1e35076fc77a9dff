"""`match`: exercises that need the same skill, whatever their story.

Off the diagonal the matrix is `factors @ factors.T`, so any row, block or sum follows from the
sparse `factors` that `matching.graph` builds. docs/match.md has the method.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from mathgraph.core.arrays import Floats, Ints
from mathgraph.core.incidence import reciprocal
from mathgraph.core.matching.content import new_vectors
from mathgraph.core.matching.graph import Graph
from mathgraph.core.matching.nearest import Products, scores_for
from mathgraph.core.matching.search import is_approximate, nearest
from mathgraph.core.matching.space import placed
from mathgraph.core.measures.protocol import Ranking
from mathgraph.core.measures.ranking import STORED_NEIGHBORS, best_of, row_batches
from mathgraph.core.sparse import unit_rows

if TYPE_CHECKING:
    from mathgraph.core.analysis import Analysis


class Match:
    """`approximate` says that the book is so large that near neighbors came from shortlists."""

    def __init__(self, analysis: "Analysis") -> None:
        self.analysis = analysis
        self.approximate = is_approximate(len(analysis.contents), len(analysis.contents))
        # A pasted problem is scored once, and then explained against each of its neighbors.
        self.factors_of_text = lru_cache(maxsize=16)(lambda text: self._factors_of([text]))

    @property
    def graph(self) -> Graph:
        """Loaded on first use: stored lists need none."""
        return self.analysis.stored("match graph", lambda: Graph.of(self.analysis))

    @property
    def factors(self) -> csr_array:
        return self.graph.factors

    @property
    def vectors(self) -> csr_array:
        """Each exercise's content alone, at unit length."""
        if not self.analysis.semantic:
            return placed(self.analysis).vectors
        return self.analysis.remembered("match content", lambda: unit_rows(self.graph.content))

    def row(self, source: int) -> Floats:
        scores = scores_for(self.factors[[source]], self.factors)
        scores[source] = 0
        return scores

    def block(self, rows: Ints, columns: Ints) -> Floats:
        products = Products(self.factors[rows], self.factors[columns])
        cells = np.zeros((len(rows), len(columns)), dtype=np.float32)
        for batch in row_batches(*cells.shape):
            cells[batch] = products.scores(batch) * (rows[batch, None] != columns)
        return cells

    def pooled(self, left: csr_array, right: csr_array) -> Floats:
        left, right = left.astype(np.float32), right.astype(np.float32)
        gross = Products(left @ self.factors, right @ self.factors).cells(slice(None))
        net = gross - (left.multiply(self._diagonal) @ right.T).toarray()
        return np.where(net > 1e-5 * gross, net, 0.0)

    def column_sums(self) -> Floats:
        def weighted_sums(weights: Floats) -> Floats:
            gross = self.factors @ (self.factors.T @ weights)
            net = gross - self._diagonal * weights
            return np.where(net > 1e-6 * gross, net, 0.0)

        return weighted_sums(reciprocal(weighted_sums(np.ones(self.factors.shape[0]))))

    def top(self, count: int) -> Ranking:
        def ranking(depth: int) -> Ranking:
            factors = self.factors
            return nearest(factors, factors, depth, "Ranking neighbors")

        if count > STORED_NEIGHBORS:
            return ranking(count)
        stored = self.analysis.stored("match top", lambda: ranking(STORED_NEIGHBORS))
        return Ranking(stored.targets[:, :count], stored.scores[:, :count])

    def score_text(self, text: str) -> Floats:
        return scores_for(self.factors_of_text(text), self.factors)

    def score_texts_top(self, texts: Sequence[str], count: int, digest: str = "") -> Ranking:
        """This book's best exercises for each text. `digest` is that of the texts' curriculum."""
        if not texts:
            return best_of(np.zeros((0, 0), dtype=np.float32), 0)
        return nearest(self._factors_of(texts, digest), self.factors, count, "Ranking neighbors")

    @cached_property
    def _diagonal(self) -> Floats:
        return self.factors.power(2).sum(axis=1).astype(float)

    def _factors_of(self, texts: Sequence[str], digest: str = "") -> csr_array:
        return self.graph.factors_of(*new_vectors(self.analysis, texts, digest))


def load(analysis: "Analysis") -> Match:
    return analysis.remembered("match", lambda: Match(analysis))

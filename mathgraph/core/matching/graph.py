"""Every exercise as one row of `factors`, so that a `match` score is a dot product.

A row has three parts: the exercise's content, where the walks from it go, and its form.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from mathgraph.core.arrays import Ints, Mask
from mathgraph.core.matching.content import book_vectors
from mathgraph.core.matching.nearest import on_grid, scores_for
from mathgraph.core.matching.search import nearest
from mathgraph.core.matching.space import placed
from mathgraph.core.matching.walk import NEIGHBORS, VISITS_KEPT, Walk
from mathgraph.core.measures.protocol import Ranking
from mathgraph.core.measures.ranking import best_of
from mathgraph.core.sparse import as_matrix, stacked

if TYPE_CHECKING:
    from mathgraph.core.analysis import Analysis

CONTENT_SHARE, WALK_SHARE, FORM_SHARE = 0.46, 0.46, 0.08
ROWS_AT_ONCE = 4_000


@dataclass(frozen=True)
class Graph:
    """One node a form. `examples` are the exercises that stand for the nodes.

    The nodes are ordered by their `form_keys`, so that book order has no say in any score.
    """

    form_keys: Ints
    examples: Ints
    walk: Walk
    factors: csr_array

    @classmethod
    def of(cls, analysis: "Analysis") -> "Graph":
        texts, forms = analysis.contents, placed(analysis).forms
        vectors = book_vectors(analysis)
        by_text = np.array(sorted(range(len(texts)), key=texts.__getitem__))
        form_keys, first = np.unique(forms[by_text], return_index=True)
        walk = Walk.over(_nearest_nodes(_part(vectors[by_text[first]], CONTENT_SHARE)))
        node_of = np.searchsorted(form_keys, forms)

        def rows_from(start: int) -> csr_array:
            rows = slice(start, start + ROWS_AT_ONCE)
            content, nodes = _part(vectors[rows], CONTENT_SHARE), node_of[rows]
            return _joined(content, walk.profiles[nodes], nodes, np.ones(len(nodes), bool))

        shape = len(texts), vectors.shape[1] + 2 * len(form_keys)
        # Beside its content, a row has its visits, its own node among them, and its form.
        cells = vectors.nnz + len(texts) * (VISITS_KEPT + 2)
        factors = stacked(map(rows_from, range(0, len(texts), ROWS_AT_ONCE)), shape, cells)
        return cls(form_keys, by_text[first], walk, factors)

    @property
    def walk_columns(self) -> range:
        """The content's columns come before these, and the forms' after them."""
        width, nodes = self.factors.shape[1], len(self.examples)
        return range(width - 2 * nodes, width - nodes)

    @property
    def content(self) -> csr_array:
        return self.factors[:, : self.walk_columns.start]

    def factors_of(self, vectors: csr_array, forms: Ints) -> csr_array:
        """Rows for texts from outside the book. One in a form that the book has takes its node."""
        content = _part(vectors, CONTENT_SHARE)
        if len(forms) == 1:
            cells = scores_for(content, self.factors)[None, self.examples]
            neighbors = _as_cosines(best_of(cells, min(NEIGHBORS, cells.size)))
        else:
            neighbors = _nearest_nodes(self.content[self.examples], content)
        node_of = np.searchsorted(self.form_keys, forms).clip(max=len(self.form_keys) - 1)
        has_node = self.form_keys[node_of] == forms
        choices = vstack([self.walk.profiles_of(neighbors), self.walk.profiles[node_of]], "csr")
        profiles = choices[np.arange(len(forms)) + len(forms) * has_node]
        return _joined(content, profiles, node_of, has_node)


def _part(unit_rows: csr_array, share: float) -> csr_array:
    return on_grid(unit_rows, share**0.5)


def _joined(content: csr_array, profiles: csr_array, node_of: Ints, has_node: Mask) -> csr_array:
    # The form takes what a doubtful walk leaves, so that a copy always scores 1.
    shares = FORM_SHARE + WALK_SHARE * (1 - profiles.power(2).sum(axis=1))
    own_node = Ranking(node_of[:, None], np.sqrt(shares * has_node)[:, None])
    form = on_grid(as_matrix(own_node, profiles.shape[1]), 1)
    return hstack([content, _part(profiles, WALK_SHARE), form], format="csr")


def _nearest_nodes(nodes: csr_array, outsiders: csr_array | None = None) -> Ranking:
    sources = nodes if outsiders is None else outsiders
    return _as_cosines(nearest(sources, nodes, NEIGHBORS, "Comparing exercises"))


def _as_cosines(ranking: Ranking) -> Ranking:
    return Ranking(ranking.targets, ranking.scores / CONTENT_SHARE)

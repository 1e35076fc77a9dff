"""Dot products between sparse rows, and the best of them, in bounded memory."""

import numpy as np
from scipy.sparse import csr_array

from mathgraph.core.arrays import Floats, Ints
from mathgraph.core.incidence import document_frequencies
from mathgraph.core.measures.protocol import Ranking
from mathgraph.core.measures.ranking import best_of, row_batches
from mathgraph.core.progress import report

# A column goes through dense multiplication when this share of all pairs of rows have it.
DENSE_PAIR_SHARE = 1 / 250
DENSE_CELLS = 8_000_000
GRID = 2**12


def on_grid(matrix: csr_array, scale: float) -> csr_array:
    """Scales unit rows, and rounds them so that float32 holds their dot products exactly.

    A score is then the same in any order of summing: in a row, a block or a ranking, on any
    machine. So equal scores tie, and ties can fall to book order.
    """
    data = (np.round(matrix.data * (scale * GRID)) / GRID).astype(np.float32, copy=False)
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


class Products:
    """`sources @ targets.T`, a few rows at a time. Common columns are multiplied densely."""

    def __init__(self, sources: csr_array, targets: csr_array) -> None:
        source_users = document_frequencies(sources)
        used = np.flatnonzero(source_users)
        pairs = source_users[used] * document_frequencies(targets)[used]
        least = DENSE_PAIR_SHARE * max(sources.shape[0], 64) * targets.shape[0]
        common = np.flatnonzero(pairs > least)
        common = common[np.argsort(-pairs[common])[: DENSE_CELLS // max(targets.shape[0], 1)]]
        pairs[common] = 0
        self.sources, self.common, self.rare = sources, used[common], used[pairs > 0]
        self.dense = targets[:, self.common].toarray().T
        self.sparse = targets[:, self.rare].T.tocsr()

    def cells(self, rows: slice) -> Floats:
        sources = self.sources[rows]
        cells = sources[:, self.common].toarray() @ self.dense
        cells += (sources[:, self.rare] @ self.sparse).toarray()
        return cells

    def scores(self, rows: slice) -> Floats:
        return _as_scores(self.cells(rows))


def scores_for(source: csr_array, targets: csr_array) -> Floats:
    """One row's scores. It may be narrower than the targets."""
    dense = np.zeros(targets.shape[1], dtype=np.float32)
    dense[source.indices] = source.data
    return _as_scores(targets @ dense)


def _as_scores(products: Floats) -> Floats:
    """Rounding, or an embedding, can take a product just outside 0 to 1."""
    return np.clip(products, 0, 1, out=products)


def exact_nearest(
    sources: csr_array, targets: csr_array, count: int, own: Ints | None = None, step: str = ""
) -> Ranking:
    """`own` is each source's place among the targets, which it must not list."""
    products, height = Products(sources, targets), sources.shape[0]
    ranking = empty_ranking(height, count)
    for rows in row_batches(height, targets.shape[0]):
        if step:
            report(step, rows.start / height)
        cells = products.scores(rows)
        if own is not None:
            cells[np.arange(len(cells)), own[rows]] = -1
        best = best_of(cells, count)
        ranking.targets[rows], ranking.scores[rows] = best.targets, best.scores
    return ranking


def exact_both_ways(
    sources: csr_array, targets: csr_array, count: int, step: str
) -> tuple[Ranking, Ranking]:
    """Each source's best targets and each target's best sources, from one product."""
    products, height, width = Products(sources, targets), sources.shape[0], targets.shape[0]
    forward, back = (
        empty_ranking(height, min(count, width)),
        empty_ranking(width, min(count, height)),
    )
    for rows in row_batches(height, width):
        report(step, rows.start / height)
        cells = products.scores(rows)
        best = best_of(cells, min(count, width))
        forward.targets[rows], forward.scores[rows] = best.targets, best.scores
        if len(changing := np.flatnonzero(cells.max(axis=0) > back.scores[:, -1])):
            best = best_of(cells.T[changing], min(count, len(cells)))
            _merge_into(back, changing, best.targets + rows.start, best.scores)
    return forward, back


def _merge_into(ranking: Ranking, rows: Ints, targets: Ints, scores: Floats) -> None:
    """These rows keep the best of what they list and of the new targets."""
    targets = np.hstack([ranking.targets[rows], targets])
    scores = np.hstack([ranking.scores[rows], scores])
    order = np.lexsort((targets, -scores))[:, : ranking.scores.shape[1]]
    ranking.targets[rows] = np.take_along_axis(targets, order, axis=1)
    ranking.scores[rows] = np.take_along_axis(scores, order, axis=1)


def empty_ranking(height: int, count: int) -> Ranking:
    return Ranking(np.zeros((height, count), np.int32), np.zeros((height, count), np.float32))

"""Sparse matrices, row by row: building, scaling and thinning them."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array

from mathgraph.core.arrays import Floats, Ints
from mathgraph.core.incidence import reciprocal, scale_rows
from mathgraph.core.measures.protocol import Ranking

# How many steps below its largest cell `largest_cells` tells a row's cells apart.
LEVELS = 512


def unit_rows(matrix: csr_array) -> csr_array:
    """A matrix of floats with rows of length 1. An empty row stays empty."""
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    return scale_rows(matrix, reciprocal(lengths).astype(matrix.dtype))


def sparse_rows(rows: Ints, columns: Ints, values: Floats, shape: tuple[int, int]) -> csr_array:
    """A compact matrix from cells that come row by row."""
    starts = np.searchsorted(rows, np.arange(shape[0] + 1)).astype(np.int32)
    return csr_array((values.astype(np.float32), columns.astype(np.int32), starts), shape=shape)


def stacked(parts: Iterable[csr_array], shape: tuple[int, int], most_cells: int) -> csr_array:
    """Like SciPy's `vstack`, but only one part need exist at a time, which halves the peak."""
    data, columns = np.empty(most_cells, np.float32), np.empty(most_cells, np.int32)
    starts, filled = [np.zeros(1, np.int32)], 0
    for part in parts:
        cells = slice(filled, filled + part.nnz)
        data[cells], columns[cells] = part.data, part.indices
        starts.append(part.indptr[1:].astype(np.int32) + filled)
        filled += part.nnz
    return csr_array((data[:filled], columns[:filled], np.concatenate(starts)), shape=shape)


def as_matrix(ranking: Ranking, width: int) -> csr_array:
    rows, places = np.nonzero(ranking.scores > 0)
    cells = ranking.targets[rows, places], ranking.scores[rows, places]
    return sparse_rows(rows, *cells, (len(ranking.scores), width))


def largest_cells(matrix: csr_array, count: int) -> csr_array:
    """At most `count` cells a row, from a matrix without negative ones.

    Cells are counted by size in steps of about 1%, which is several times faster than sorting.
    Those that share the last place all go.
    """
    sizes = np.diff(matrix.indptr)
    rows = np.repeat(np.arange(len(sizes)), sizes)
    # The leading bits of a positive float are its logarithm, near enough.
    levels = matrix.data.astype(np.float32, copy=False).view(np.int32) >> 17
    highest = np.zeros(len(sizes), dtype=np.int32)
    highest[sizes > 0] = np.maximum.reduceat(levels, matrix.indptr[:-1][sizes > 0])
    bins = rows * LEVELS + np.minimum(np.repeat(highest, sizes) - levels, LEVELS - 1)
    tally = np.bincount(bins, minlength=len(sizes) * LEVELS).reshape(-1, LEVELS)
    kept = np.flatnonzero((tally.cumsum(axis=1) <= count).ravel()[bins])
    return sparse_rows(rows[kept], matrix.indices[kept], matrix.data[kept], matrix.shape)

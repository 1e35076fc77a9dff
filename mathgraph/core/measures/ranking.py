"""Picking the best cells of a large matrix, a batch of rows at a time."""

import numpy as np

from mathgraph.core.arrays import Floats
from mathgraph.core.measures.protocol import Ranking

CELLS_AT_ONCE = 1_000_000
# Deeper lists are too large to be worth keeping on disk.
STORED_NEIGHBORS = 100


def row_batches(rows: int, width: int) -> list[slice]:
    step = max(1, CELLS_AT_ONCE // max(width, 1))
    return [slice(start, start + step) for start in range(0, rows, step)]


def best_of(scores: Floats, count: int) -> Ranking:
    """Each row's `count` best scores, with ties in column order."""
    height, width = scores.shape
    if not count:
        return Ranking(np.zeros((height, 0), np.int32), np.zeros((height, 0), np.float32))
    # The best of each few columns give a bound that rules out most cells, without selecting in all.
    fold = max(1, width // (6 * count))
    leaders = scores[:, : width - width % fold].reshape(height, fold, -1).max(axis=1)
    cells = np.flatnonzero(scores >= np.sort(leaders, axis=1)[:, -count, None])
    rows, values = cells // width, scores.ravel()[cells]
    # One integer key sorts by row and then by score: a float32's bits rise with it from 0 up.
    bits = values.astype(np.float32, copy=False).view(np.int32)
    order = np.argsort((rows.astype(np.int64) << 33) - bits, kind="stable")
    best = order[np.searchsorted(rows, np.arange(height))[:, None] + np.arange(count)]
    return Ranking((cells[best] % width).astype(np.int32), values[best])

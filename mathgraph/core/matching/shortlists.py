"""Candidate neighbors in a large bank, from an inverted file that Faiss builds.

Faiss divides the targets into cells by k-means on a sketch of their vectors, and files each target
under its nearest few cells. The sources in one cell share a shortlist. A sketch blurs rare
features, so the targets that share those with a source are listed too.
"""

from collections.abc import Iterator

import faiss
import numpy as np
from scipy.sparse import csr_array

from mathgraph.core.arrays import Floats, Ints
from mathgraph.core.incidence import document_frequencies
from mathgraph.core.measures.ranking import row_batches
from mathgraph.core.sparse import largest_cells

SKETCH_WIDTH = 512
TARGETS_PER_CELL, CELLS_PER_TARGET = 200, 6
TRAINING_ROUNDS, TRAINING_TARGETS_PER_CELL = 6, 64
MOST_USERS_OF_RARE_FEATURE, SHARING_TARGETS = 120, 20
# Thousands of copies of one text fall in one cell. These bounds keep its cost linear.
LARGEST_GROUP, MOST_FILED = 1_000, 5_000


def shortlists(sources: csr_array, targets: csr_array, least: int) -> Iterator[tuple[Ints, Ints]]:
    """Groups of sources, each with at least `least` targets. Both are in ascending order."""
    rare = np.flatnonzero(document_frequencies(targets) <= MOST_USERS_OF_RARE_FEATURE)
    cells = _cells(sources, targets, least)
    users_of_rare, rare_in_sources = targets[:, rare].T.tocsr(), sources[:, rare]
    for members, filed in cells:
        for start in range(0, len(members), LARGEST_GROUP):
            group = members[start : start + LARGEST_GROUP]
            sharing = largest_cells(rare_in_sources[group] @ users_of_rare, SHARING_TARGETS)
            yield group, np.union1d(filed, sharing.indices)


def _cells(sources: csr_array, targets: csr_array, least: int) -> list[tuple[Ints, Ints]]:
    """For each cell, the sources that fall in it and the targets to compare them with."""
    # One thread sums in one order, so the same bank always gets the same cells.
    faiss.omp_set_num_threads(1)
    count = max(1, targets.shape[0] // TARGETS_PER_CELL)
    means = faiss.Kmeans(
        SKETCH_WIDTH,
        count,
        spherical=True,
        niter=TRAINING_ROUNDS,
        min_points_per_centroid=1,
        max_points_per_centroid=TRAINING_TARGETS_PER_CELL,
    )
    sketch = _sketch(targets)
    means.train(sketch)
    _, filed_under = means.index.search(sketch, min(CELLS_PER_TARGET, count))
    # Column by column, so that a cell lists its own targets before those of its neighbors.
    filed = [each[:MOST_FILED] % len(sketch) for each in _places(filed_under.T.ravel(), count)]
    short = [cell for cell in range(count) if len(filed[cell]) < least]
    if short:
        centers = np.asarray(means.centroids)[short]
        _, central = faiss.knn(centers, sketch, least, faiss.METRIC_INNER_PRODUCT)
        for cell, nearest in zip(short, central, strict=True):
            filed[cell] = np.union1d(filed[cell], nearest)
    del sketch
    homes = filed_under if sources is targets else means.index.search(_sketch(sources), 1)[1]
    return list(zip(_places(homes[:, 0], count), filed, strict=True))


def _places(cells: Ints, count: int) -> list[Ints]:
    """For each of `count` cells, the places where it stands in `cells`."""
    ends = np.bincount(cells, minlength=count).cumsum()
    return np.split(np.argsort(cells, kind="stable"), ends[:-1])


def _sketch(vectors: csr_array) -> Floats:
    """Each feature is added to a random slot with a random sign, which roughly keeps cosines."""
    random, (height, width) = np.random.default_rng(0), vectors.shape
    slots = random.integers(SKETCH_WIDTH, size=width, dtype=np.int32)
    signs = random.choice(np.array([-1, 1], np.float32), width)
    sketch = np.empty((height, SKETCH_WIDTH), np.float32)
    for rows in row_batches(height, SKETCH_WIDTH):
        part = vectors[rows]
        cells = part.data * signs[part.indices], slots[part.indices], part.indptr
        sketch[rows] = csr_array(cells, shape=sketch[rows].shape).toarray()
    faiss.normalize_L2(sketch)
    return sketch

"""From ranked neighbors to a weighted graph, and from the graph to its communities."""

import random
import threading

import numpy as np
from scipy.sparse import csr_array, triu

from mathgraph.core.arrays import Ints, Mask
from mathgraph.core.measures import Ranking

SEED = 0
# Added to the resolution over the number of nodes, so that a short test is not one skill.
SMALL_GRAPH = 1.0
# Lighter edges change nothing, and they are most of the memory.
LIGHTEST_EDGE = 0.01

# igraph has one random number generator for the whole process.
_generator_lock = threading.Lock()


def neighbor_graph(
    ranking: Ranking, kept: Mask | bool = True, sharpness: int = 4, one_way_weight: float = 0.05
) -> csr_array:
    """Symmetric weights that favor close and mutual neighbors.

    Each row is scaled between its own best and last neighbors, because drill exercises score far
    higher with each other than word problems do.
    """
    count = len(ranking.scores)
    scores = ranking.scores.astype(np.float32) ** sharpness
    # In a small book the last neighbor is the last of all, which sets no scale.
    if scores.shape[1] < count - 1:
        scores -= 0.99 * scores[:, -1:]
    scores /= np.maximum(scores[:, :3].mean(axis=1, keepdims=True), 1e-9)
    rows, ranks = np.nonzero((scores >= LIGHTEST_EDGE) & kept)
    one_way = csr_array((scores[rows, ranks], (rows, ranking.targets[rows, ranks])), (count, count))
    graph = csr_array(one_way.minimum(one_way.T) + one_way_weight * (one_way + one_way.T))
    graph.data[graph.data < LIGHTEST_EDGE] = 0
    graph.eliminate_zeros()
    return graph


def leiden(graph: csr_array, resolution: float) -> Ints:
    """`resolution` is for a graph whose nodes have a mean strength of 1."""
    import igraph

    count = graph.shape[0]
    if not graph.nnz:
        return np.arange(count)
    edges = triu(graph, k=1).tocoo()
    # igraph copies an array row by row, which takes four times as long as reading an iterator.
    network = igraph.Graph(n=count, edges=zip(edges.row.tolist(), edges.col.tolist(), strict=True))
    scaled = (resolution + SMALL_GRAPH / count) * float(graph.sum()) / count
    with _generator_lock:
        igraph.set_random_number_generator(random.Random(SEED))
        return np.array(network.community_leiden("CPM", edges.data.tolist(), scaled).membership)


def joined(group_of: Ints, firsts: Ints, seconds: Ints) -> Ints:
    """The groups after each of `firsts` has become one with its partner in `seconds`."""
    import igraph

    pairs = zip(firsts.tolist(), seconds.tolist(), strict=True)
    components = igraph.Graph(n=int(group_of.max()) + 1, edges=pairs).connected_components()
    return np.array(components.membership)[group_of]

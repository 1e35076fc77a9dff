"""Short walks on the graph of near neighbors.

Two exercises that are worded differently still need one skill if walks from both pass through
the same exercises. Near-identical exercises share a node, so that drills do not trap the walk.
"""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array, eye_array

from mathgraph.core.arrays import Floats
from mathgraph.core.incidence import scale_rows
from mathgraph.core.measures.protocol import Ranking
from mathgraph.core.progress import report
from mathgraph.core.sparse import as_matrix, largest_cells, stacked, unit_rows

NEIGHBORS = 32
STEPS = 4
VISITS_KEPT = 60
# No edge is weaker than this similarity, however few exercises there are.
LEAST_SIMILARITY = 0.08
ONE_SIDED_SHARE = 0.2
# Added to every degree, so that a node with only weak edges mostly stays where it is.
INERTIA = 0.1
STAY = 0.2
FLATTENING = 0.6
# Every node has nearest neighbors. Its walk counts in full only if the best is this similar.
CONVINCING_SIMILARITY = 0.45
NODES_AT_ONCE = 1_000

Weights = TypeVar("Weights", csr_array, Floats)


@dataclass(frozen=True)
class Walk:
    """`profiles` has a row of at most unit length for each node: where the walks from it go.

    The other fields let a new exercise join: the similarity that a node's neighbors must pass
    (`floors`), its `degrees`, and its `visits` in all but the last step.
    """

    floors: Floats
    degrees: Floats
    visits: csr_array
    profiles: csr_array

    @classmethod
    def over(cls, neighbors: Ranking) -> "Walk":
        floors, count = _floors(neighbors), len(neighbors.scores)
        chosen = as_matrix(Ranking(neighbors.targets, _pull(neighbors, floors[:, None])), count)
        edges = _edges(chosen, chosen.T)
        degrees = edges.sum(axis=1) + INERTIA
        moves = _moves(edges.tocsr(), degrees, degrees)
        visits = stay = eye_array(count, dtype=np.float32, format="csr")
        for step in range(STEPS - 1):
            report("Walking between neighbors", step / STEPS)
            visits = _step(moves, visits) + stay
        profiles = unit_rows((_step(moves, visits) + STAY * stay).power(FLATTENING))
        return cls(floors, degrees, visits, scale_rows(profiles, _confidence(neighbors)))

    def profiles_of(self, neighbors: Ranking) -> csr_array:
        """The profiles of exercises outside the graph, from their nearest nodes."""
        weights = _edges(
            _pull(neighbors, _floors(neighbors)[:, None]),
            _pull(neighbors, self.floors[neighbors.targets]),
        )
        edges = as_matrix(Ranking(neighbors.targets, weights), len(self.floors))
        visits = _step(_moves(edges, weights.sum(axis=1) + INERTIA, self.degrees), self.visits)
        flat = visits.power(FLATTENING)
        # Staying put has no column here, but it takes its share of the length.
        lengths = np.sqrt(flat.power(2).sum(axis=1) + STAY ** (2 * FLATTENING))
        return scale_rows(flat, _confidence(neighbors) / lengths)


def _floors(neighbors: Ranking) -> Floats:
    return neighbors.scores[:, NEIGHBORS - 1 :].max(axis=1, initial=LEAST_SIMILARITY)


def _confidence(neighbors: Ranking) -> Floats:
    return np.sqrt(np.minimum(neighbors.scores.max(axis=1, initial=0) / CONVINCING_SIMILARITY, 1))


def _pull(neighbors: Ranking, floors: Floats) -> Floats:
    ranks = np.arange(1, neighbors.scores.shape[1] + 1, dtype=np.float32)
    return np.maximum(neighbors.scores - floors, 0) / np.sqrt(ranks)


def _edges(chosen: Weights, chosen_back: Weights) -> Weights:
    """An edge is strong when each end counts the other among its nearest."""
    mutual = (chosen * chosen_back) ** 0.5
    return (1 - ONE_SIDED_SHARE) * mutual + ONE_SIDED_SHARE / 2 * (chosen + chosen_back)


def _moves(edges: csr_array, from_degrees: Floats, to_degrees: Floats) -> csr_array:
    moves = scale_rows(edges, from_degrees**-0.5)
    moves.data /= np.sqrt(to_degrees[moves.indices])
    return moves


def _step(moves: csr_array, visits: csr_array) -> csr_array:
    starts = range(0, moves.shape[0], NODES_AT_ONCE)
    reached = (moves[start : start + NODES_AT_ONCE] @ visits for start in starts)
    kept = (largest_cells(each, VISITS_KEPT) for each in reached)
    return stacked(kept, (moves.shape[0], visits.shape[1]), moves.shape[0] * VISITS_KEPT)

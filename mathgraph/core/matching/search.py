"""Nearest neighbors at any size: exact up to a limit, and beyond it exact within shortlists."""

import numpy as np
from scipy.sparse import csr_array

from mathgraph.core.matching.nearest import empty_ranking, exact_both_ways, exact_nearest
from mathgraph.core.measures.protocol import Ranking
from mathgraph.core.progress import report

EXACT_UP_TO = 20_000
# Against this few rows, one exact product for both ways costs less than two searches.
EXACT_BOTH_WAYS_UP_TO = 6_000


def is_approximate(sources: int, targets: int) -> bool:
    return sources * targets > EXACT_UP_TO**2


def nearest(sources: csr_array, targets: csr_array, count: int, step: str) -> Ranking:
    """Each source's best targets. Where they are one matrix, no row lists itself."""
    height, own = sources.shape[0], sources is targets
    count = min(count, targets.shape[0] - own)
    if not is_approximate(height, targets.shape[0]):
        return exact_nearest(sources, targets, count, np.arange(height) if own else None, step)
    from mathgraph.core.matching.shortlists import shortlists  # Only a large bank needs Faiss.

    report(step, 0)
    ranking = empty_ranking(height, count)
    done = 0
    for group, listed in shortlists(sources, targets, count + own):
        listed = np.union1d(listed, group) if own else listed
        places = np.searchsorted(listed, group) if own else None
        best = exact_nearest(sources[group], targets[listed], count, places)
        ranking.targets[group], ranking.scores[group] = listed[best.targets], best.scores
        done += len(group)
        report(step, done / height)
    return ranking


def nearest_both_ways(a: csr_array, b: csr_array, count: int, step: str) -> tuple[Ranking, Ranking]:
    """The best of `b` for each row of `a`, and the best of `a` for each row of `b`."""
    fewer, more = sorted((a.shape[0], b.shape[0]))
    if fewer > EXACT_BOTH_WAYS_UP_TO and is_approximate(fewer, more):
        return nearest(a, b, count, step), nearest(b, a, count, step)
    if a.shape[0] < b.shape[0]:
        return exact_both_ways(b, a, count, step)[::-1]
    return exact_both_ways(a, b, count, step)

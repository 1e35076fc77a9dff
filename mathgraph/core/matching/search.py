"""Nearest neighbors at any size: exact up to a limit, and beyond it exact within shortlists."""

import numpy as np
from scipy.sparse import csr_array

from mathgraph.core.matching.nearest import exact_nearest
from mathgraph.core.measures.protocol import Ranking
from mathgraph.core.progress import report

EXACT_UP_TO = 20_000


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
    ranking = Ranking(np.zeros((height, count), np.int32), np.zeros((height, count), np.float32))
    done = 0
    for group, listed in shortlists(sources, targets, count + own):
        listed = np.union1d(listed, group) if own else listed
        places = np.searchsorted(listed, group) if own else None
        best = exact_nearest(sources[group], targets[listed], count, places)
        ranking.targets[group], ranking.scores[group] = listed[best.targets], best.scores
        done += len(group)
        report(step, done / height)
    return ranking

"""Plain words for a `match` score."""

import numpy as np

from mathgraph.core.arrays import Floats, Ints

GRADES = ("near-duplicate", "same skill", "related")

# Without and with the embedding model. `python -m tests.benchmarks.match_grades` derives them.
_LEAST_SCORES = {False: (0.9, 0.53, 0.28), True: (0.9, 0.54, 0.31)}


def grade(score: float, semantic: bool = False) -> str:
    """One of `GRADES`, or "" when the two exercises are not really similar."""
    reached = zip(GRADES, _LEAST_SCORES[semantic], strict=True)
    return next((name for name, least in reached if score >= least), "")


def grade_numbers(scores: Floats, semantic: bool = False) -> Ints:
    """Each score's place in `GRADES`, or the place after the last where it has no grade."""
    return (scores[:, None] < np.array(_LEAST_SCORES[semantic])).sum(axis=1)

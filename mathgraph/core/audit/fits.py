"""How well exercises fit each section's lessons, read from their stored neighbors."""

from typing import NamedTuple

import numpy as np

from mathgraph.core.arrays import Floats, Ints, Mask
from mathgraph.core.audit.survey import Survey


class Fits(NamedTuple):
    """An entry for each exercise and each section where it has neighbors.

    They come by exercise, and for each the best `fit` first. `closest` is its best neighbor there,
    and `score` that neighbor's.
    """

    exercise: Ints
    section: Ints
    fit: Floats
    closest: Ints
    score: Floats

    def where(self, kept: Mask | Ints) -> "Fits":
        return Fits._make(column[kept] for column in self)

    def best(self) -> "Fits":
        """Each exercise's first entry."""
        return self.where(np.diff(self.exercise, prepend=-1) != 0)

    def spread(self, values: Floats, size: int) -> Floats:
        """By position in the book, the largest of an exercise's `values`, or 0."""
        largest = np.zeros(size)
        np.maximum.at(largest, self.exercise, values)
        return largest


def section_fits(survey: Survey, positions: Ints, among: Mask, count: int) -> Fits:
    """A fit is the mean score of an exercise's `count` closest, of those `among` in a section."""
    targets, scores = survey.neighbors.targets[positions], survey.neighbors.scores[positions]
    rows, places = np.nonzero(among[targets] & (scores > 0))
    targets, scores = targets[rows, places], scores[rows, places]
    cells = rows * len(survey.labels) + survey.section_of[targets]
    # Neighbors are stored best first, and a stable sort keeps them so within each cell.
    order = np.argsort(cells, kind="stable")
    is_first = np.diff(cells[order], prepend=-1) != 0
    cell_of, starts = is_first.cumsum() - 1, np.flatnonzero(is_first)
    counts = np.arange(len(order)) - starts[cell_of] < count
    fit, first = np.bincount(cell_of, scores[order] * counts) / count, order[starts]
    closest = targets[first]
    fits = Fits(positions[rows[first]], survey.section_of[closest], fit, closest, scores[first])
    return fits.where(np.lexsort((-fit, rows[first])))

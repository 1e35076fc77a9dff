"""What every similarity measure can do. Rows are sources, and columns are targets."""

from dataclasses import dataclass
from typing import Protocol

from scipy.sparse import csr_array

from mathgraph.core.arrays import Floats, Ints


@dataclass(frozen=True)
class Ranking:
    """Each row's best targets, best first and ties in book order. Padding has a score of 0."""

    targets: Ints
    scores: Floats


class Measure(Protocol):
    """An n × n matrix with a zero diagonal, which is never held whole."""

    @property
    def approximate(self) -> bool:
        """Whether the book is so large that some near neighbors may have been missed."""

    def row(self, source: int) -> Floats:
        """One exercise's score for every other."""

    def block(self, rows: Ints, columns: Ints) -> Floats:
        """The float32 cells at these rows and columns."""

    def pooled(self, left: csr_array, right: csr_array) -> Floats:
        """`left @ matrix @ right.T`: sums or means over groups of exercises."""

    def column_sums(self) -> Floats:
        """The column sums after each row is scaled to sum to 1."""

    def top(self, count: int) -> Ranking:
        """The best `count` targets of every exercise."""

    def score_text(self, text: str) -> Floats:
        """The row that a new exercise would have."""

"""Operations on `X`, the boolean exercise-by-term matrix."""

from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from operator import or_

import numpy as np
from scipy.sparse import csr_array

from mathgraph.core.arrays import Floats, Ints
from mathgraph.core.outline import numbered


def reciprocal(values: Floats | Ints) -> Floats:
    """1 / value, and 0 for 0."""
    return np.divide(1.0, values, out=np.zeros(len(values)), where=values > 0)


def scale_rows(matrix: csr_array, factors: Floats) -> csr_array:
    data = matrix.data * np.repeat(factors, np.diff(matrix.indptr))
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def term_counts(incidence: csr_array) -> Ints:
    """Each exercise's number of terms: its bipartite degree."""
    return np.diff(incidence.indptr)


def document_frequencies(incidence: csr_array) -> Ints:
    counts = np.zeros(incidence.shape[1], np.intp)
    np.add.at(counts, incidence.indices, 1)  # `bincount` would first copy the indices as int64.
    return counts


@dataclass(frozen=True)
class TermSets:
    """Exercises grouped by their exact terms. The paper's measures cannot tell members apart."""

    set_of: Ints
    sizes: Ints
    members: Ints
    starts: Ints

    @classmethod
    def of(cls, incidence: csr_array) -> "TermSets":
        terms = incidence.sorted_indices().indices
        _, set_of = numbered(terms[a:b].tobytes() for a, b in pairwise(incidence.indptr.tolist()))
        sizes = np.bincount(set_of)
        return cls(set_of, sizes, np.argsort(set_of, kind="stable"), np.cumsum(sizes) - sizes)

    @property
    def first(self) -> Ints:
        return self.members[self.starts]

    @property
    def last(self) -> Ints:
        return self.members[self.starts + self.sizes - 1]

    def earliest(self, count: int) -> Ints:
        """The first `count` members of every set, in book order."""
        place = np.arange(len(self.members)) - np.repeat(self.starts, self.sizes)
        return np.sort(self.members[place < count])


def degrees(incidence: csr_array) -> Ints:
    """How many other exercises each one shares a term with, from one bitset a term."""
    by_term = incidence.tocsc()
    users = []
    for start, end in pairwise(by_term.indptr):
        flags = np.zeros(incidence.shape[0], dtype=bool)
        flags[by_term.indices[start:end]] = True
        users.append(int.from_bytes(np.packbits(flags).tobytes()))
    sets = TermSets.of(incidence)
    distinct = incidence[sets.first]
    terms = distinct.indices.tolist()
    reached = [
        reduce(or_, (users[term] for term in terms[start:end]), 0).bit_count()
        for start, end in pairwise(distinct.indptr.tolist())
    ]
    return np.maximum(np.array(reached) - 1, 0)[sets.set_of]

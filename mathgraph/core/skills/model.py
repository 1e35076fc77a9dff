"""A partition of the exercises into named skills."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from mathgraph.core.analysis import Analysis
from mathgraph.core.arrays import Floats, Ints
from mathgraph.core.measures import match
from mathgraph.core.sparse import unit_rows


@dataclass(frozen=True, eq=False)
class Skills:
    """Skills are numbered from 0 as they first appear in the book, and none is empty.

    `typicality` is each exercise's cosine with the mean of its skill. `key` differs whenever
    the skills do, so results that depend on them can be kept under it.
    """

    skill_of: Ints
    names: tuple[str, ...]
    typicality: Floats
    level: int
    key: str

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def membership(self) -> csr_array:
        return membership(self.skill_of)

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.skill_of)

    def members(self, skill: int) -> Ints:
        """The skill's exercises in book order."""
        starts = self.membership.indptr
        return self.membership.indices[starts[skill] : starts[skill + 1]]

    def typical(self, skill: int) -> Ints:
        """The skill's exercises, the most typical first."""
        members = self.members(skill)
        return members[np.argsort(-self.typicality[members], kind="stable")]


def match_vectors(analysis: Analysis) -> csr_array:
    return match.load(analysis).vectors


def membership(group_of: Ints) -> csr_array:
    """Groups × exercises, with a 1 where the exercise is in the group."""
    count = len(group_of)
    return csr_array((np.ones(count, np.float32), (group_of, np.arange(count))))


def in_book_order(group_of: Ints) -> Ints:
    """The same groups, numbered from 0 as they first appear."""
    _, first, codes = np.unique(group_of, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[codes]


def typicality(vectors: csr_array, group_of: Ints) -> Floats:
    """Each exercise's cosine with its group's mean, rounded so that equals stay equal."""
    centers = unit_rows(membership(group_of) @ vectors)
    centers.sort_indices()
    scores = np.zeros(len(group_of))
    for start in range(0, len(group_of), 4096):
        block = vectors[start : start + 4096].tocoo()
        if block.nnz:
            products = block.data * centers[group_of[start + block.row], block.col]
            scores[start : start + 4096] = np.bincount(block.row, products, block.shape[0])
    return scores.round(5)

"""What an editor offers for one skill: the skills like it, and a way to cut it in two."""

import numpy as np

from mathgraph.core.analysis import Analysis
from mathgraph.core.arrays import Ints
from mathgraph.core.errors import InputError
from mathgraph.core.skills.model import Skills, match_vectors, membership
from mathgraph.core.sparse import unit_rows

HALVING_ROUNDS = 10


def similar_skills(analysis: Analysis, skills: Skills, skill: int) -> Ints:
    """Every other skill, by its exercises' mean similarity to this one's."""
    vectors = match_vectors(analysis)
    closeness = skills.membership @ (vectors @ vectors[skills.members(skill)].sum(axis=0))
    order = np.argsort(-closeness / skills.sizes, kind="stable")
    return order[order != skill]


def smaller_half(analysis: Analysis, skills: Skills, skill: int) -> Ints:
    """The smaller side of a 2-means split, started from the most and least typical exercises."""
    members = skills.typical(skill)
    vectors = match_vectors(analysis)[members]
    centers = vectors[[0, len(members) - 1]]
    for _ in range(HALVING_ROUNDS):
        side = (vectors @ centers.T).toarray().round(5).argmax(axis=1)
        if side.min() == side.max():
            raise InputError("These exercises are too alike to split. Tick the ones to split off.")
        centers = unit_rows(membership(side) @ vectors)
    return members[side == int(2 * side.sum() <= len(side))]

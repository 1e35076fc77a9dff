"""Skills as communities of the nearest-neighbor graph of `match`.

Leiden (Traag, Waltman and van Eck, 2019) with the constant Potts model, whose communities do not
grow with the size of the book as those of modularity do. The levels nest: finer ones divide the
skills of the default level, and coarser ones group them.
"""

import numpy as np

from mathgraph.core.analysis import Analysis
from mathgraph.core.arrays import Ints
from mathgraph.core.matching.grades import GRADES, grade_numbers
from mathgraph.core.matching.search import nearest
from mathgraph.core.measures import Ranking
from mathgraph.core.progress import report
from mathgraph.core.skills.leiden import joined, leiden, neighbor_graph
from mathgraph.core.skills.model import in_book_order, match_vectors, membership
from mathgraph.core.skills.naming import same_names
from mathgraph.core.sparse import largest_cells, unit_rows

LEVELS = {1: "Topics", 2: "Broad skills", 3: "Skills", 4: "Narrow skills", 5: "Fine skills"}
DEFAULT_LEVEL = 3
# Levels 1 and 2 are found in a graph whose nodes are the next level's skills.
RESOLUTIONS = {1: 0.04, 2: 0.1, 3: 0.005, 4: 0.02, 5: 0.05}
EXERCISE_NEIGHBORS = 60
SKILL_NEIGHBORS = 10
# In a large bank, groups are compared by this many of their heaviest features.
MEAN_FEATURES = 300
# A node has only so many neighbors, so the graph cuts a large skill into pieces. Pieces are joined
# again where their mean contents have these cosines.
ONE_SKILL, ONE_DRILL = 0.68, 0.95
JOINING_ROUNDS = 3
# A scrap is a group smaller than this share of the mean.
SCRAP = 0.35
RELATED_MEANS = 0.25

STEP = "Grouping exercises into skills"


def communities(analysis: Analysis, level: int) -> Ints:
    """Each exercise's community, numbered in book order."""

    def compute() -> Ints:
        if len(analysis.curriculum) == 1:
            return np.zeros(1, dtype=np.intp)
        find = _of_skills if level < DEFAULT_LEVEL else _of_exercises
        return in_book_order(find(analysis, level))

    return analysis.stored(f"communities:{level}", compute)


def _of_exercises(analysis: Analysis, level: int) -> Ints:
    ranking = analysis.measure("match").top(EXERCISE_NEIGHBORS)
    is_finer = level > DEFAULT_LEVEL
    parent_of = communities(analysis, level - 1) if is_finer else np.zeros(len(ranking.scores))
    report(STEP)
    inside = parent_of[ranking.targets] == parent_of[:, None]
    found = leiden(neighbor_graph(ranking, inside), RESOLUTIONS[level])

    alone = np.flatnonzero((np.bincount(found)[found] == 1) & inside[:, 0])
    strays = alone[grade_numbers(ranking.scores[alone, 0], analysis.semantic) < len(GRADES)]
    found = joined(found, found[strays], found[ranking.targets[strays, 0]])
    return found if is_finer else _with_pieces_joined(analysis, found)


def _with_pieces_joined(analysis: Analysis, found: Ints) -> Ints:
    for _ in range(JOINING_ROUNDS):
        if not found.max():
            break
        first, second = _twins(_alike(analysis, found))
        if not len(first):
            break
        found = joined(found, first, second)
    found = _without_scraps(analysis, found, RELATED_MEANS)
    for _ in range(2):  # A joined group can turn out to have a third one's name.
        found = same_names(analysis, found)[found]
    return found


def _twins(alike: Ranking) -> tuple[Ints, Ints]:
    """Pairs to join. Unless they are one drill they must be mutual, or everything would chain."""
    best = alike.targets[:, 0]
    is_twin = alike.scores >= ONE_DRILL
    is_twin[:, 0] |= (alike.scores[:, 0] >= ONE_SKILL) & (best[best] == np.arange(len(best)))
    first, rank = np.nonzero(is_twin)
    return first, alike.targets[first, rank]


def _of_skills(analysis: Analysis, level: int) -> Ints:
    finer = communities(analysis, level + 1)
    if not finer.max():
        return finer
    graph = neighbor_graph(_alike(analysis, finer), sharpness=1, one_way_weight=0.5)
    return _without_scraps(analysis, leiden(graph, RESOLUTIONS[level])[finer], 0)


def _without_scraps(analysis: Analysis, found: Ints, least: float) -> Ints:
    """A group far smaller than the mean joins the nearest one, if their cosine is over `least`."""
    if not found.max():
        return found
    alike, sizes = _alike(analysis, found), np.bincount(found)
    scraps = np.flatnonzero((sizes < SCRAP * sizes.mean()) & (alike.scores[:, 0] > least))
    return joined(found, scraps, alike.targets[scraps, 0])


def _alike(analysis: Analysis, group_of: Ints) -> Ranking:
    """The groups nearest to each, by the cosine of their mean content."""
    means = unit_rows(membership(group_of) @ match_vectors(analysis))
    if analysis.measure("match").approximate:
        means = largest_cells(means, MEAN_FEATURES)
    return nearest(means, means, SKILL_NEIGHBORS, STEP)

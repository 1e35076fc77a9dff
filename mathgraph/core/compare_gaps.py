"""What one side of a comparison covers and the other lacks."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from mathgraph.core.arrays import Ints
from mathgraph.core.audit.counterparts import best_scores
from mathgraph.core.audit.survey import MOST_SUSPECTS, sample
from mathgraph.core.compare import Side
from mathgraph.core.edits import Edit
from mathgraph.core.matching.grades import GRADES
from mathgraph.core.skills import Skills, discover
from mathgraph.core.tables import Table

# The other side may word a skill differently if, wording aside, it comes this close.
SAME_MATHEMATICS = 0.6


@dataclass(frozen=True)
class Gap:
    """Of a skill's `size` exercises, the `lacking` have no same-skill match, typical ones first."""

    name: str
    lacking: Ints
    size: int
    weight: float
    may_be_reworded: bool = False


def gaps(side: Side, other: Side, edits: Collection[Edit] = ()) -> list[Gap]:
    """Whole skills first. Last come strays, and skills that the other may just word differently."""
    skills = discover(side.analysis, edits)

    def compute() -> list[Gap]:
        found = sorted(_by_skill(side, skills), key=lambda gap: -gap.weight)
        samples = [side.positions[sample(gap.lacking)] for gap in found[:MOST_SUSPECTS]]
        if samples:
            texts = [side.analysis.contents[each] for each in np.concatenate(samples)]
            scores = best_scores(other.analysis, other.positions, texts)
            starts = np.cumsum([0, *map(len, samples[:-1])])
            for at in np.flatnonzero(np.maximum.reduceat(scores, starts) >= SAME_MATHEMATICS):
                found[at] = replace(found[at], weight=found[at].weight / 10, may_be_reworded=True)
        return sorted(found, key=lambda gap: -gap.weight)

    return side.analysis.remembered(f"gaps:{side.key}:{skills.key}", compute)


def gaps_table(side: Side, other: Side, edits: Collection[Edit] = ()) -> Table:
    rows = (
        (gap.name, len(gap.lacking), gap.size, gap.may_be_reworded, e.id, e.section, e.content)
        for gap in gaps(side, other, edits)
        for e in map(side.exercise, np.sort(gap.lacking))
    )
    return Table(("skill", "unmatched", "of", "may_be_reworded", "id", "section", "text"), rows)


def _by_skill(side: Side, skills: Skills) -> list[Gap]:
    lacking = np.flatnonzero(side.best_grades > GRADES.index("same skill"))
    skill_of, typicality = skills.skill_of[side.positions], skills.typicality[side.positions]
    sizes, distance = np.bincount(skill_of), 1 - side.best_scores
    lacking = lacking[np.lexsort((-typicality[lacking], skill_of[lacking]))]
    found = []
    for group in np.split(lacking, np.flatnonzero(np.diff(skill_of[lacking])) + 1):
        if len(group):
            skill = skill_of[group[0]]
            weight = float(distance[group].sum() * (len(group) / sizes[skill]) ** 2)
            found.append(Gap(skills.names[skill], group, int(sizes[skill]), weight))
    return found

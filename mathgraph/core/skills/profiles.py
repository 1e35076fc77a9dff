"""What the exercises of each skill have in common, against the rest of the book."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mathgraph.core.analysis import Analysis
from mathgraph.core.arrays import Ints
from mathgraph.core.incidence import document_frequencies
from mathgraph.core.skills.model import membership
from mathgraph.core.skills.tasks import word_set
from mathgraph.core.skills.traits import DRILLED, STORY, TAKEN, Family, traits

LEAST_SHARE = 0.12
# Shares of a skill's exercises.
MANY, MOST, USUAL, NEARLY_ALL = 0.4, 0.5, 0.6, 0.75
FEW = 3
# Props (gallons, prices, “twice”) furnish a story without being what it practices.
PROP_TOPICS = ("Measurement", "Comparing quantities")
PROP_TERMS = word_set(
    """money cost price per count remaining double triple half hundred thousand million billion
    tenth hundredth thousandth degree pi side base algebra parentheses"""
) | {"decimal place", "word form"}
NOT_PROPS = word_set("temperature elevation") | {
    "elapsed time",
    "metric system",
    "less than",
    "more than",
}
PROP_WORTH = 0.4


@dataclass(frozen=True)
class Profile:
    """By family: the share of a skill's exercises with each trait, and the book's count of them."""

    shares: Mapping[str, Mapping[str, float]]
    holders: Mapping[str, Mapping[str, int]]
    size: int
    book_size: int
    props: frozenset[str]

    @property
    def is_stories(self) -> bool:
        return self.shares[STORY].get(STORY, 0) >= MOST

    def rarity(self, family: str, name: str) -> float:
        worth = PROP_WORTH if name in self.props else 1
        return worth * math.log(1 + self.book_size / max(self.holders[family][name], FEW))

    def common(self, family: str, least: float) -> list[str]:
        """The traits with at least this share, the most telling first."""
        ranks = (
            (-(share**1.5) * self.rarity(family, name), -len(name), name)
            for name, share in self.shares[family].items()
            if share >= least
        )
        return [name for *_, name in sorted(ranks)]


def props_of(analysis: Analysis) -> frozenset[str]:
    topic_of = analysis.vocabulary.topic_of
    by_topic = (term for term in analysis.terms.terms if topic_of(term) in PROP_TOPICS)
    return PROP_TERMS.union(by_topic) - NOT_PROPS


def profiles(analysis: Analysis, skill_of: Ints) -> list[Profile]:
    families = {
        name: each for name, each in traits(analysis).items() if name not in (DRILLED, TAKEN)
    }
    holders = {
        name: dict(zip(family.names, document_frequencies(family.matrix).tolist(), strict=True))
        for name, family in families.items()
    }
    props = props_of(analysis)
    by_family = (_shares(family, skill_of) for family in families.values())
    return [
        Profile(dict(zip(families, shares, strict=True)), holders, size, len(skill_of), props)
        for size, *shares in zip(np.bincount(skill_of).tolist(), *by_family, strict=True)
    ]


def _shares(family: Family, skill_of: Ints) -> list[dict[str, float]]:
    """For each skill, the share of its exercises that have each of its common traits."""
    counts = membership(skill_of) @ family.matrix
    counts.data /= np.repeat(np.bincount(skill_of), np.diff(counts.indptr))
    counts.data[counts.data < LEAST_SHARE] = 0
    counts.eliminate_zeros()
    counts.sort_indices()
    names, values = [family.names[k] for k in counts.indices], counts.data.tolist()
    return [dict(zip(names[a:b], values[a:b], strict=True)) for a, b in pairwise(counts.indptr)]

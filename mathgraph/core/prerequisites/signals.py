"""The signs that one part of a book builds on an earlier one. A part is a section or a skill.

Each signal is `uses @ offers.T`, with a row a part in the order of the book.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, hstack

from mathgraph.core.analysis import Analysis
from mathgraph.core.arrays import Floats, Ints, Mask
from mathgraph.core.audit.roles import LOOKING_BACK, Role, roles
from mathgraph.core.incidence import document_frequencies, reciprocal, scale_rows
from mathgraph.core.skills.model import membership
from mathgraph.core.skills.profiles import PROP_WORTH, props_of
from mathgraph.core.skills.traits import (
    DETAIL,
    DRILLED,
    STORY,
    SUBJECT,
    TAKEN,
    TERM,
    VERB,
    WORD,
    traits,
)
from mathgraph.core.sparse import unit_rows

# Keeps one stray exercise from owning a trait: a share of a part's exercises.
STRAY_SHARE = 0.02
# A part this much smaller than the mean counts half: two exercises are no foundation.
SMALL_PART = 0.25
# Word problems apply skills; later parts seldom build on them.
STORY_DISCOUNT = 0.4
# The steps that a story takes are a guess, so a part made of stories leans on them this much less.
STORY_DOUBT = 0.6
READINESS_NEIGHBORS = 30


@dataclass(frozen=True)
class Signal:
    """`names` word the columns that can stand as evidence. `trust` scales `weight` by part."""

    weight: float
    uses: csr_array
    offers: csr_array
    names: tuple[str, ...] = ()
    trust: Floats | None = None


def signals(analysis: Analysis, part_of: Ints, with_readiness: bool) -> list[Signal]:
    teaches = ~np.isin(roles(analysis), LOOKING_BACK)
    is_readiness = roles(analysis) == Role.READINESS
    if not teaches.any():
        teaches[:] = True
    # First, because `match` leaves behind the parsed book that the traits are read from.
    has_quiz = with_readiness and is_readiness.any()
    quiz = [_readiness(analysis, part_of, is_readiness, teaches)] if has_quiz else []
    found, props = traits(analysis), props_of(analysis)
    everything, teaching = _means(part_of, np.ones_like(teaches)), _means(part_of, teaches)

    def shares(means: csr_array, *families: str) -> csr_array:
        return hstack([means @ found[family].matrix for family in families], format="csr")

    def credit(weight: float, used: tuple[str, ...], taught: tuple[str, ...]) -> Signal:
        names = tuple(name for family in used for name in found[family].names)
        uses, offers = _credit(shares(everything, *used), shares(teaching, *taught))
        worths = np.array([PROP_WORTH**2 if name in props else 1 for name in names])
        uses.data *= worths[uses.indices]
        return Signal(weight, uses, offers, names)

    def likeness(weight: float, *families: str) -> Signal:
        used, taught = shares(everything, *families), shares(teaching, *families)
        rarity = np.log((used.shape[0] + 1) / (document_frequencies(used) + 0.5))
        return Signal(
            weight, *(unit_rows(csr_array(each.sqrt() * rarity)) for each in (used, taught))
        )

    stories = shares(everything, STORY).sum(axis=1)
    every_signal = [
        replace(credit(2.5, (TAKEN,), (DRILLED,)), trust=1 - STORY_DOUBT * stories),
        credit(0.75, (TERM, SUBJECT, DETAIL), (TERM, SUBJECT, DETAIL)),
        likeness(1.5, TERM, VERB, SUBJECT, DETAIL, TAKEN),
        likeness(1.0, WORD),
        *quiz,
    ]
    sizes = np.bincount(part_of)
    standing = sizes / (sizes + SMALL_PART * sizes.mean())
    standing *= 1 - STORY_DISCOUNT * stories
    standing /= standing.max()
    return [replace(each, offers=scale_rows(each.offers, standing)) for each in every_signal]


def _means(part_of: Ints, counted: Mask) -> csr_array:
    members = csr_array(membership(part_of) * counted)
    members.eliminate_zeros()
    return scale_rows(members, reciprocal(members.sum(axis=1)))


def _credit(used: csr_array, taught: csr_array) -> tuple[csr_array, csr_array]:
    """Each trait that a part uses gives one vote, shared among the earlier parts that teach it.

    A part that repeats what was taught before gets less than the one that introduced it.
    """
    offers = taught.copy()
    offers.data = taught.data * np.sqrt(taught.data / (taught.data + _above(taught, taught)))
    uses = used.copy()
    uses.data = np.sqrt(used.data) / (_above(offers, used) + STRAY_SHARE)
    return uses, offers


def _above(values: csr_array, at: csr_array) -> Floats:
    """For each stored cell of `at`, the sum of `values` in the same column and earlier rows."""
    height = values.shape[0]
    cells, asked = values.tocoo(), at.tocoo()
    keys = cells.col.astype(np.int64) * height + cells.row
    order = np.argsort(keys)
    totals = np.concatenate([[0], np.cumsum(cells.data[order], dtype=np.float64)])
    tops = asked.col.astype(np.int64) * height
    start, end = np.searchsorted(keys[order], [tops, tops + asked.row])
    return totals[end] - totals[start]


def _readiness(analysis: Analysis, part_of: Ints, is_readiness: Mask, teaches: Mask) -> Signal:
    """A readiness question votes for the earlier parts that hold the exercises most like it."""
    ranking = analysis.measure("match").top(READINESS_NEIGHBORS)
    asking = np.flatnonzero(is_readiness)
    targets = ranking.targets[asking]
    counts = teaches[targets] & (part_of[targets] < part_of[asking, None])
    votes = ranking.scores[asking] ** 4 * counts
    votes = votes * reciprocal(votes.sum(axis=1))[:, None]
    questions = np.repeat(np.arange(len(asking)), targets.shape[1])
    parts = membership(part_of)
    offers = csr_array(
        (votes.ravel(), (part_of[targets].ravel(), questions)), (parts.shape[0], len(asking))
    )
    return Signal(2.5, parts[:, asking], offers, ("what the readiness quiz asks",) * len(asking))
